#include "formats/halves.hpp"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <map>
#include <set>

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

/// The names of each colour's halves, by what they have in common.
std::map<std::string, std::vector<std::string>> halves_by_stem(const ColourLines& colours) {
  const auto end = lettered_end(colours);
  std::map<std::string, std::vector<std::string>> by_stem;
  for (const auto& [colour, line] : colours)
    by_stem[end ? without_letter(colour, *end) : without_marks(colour)].push_back(colour);
  return by_stem;
}

}  // namespace

void expect_no_halves(const std::vector<Row>& records, const Columns& columns, const std::string& rim) {
  ColourLines colours;
  for (const Row& record : records) {
    for (const std::string& colour : sides_in(record, columns)) {
      if (colour != rim) colours.try_emplace(colour, record.line);
    }
  }
  for (const auto& [stem, names] : halves_by_stem(colours)) {
    if (names.size() < 2) continue;
    throw LineError(
        std::max(colours.at(names[0]), colours.at(names[1])),
        concat(in_quotes(names[0]), " and ", in_quotes(names[1]),
               " look like the halves of one colour. If they join each other, give --match halves; "
               "if each joins itself, --match same; if they are one colour, write them alike"));
  }
}

NumberedPieces numbered_halves(const std::vector<RawPiece>& pieces, const std::string& rim) {
  const std::string zero = rim == no_rim ? "0" : rim;
  ColourLines colours;
  for (const RawPiece& piece : pieces) {
    for (const std::string& colour : piece) colours.try_emplace(colour);
  }
  colours.erase(zero);
  auto by_stem = halves_by_stem(colours);
  if (by_stem.size() > INT8_MAX)
    throw InputError(concat(by_stem.size(), " pairs of halves are more than the limit of ", INT8_MAX));
  const auto own_number = [](const std::string& stem) { return whole_number(stem).value_or(0); };
  NumberedPieces result{
      .pieces = {}, .names = {zero}, .is_renumbered = std::ranges::any_of(by_stem, [&](const auto& entry) {
                                       return own_number(entry.first) == 0 ||
                                              own_number(entry.first) > INT8_MAX;
                                     })};
  std::map<std::string, Colour> numbers{{zero, Colour::rim}};
  for (std::uint64_t place = 0; auto& [stem, names] : by_stem) {
    if (names.size() > 2)
      throw InputError(concat(in_quotes(names[0]), ", ", in_quotes(names[1]), " and ", in_quotes(names[2]),
                              " look like one colour, but that has only two halves"));
    const bool has_minus = names.front().starts_with('-');
    auto colour = static_cast<Colour>(result.is_renumbered ? ++place : own_number(stem));
    if (has_minus) colour = other_half(colour);
    for (const std::string& name : names) {
      result.names[static_cast<int>(colour)] = name;
      numbers[name] = std::exchange(colour, other_half(colour));
    }
  }
  for (const RawPiece& piece : pieces)
    std::ranges::transform(piece, result.pieces.emplace_back().begin(),
                           [&](const std::string& name) { return numbers.at(name); });
  return result;
}

}  // namespace edgematch::detail
