// The short notations of the command line, and the weights that are written in them.
#include "fuzz.hpp"

using namespace edgematch;

void fuzz(std::uint8_t variant, std::string_view text) {
  switch (variant % 11) {
    case 0:
      return require(parse_placement(to_string(parse_hint(text).placement)) == parse_hint(text).placement);
    case 1:
      return require(!parse_squares(text).empty());
    case 2:
      return require(parse_size(to_string(parse_size(text))) == parse_size(text));
    case 3:
      return require(parse_units(to_string(parse_units(text))).size() == parse_units(text).size());
    case 4:
      return require(parse_shard(text).index <= parse_shard(text).count);
    case 5:
      return require(Count::parse(Count::parse(text).to_string()) == Count::parse(text));
    case 7:
      return require(parse_width(text) >= Width{1} && parse_width(text) <= max_width);
    case 8:
      return require(parse_memory_size(text) >= MemorySize{1});
    case 9:
      return require(to_string(parse_rule(to_string(parse_rule(text)))) == to_string(parse_rule(text)));
    case 10: {
      static const Puzzle puzzle = generate({.size = {3, 3}}).puzzle;
      return require(parse_weights(text, puzzle).size == puzzle.size);
    }
    default:
      static_cast<void>(DeviceSelection::parse(text));
  }
}
