#include "guided/order_builder.hpp"

namespace edgematch::detail {

OrderBuilder::OrderBuilder(const CheckedProblem& problem, Sweep sweep)
    : sweep_(sweep), last_{problem.puzzle.size.height - 1, problem.puzzle.size.width - 1} {
  // The pieces around a part are what makes it hard, so its lines are those of the whole board.
  if (!problem.has_fixed_pieces() && !problem.open.empty()) {
    const auto rows = std::ranges::minmax(problem.open, {}, &Square::row);
    const auto columns = std::ranges::minmax(problem.open, {}, &Square::column);
    first_ = {rows.min.row, columns.min.column};
    last_ = {rows.max.row, columns.max.column};
  }
  size_ = {last_.row - first_.row + 1, last_.column - first_.column + 1};
  if (sweep.by_columns) std::swap(size_.line, size_.place);
  for (const Hint& hint : problem.puzzle.hints) {
    const LinePlace at = place_of(hint.square);
    if (at.line >= 0 && at.line < size_.line && at.place >= 0 && at.place < size_.place) hints_.push_back(at);
  }
  left_.assign(size_.line, std::vector<std::optional<Square>>(size_.place));
  for (const Square square : problem.open) left_[place_of(square).line][place_of(square).place] = square;
}

LinePlace OrderBuilder::place_of(Square square) const {
  const int row = sweep_.from_bottom ? last_.row - square.row : square.row - first_.row;
  const int column = sweep_.from_right ? last_.column - square.column : square.column - first_.column;
  return sweep_.by_columns ? LinePlace{column, row} : LinePlace{row, column};
}

bool OrderBuilder::is_hint(LinePlace at) const {
  return std::ranges::any_of(hints_,
                             [&](LinePlace hint) { return hint.line == at.line && hint.place == at.place; });
}

void OrderBuilder::add(LinePlace at) {
  if (const auto square = std::exchange(left_[at.line][at.place], std::nullopt)) order_.push_back(*square);
}

void OrderBuilder::fill_run(LinePlace first, LinePlace onwards, int length) {
  const auto at = [&](int step, int runs = 0) {
    return LinePlace{first.line + step * onwards.place + runs * onwards.line,
                     first.place + step * onwards.line + runs * onwards.place};
  };
  // A run that meets a hint has a square with three sides to match, which kills most of a beam. So a hint's
  // run and the one before it go outwards: from the hint back to their first square, and then on to the last.
  // That is no help if they would then meet a filled square.
  std::optional<int> start;
  for (const int runs : {0, 1}) {
    for (int step = 0; !start && step < length && left_[first.line][first.place]; ++step) {
      if (is_hint(at(step, runs))) start = step;
    }
  }
  for (int step = start.value_or(0); step > 0; --step) add(at(step));
  for (int step = 0; step < length; ++step) add(at(step));
}

void OrderBuilder::fill_lines(LinePlace box) {
  for (int line = 0; line < box.line; ++line) fill_run({line, 0}, {1, 0}, box.place);
}

void OrderBuilder::fill_crosses(LinePlace box) {
  for (int place = 0; place < box.place; ++place) fill_run({0, place}, {0, 1}, box.line);
}

void OrderBuilder::grow_to(LinePlace box) {
  for (LinePlace done; done.line < box.line || done.place < box.place;) {
    if (done.place == box.place || (done.line <= done.place && done.line < box.line)) {
      fill_run({done.line++, 0}, {1, 0}, done.place);
    } else {
      fill_run({0, done.place++}, {0, 1}, done.line);
    }
  }
}

void OrderBuilder::grow_from(LinePlace start) {
  for (LinePlace from = start; from.line > 0 || from.place > 0;) {
    if (from.place == 0 || (from.line > 0 && start.line - from.line <= start.place - from.place)) {
      --from.line;
      for (int place = start.place; place >= from.place; --place) add({from.line, place});
    } else {
      --from.place;
      for (int line = start.line; line >= from.line; --line) add({line, from.place});
    }
  }
}

void OrderBuilder::shrink() {
  for (LinePlace done; done.line < size_.line && done.place < size_.place;) {
    const bool is_line_filled =
        std::ranges::none_of(left_[done.line], [](const auto& square) { return square.has_value(); });
    const bool is_cross_filled =
        std::ranges::none_of(left_, [&](const auto& line) { return line[done.place].has_value(); });
    if (is_line_filled || (!is_cross_filled && size_.line - done.line >= size_.place - done.place)) {
      fill_run({done.line++, 0}, {1, 0}, size_.place);
    } else {
      fill_run({0, done.place++}, {0, 1}, size_.line);
    }
  }
}

}  // namespace edgematch::detail
