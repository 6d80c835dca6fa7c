#include "exact/bucket_tables.hpp"

namespace edgematch::detail {

BucketTables::BucketTables(const Tree& tree)
    : colours(tree.colours()),
      keyed_links(tree.keyed_links()),
      most_links(detail::most_links(tree)),
      twins(tree.has_twin_chains()),
      halves(tree.joins_halves()) {
  for (int piece = 0; piece <= tree.pieces(); ++piece) {
    pieces.push_back(tree.sides(make_move(piece, 0)));
    pieces.push_back(tree.next_twin(piece));
    for (int turns = 0; turns < 4; ++turns) entries.push_back(make_move(piece, turns) | LAST_ENTRY);
  }
  root.resize(std::max(2, tree.pieces() / 32 + 1));
  for (int piece = 0; piece < tree.pieces(); ++piece) {
    if (tree.available_at_root()[piece]) root[piece / 32] |= 1U << piece % 32;
  }

  heads.push_back(0);  // the empty bucket that follows a full board
  std::vector<std::uint32_t> first_head(tree.tables().size());
  for (const int number : searched_tables(tree)) {
    const Table& table = tree.tables()[number];
    first_head[number] = static_cast<std::uint32_t>(heads.size());
    for (int key = 0; key < table.keys(); ++key) {
      const auto bucket = table.bucket(key);
      heads.push_back(bucket.empty() ? 0 : static_cast<std::uint32_t>(entries.size()));
      entries.insert(entries.end(), bucket.begin(), bucket.end());
      entries.back() |= LAST_ENTRY;
    }
  }

  for (int index = 0; index <= tree.depth(); ++index) {
    const Level level = index < tree.depth() ? tree.level(index) : Level{};
    add_level(index < tree.depth() ? first_head[level.table] : 0, level.links, tree.depth());
  }
  if (tree.look_ahead()) add_look_ahead(tree);
}

void BucketTables::add_look_ahead(const Tree& tree) {
  static_assert(sizeof(AheadOption) == sizeof(LookAhead::Option) && MOST_PLACES == max_board_side);
  const LookAhead& look_ahead = tree.look_ahead().value();
  starts = look_ahead.list_starts();
  options = look_ahead.options();
  for (std::size_t list = 1; list < starts.size(); ++list)
    longest_options = std::max<std::size_t>(longest_options, starts[list] - starts[list - 1]);
  // For each level, the first of the unbroken run of steps that ends with its own.
  std::vector<int> run_start;
  for (int index = 0; index < tree.depth(); ++index) {
    const LookAhead::Level& level = look_ahead.level(index);
    const bool has_target = level.target != LookAhead::none;
    const bool continues = has_target && look_ahead.level(level.target).onward;
    run_start.push_back(continues ? run_start.back() : index);
    const int earliest = level.onward ? run_start[level.source] : run_start.back();
    look_back = std::max<std::size_t>(look_back, index + 1 - earliest);
    ahead_levels.push_back({.source = narrow(std::max(level.source, 0)),
                            .place = narrow(level.place),
                            .onward = level.onward ? narrow(*level.onward) : uint{NO_SIDE},
                            .target_side = has_target ? narrow(look_ahead.direction()) : uint{NO_SIDE},
                            .continues = continues ? 1U : 0U,
                            .first_list = narrow(level.first_list)});
  }
  // Rounded up so that similar problems share a compiled kernel.
  look_back = round_up(look_back, 8);
}

void BucketTables::add_level(std::uint32_t first_head, const std::vector<Link>& links, int depth) {
  std::array<std::uint32_t, 4> packed{};
  for (std::size_t i = 0; i < packed.size(); ++i) {
    packed[i] = i < links.size() ? 4 * links[i].level + links[i].side : 4 * depth;
  }
  levels.insert(levels.end(), {first_head, packed[0] | packed[1] << 16U, packed[2] | packed[3] << 16U,
                               static_cast<std::uint32_t>(links.size())});
}

std::vector<Bytes> BucketTables::arguments() const {
  return {bytes_of(levels), bytes_of(heads),        bytes_of(entries), bytes_of(pieces),
          bytes_of(root),   bytes_of(ahead_levels), bytes_of(starts),  bytes_of(options)};
}

Layout base_layout(const BucketTables& tables, const OutputMode& mode) {
  // A piece has two words, and the last is a dummy. The number is rounded up so that similar problems share a
  // compiled kernel.
  const std::size_t tally_moves = mode.tally ? 4 * round_up(tables.pieces.size() / 2 - 1, 32) : 0;
  return {.levels = tables.depth(),
          .colours = tables.colours,
          .tally_moves = tally_moves,
          .defines = {{"AVAILABLE_WORDS", tables.root.size()},
                      {"KEYED_LINKS", tables.keyed_links},
                      {"HALVES", tables.halves},
                      {"LOOKS_AHEAD", !tables.ahead_levels.empty()},
                      {"LOOK_BACK", tables.look_back},
                      {"BY_DEPTH", mode.by_depth},
                      {"TALLY", mode.tally},
                      {"TALLY_MOVES", tally_moves}},
          .split_tables = tables.arguments()};
}

}  // namespace edgematch::detail
