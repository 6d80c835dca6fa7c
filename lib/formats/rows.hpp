#pragma once

// Text files as rows of words. People add titles, comments and separators of their own, which must not change
// what is read.
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/errors.hpp"

namespace edgematch::detail {

/// A fault on a known line. `with_source` adds the file's name.
class LineError : public InputError {
 public:
  LineError(std::size_t line, const std::string& cause) : InputError(std::to_string(line) + ": " + cause) {}
  LineError(const LineError& error, const std::string& advice) : InputError(error.what() + advice) {}
};

template <class Read>
auto with_source(std::string_view source, Read read) {
  try {
    return read();
  } catch (const LineError& error) {
    throw InputError(std::string(source) + ":" + error.what());
  } catch (const InputError& error) {
    throw InputError(std::string(source) + ": " + error.what());
  }
}

/// The words of one line of data.
struct Row {
  std::size_t line = 0;
  std::vector<std::string_view> words;
  std::string_view text{};

  [[nodiscard]] std::size_t size() const { return words.size(); }
  /// Throws LineError.
  [[nodiscard]] std::uint64_t number(std::size_t index) const;
};

/// The lines, without comments and blank ones. Blanks, tabs, commas, semicolons and bars separate words, and
/// quotes around them are ignored.
std::vector<Row> text_rows(std::string_view text, std::string_view more_separators = "");

using WordTest = std::function<bool(std::string_view)>;

/// Removes the titles above the data, and returns them. A line that could be mistyped data is no title, so
/// that its reader refuses it by name. A label before the first row of data, such as `Pieces:`, is dropped.
std::vector<Row> take_titles(std::vector<Row>& rows, const WordTest& is_data);

/// The number of words on most lines. Going by that, and not by the first line, puts the error on the faulty
/// line.
std::size_t usual_width(const std::vector<Row>& rows);

/// Spreadsheets and NumPy write 7 as 7.0 or 7e+00, too.
std::optional<std::uint64_t> number_in(std::string_view word);
bool is_number(std::string_view word);
/// Such as I8.
bool is_square(std::string_view word);

/// The text from the `{` that starts a line, with the line ends before it. Empty if it is not JSON.
/// Throws LineError if those lines hold data, which would be lost.
std::string json_part(std::string_view text);

}  // namespace edgematch::detail
