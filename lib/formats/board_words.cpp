#include "formats/board_words.hpp"

#include <algorithm>
#include <utility>

#include "model/compass.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

void split_letters(Row& row) {
  for (const std::string_view word : std::exchange(row.words, {})) {
    const bool has_letter = is_piece_with_letter(word);
    row.words.push_back(has_letter ? word.substr(0, word.size() - 1) : word);
    if (has_letter || is_hole(word)) row.words.push_back(has_letter ? word.substr(word.size() - 1) : word);
  }
}

}  // namespace

bool is_hole(std::string_view word) {
  return word == "-1" || (word.size() <= 3 && word.find_first_not_of("-._") == std::string_view::npos);
}

bool is_piece_with_letter(std::string_view word) {
  return word.size() > 1 && compass_turns(word.substr(word.size() - 1)) &&
         whole_number(word.substr(0, word.size() - 1));
}

void spell_out_squares(std::vector<Row>& rows) {
  std::ptrdiff_t majority = 0;
  for (const Row& row : rows) {
    for (const std::string_view word : row.words)
      majority += is_piece_with_letter(word) ? 2 : is_number(word) ? -1 : 0;
  }
  if (majority > 0) std::ranges::for_each(rows, split_letters);

  // Three dashes alone are a rule under a title.
  const auto is_lone_hole = [](const Row& row) {
    return row.size() == 1 && row.words[0].size() < 3 && is_hole(row.words[0]);
  };
  std::vector<Row> others = rows;
  std::erase_if(others, is_lone_hole);
  const std::size_t width = usual_width(others);
  for (Row& row : rows) {
    if (is_lone_hole(row) && width > 1 && width <= 4) row.words.resize(width, std::string_view(row.words[0]));
  }
}

WordTest with_board_words(WordTest is_data, const std::vector<Row>& rows) {
  const auto is_letter_after_number = [](std::string_view one, std::string_view next) {
    return is_number(one) && compass_turns(next);
  };
  const bool has_letters = std::ranges::any_of(rows, [&](const Row& row) {
    return std::ranges::adjacent_find(row.words, is_letter_after_number) != row.words.end();
  });
  return [is_data = std::move(is_data), has_letters](std::string_view word) {
    return is_data(word) || (word.size() < 3 && is_hole(word)) || (has_letters && compass_turns(word));
  };
}

}  // namespace edgematch::detail
