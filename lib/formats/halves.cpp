#include "formats/halves.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <map>
#include <set>

#include "formats/raw_puzzle.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

/// What both halves of a colour are called, without their capitals, signs and words for parts of a picture.
std::string without_marks(const std::string& colour) {
  std::string name = lower_case(colour);
  for (const char* part : {"head", "tail", "top", "bottom", "front", "back"}) {
    if (name != part) boost::erase_first(name, part);
  }
  return colour_name(boost::trim_copy_if(name, boost::is_any_of("+-'~!_")));
}

/// Each colour's name, and the first line that has it.
using ColourLines = std::map<std::string, std::size_t>;

enum class End { first, last };

std::string without_letter(const std::string& colour, End end) {
  return colour.substr(end == End::first ? 1 : 0, colour.size() - 1);
}

/// For names such as 1H, 1T, 2H and 2T, where each of several stems has each of two letters: the end that has
/// the letter.
std::optional<End> lettered_end(const ColourLines& colours) {
  for (const End end : {End::last, End::first}) {
    std::set<std::string> stems;
    std::set<char> letters;
    for (const auto& [colour, line] : colours) {
      if (colour.size() < 2 || is_number(colour)) return std::nullopt;
      stems.insert(without_letter(colour, end));
      letters.insert(end == End::first ? colour.front() : colour.back());
    }
    if (letters.size() == 2 && stems.size() > 1 && colours.size() == 2 * stems.size()) return end;
  }
  return std::nullopt;
}

}  // namespace

void expect_no_halves(const std::vector<Row>& records, const Columns& columns, const std::string& rim) {
  ColourLines colours;
  for (const Row& record : records) {
    for (const std::string& colour : sides_in(record, columns)) {
      if (colour != rim) colours.try_emplace(colour, record.line);
    }
  }
  const auto end = lettered_end(colours);
  std::map<std::string, std::string> by_stem;
  for (const auto& [colour, line] : colours) {
    const std::string stem = end ? without_letter(colour, *end) : without_marks(colour);
    const std::string& other = by_stem.try_emplace(stem, colour).first->second;
    if (other == colour) continue;
    throw LineError(
        std::max(colours.at(other), line),
        concat(in_quotes(other), " and ", in_quotes(colour),
               " look like the halves of one colour, and --match halves is not supported. If they are "
               "two colours, give --match same; if they are one, write them alike"));
  }
}

}  // namespace edgematch::detail
