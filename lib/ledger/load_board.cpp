// Boards from files, of which a ledger stands for its best one.
#include <nlohmann/json.hpp>

#include "edgematch/formats.hpp"
#include "edgematch/ledger.hpp"
#include "edgematch/maximize.hpp"
#include "formats/rows.hpp"
#include "formats/text_file.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

static Board best_board_of_ledger(const std::filesystem::path& file, const Puzzle& puzzle) {
  Puzzle recorded;
  std::optional<Board> best;
  if (is_score_ledger(file)) {
    const MergedStandings standings = merge_score_ledgers({file});
    recorded = standings.puzzle;
    if (!standings.boards.empty()) best = standings.boards.front();
  } else {
    const auto keep_first = [&](const Merged&, const Board& board) {
      if (!best) best = board;
    };
    recorded = merge_ledgers({file}, {.on_board = keep_first}).puzzle;
  }
  if (!best) throw InputError(path_text(file) + ": this ledger holds no board");
  if (recorded.size != puzzle.size || recorded.pieces != puzzle.pieces)
    throw InputError(path_text(file) + ": this is the ledger of another puzzle");
  return *best;
}

Board load_board(const std::filesystem::path& file, const Puzzle& puzzle, const BoardReadOptions& options) {
  return is_ledger(file) ? best_board_of_ledger(file, puzzle)
                         : parse_board(read_bytes(file), puzzle, source_name(file), options);
}

std::vector<Board> load_boards(const std::filesystem::path& file, const Puzzle& puzzle,
                               const BoardReadOptions& options) {
  if (is_ledger(file)) return {best_board_of_ledger(file, puzzle)};
  const std::string source = source_name(file);
  std::string text = read_bytes(file, max_list_bytes);
  text = with_source(source, [&] { return decoded_text(text, max_list_bytes); });
  if (trimmed(text).starts_with('{') && nlohmann::json::accept(text))
    return {parse_board(text, puzzle, source, options)};
  std::vector<Board> boards;
  std::string_view left = text;
  for (std::size_t number = 1; !left.empty(); ++number) {
    const std::string_view line = trimmed(take_line(left));
    if (line.empty() || (line.starts_with('#') && !line.starts_with("#puzzle="))) continue;
    if (boards.size() == max_starts)
      throw InputError(source + ": it has more than the limit of 1,000,000 boards");
    boards.push_back(parse_board(line, puzzle, source + ", line " + std::to_string(number), options));
  }
  if (boards.empty()) throw InputError(source + ": there is no board in it");
  return boards;
}

}  // namespace edgematch
