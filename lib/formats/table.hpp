#pragma once

// The one reader of tables, for pieces and boards alike. It finds the data in a file, and cuts it into
// records: the fields of one piece or square. `Columns` say what the fields mean.
#include <exception>

#include "formats/columns.hpp"

namespace edgematch::detail {

struct TextTable {
  /// Prose, and settings such as `width = 4`.
  std::vector<Row> titles{};
  /// The rows of numbers above the data. A size such as 12x6 is two words.
  std::vector<Row> header{};
  std::vector<Row> rows{};
  /// The words in a row of data.
  std::size_t width = 0;
  /// Whether words such as 3641 were taken as four colours.
  bool is_packed = false;
  /// Whether the header's last row is as wide as the data, and so may be data.
  bool is_header_in_doubt = false;

  /// Throws LineError for a row that is not as wide as the others. `what` names a record.
  [[nodiscard]] std::vector<Row> records(const Columns& columns, std::string_view what) const;
  /// The layout that the last title gives, if it has a word for each field.
  [[nodiscard]] Columns named_columns() const;
};

/// A list of pieces may end in a line of 0. A board may have empty squares, and turns as compass letters.
enum class TableOf { pieces, board };

/// The tables that the text may be, the plainest first. Empty if it has no data.
std::vector<TextTable> tables_in(std::string_view text, TableOf kind);

/// Of the layouts tried, the first is the plainest, so its error is the one to show.
class FirstError {
 public:
  void attempt(const std::function<void()>& read);
  [[nodiscard]] bool has_error() const { return error_ != nullptr; }
  /// Does nothing if there was no error.
  void rethrow(const std::string& advice = "") const;

 private:
  std::exception_ptr error_;
};

/// A reading of a table, for a message.
struct Alternative {
  /// What to type to get it.
  std::string options;
  /// What it makes of each record.
  std::vector<std::string> meanings{};
};

/// Shows the first record on which the readings differ.
[[noreturn]] void refuse_as_ambiguous(const std::vector<Row>& records,
                                      const std::vector<Alternative>& readings, std::string_view advice);

}  // namespace edgematch::detail
