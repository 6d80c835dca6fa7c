#include "guided/beam/stage_walker.hpp"

namespace edgematch::detail {

PartialBoard checked_node(const PassShape& shape, const TracedMember& member) {
  auto node = node_of(shape, member.path);
  expect(node && node->faults() == member.faults && node->exact_merit() == member.merit &&
             node->stocks() == member.stocks,
         "a board that is not in the search");
  return std::move(node).value();
}

}  // namespace edgematch::detail
