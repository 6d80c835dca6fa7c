// The short notations of the command line.
#include "fuzz.hpp"

using namespace edgematch;

void fuzz(std::uint8_t variant, std::string_view text) {
  switch (variant % 9) {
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
    default:
      static_cast<void>(DeviceSelection::parse(text));
  }
}
