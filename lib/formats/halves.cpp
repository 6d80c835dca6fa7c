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

using Stem = std::string (*)(const std::string&);

std::string without_first(const std::string& colour) { return colour.substr(1); }
std::string without_last(const std::string& colour) { return colour.substr(0, colour.size() - 1); }

/// True for names such as 1H, 1T, 2H and 2T: each of several stems has each of two letters.
bool has_two_of_each(const std::set<std::string>& colours, Stem stem_of) {
  std::set<std::string> stems;
  std::set<char> letters;
  for (const std::string& colour : colours) {
    if (colour.size() < 2 || is_number(colour)) return false;
    stems.insert(stem_of(colour));
    letters.insert(stem_of == without_first ? colour.front() : colour.back());
  }
  return letters.size() == 2 && stems.size() > 1 && colours.size() == 2 * stems.size();
}

}  // namespace

void expect_no_halves(const std::vector<Row>& records, const Columns& columns, const std::string& rim) {
  std::map<std::string, std::size_t> first_lines;
  std::set<std::string> colours;
  for (const Row& record : records) {
    for (const std::string& colour : sides_in(record, columns)) {
      if (colour != rim && colours.insert(colour).second) first_lines[colour] = record.line;
    }
  }
  const Stem stem_of = has_two_of_each(colours, without_last)    ? without_last
                       : has_two_of_each(colours, without_first) ? without_first
                                                                 : without_marks;
  std::map<std::string, std::string> by_stem;
  for (const std::string& colour : colours) {
    const std::string& other = by_stem.try_emplace(stem_of(colour), colour).first->second;
    if (other == colour) continue;
    throw LineError(
        std::max(first_lines[other], first_lines[colour]),
        concat(in_quotes(other), " and ", in_quotes(colour),
               " look like the halves of one colour, and --match halves is not supported. If they are "
               "two colours, give --match same; if they are one, write them alike"));
  }
}

}  // namespace edgematch::detail
