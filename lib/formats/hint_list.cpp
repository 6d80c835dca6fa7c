#include "formats/hint_list.hpp"

#include <algorithm>
#include <span>

#include "model/text.hpp"

namespace edgematch::detail {
namespace {

using Words = std::vector<std::string_view>;

/// People type blanks around `=` and `/`, so `B2 = 11 / 1` becomes one word.
Words joined_words(const Row& row) {
  const auto is_sign = [](char character) { return character == '=' || character == '/'; };
  Words words;
  for (const std::string_view word : row.words) {
    if (!words.empty() && (is_sign(words.back().back()) || is_sign(word.front()))) {
      words.back() = {words.back().data(), word.data() + word.size()};
    } else {
      words.push_back(word);
    }
  }
  return words;
}

/// True for half a hint or more: a square with a number after it, `piece/turns`, or an equation that is not
/// a setting such as `score=466`.
bool resembles_a_hint(std::span<const std::string_view> words) {
  Words parts;
  for (const std::string_view word : words) {
    const auto left = trimmed(word.substr(0, word.find('=')));
    if (left.size() < word.size() && (left.size() < 2 || is_digit(left.back()))) return true;
    for (const auto part : split(word, " \t=:()[]<>-")) parts.push_back(part);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto halves = split(parts[i], "/");
    if (halves.size() == 2 && is_digit(halves[0].back()) && halves[1].size() == 1) return true;
    if (i > 0 && is_square(parts[i - 1]) && !halves.empty() && is_number(halves[0])) return true;
  }
  // A lone number may be a year or a count of the hints.
  const auto is_value = [](std::string_view part) { return is_square(part) || is_number(part); };
  return !parts.empty() && std::all_of(parts.begin(), parts.end(), is_value) &&
         (parts.size() > 1 || is_square(parts[0]));
}

}  // namespace

bool names_a_hint(const Row& row) {
  return std::ranges::any_of(joined_words(row), [](std::string_view word) {
    const auto equals = word.find('=');
    return equals != std::string_view::npos && is_square(trimmed(word.substr(0, equals)));
  });
}

Board board_of_hints(const std::vector<Row>& rows, Size size) {
  Board board(size);
  bool above_the_hints = true;
  for (const Row& row : rows) {
    Words words = joined_words(row);
    above_the_hints = above_the_hints && !resembles_a_hint(words);
    if (above_the_hints) continue;
    const auto colon = std::ranges::find_if(words, [](std::string_view word) { return word.ends_with(':'); });
    if (colon != words.end() && !resembles_a_hint({words.begin(), colon + 1}))
      words.erase(words.begin(), colon + 1);
    try {
      for (const std::string_view word : words) {
        const Hint hint = parse_hint(word);
        if (board[hint.square].value_or(hint.placement) != hint.placement)
          throw InputError(to_string(hint.square) + " is given twice");
        board[hint.square] = hint.placement;
      }
    } catch (const InputError& error) {
      throw LineError(row.line, error.what());
    }
  }
  return board;
}

}  // namespace edgematch::detail
