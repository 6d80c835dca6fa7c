#include "exact/layout.hpp"

#include <set>

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

static constexpr std::array<std::string_view, 4> kernel_names{"auto", "mask", "walk", "batch"};

std::string_view to_string(Kernel kernel) { return kernel_names.at(static_cast<std::size_t>(kernel)); }

Kernel parse_kernel(std::string_view name) {
  const auto* found = std::find(kernel_names.begin(), kernel_names.end(), lower_case(name));
  if (found == kernel_names.end())
    throw InputError(in_quotes(name) + " is not a kernel: write auto, mask, walk or batch");
  return static_cast<Kernel>(found - kernel_names.begin());
}

namespace detail {

void check_tuning(const Tuning& tuning) {
  const auto check = [](const char* name, std::optional<unsigned> value, unsigned least, unsigned most) {
    if (value && (*value < least || *value > most)) {
      throw InputError(concat("the ", name, " is ", *value, ", but must be from ", least, " to ", most));
    }
  };
  check("group size", tuning.group_size, 1, 1024);
  check("window", tuning.window, 2, 64);
  check("stretch", tuning.stretch, 1, 1U << 16U);
  check("step budget", tuning.step_budget, 1, UINT32_MAX);
  if (const unsigned copies = tuning.table_copies.value_or(1); copies != 1 && copies != 8 && copies != 32) {
    throw InputError(concat("there can be 1, 8 or 32 table copies, not ", copies));
  }
}

Layout choose_layout(const LayoutRequest& request) {
  const Kernel wanted = request.tuning.kernel;
  const Kernel first = wanted != Kernel::automatic ? wanted
                       : request.traits.is_gpu()   ? Kernel::mask
                                                   : Kernel::batch;
  auto layout = first == Kernel::mask    ? mask_layout(request)
                : first == Kernel::batch ? batch_layout(request)
                                         : std::nullopt;
  if (!layout && (wanted == Kernel::automatic || wanted == Kernel::walk)) layout = walk_layout(request);
  if (!layout) {
    throw InputError(concat(
        wanted == Kernel::automatic ? "no kernel can" : concat("the ", to_string(wanted), " kernel cannot"),
        " run this problem on ", request.traits.info.name, " with this tuning, in ", request.local_bytes,
        " bytes of local memory and groups of at most ", request.traits.largest_group));
  }
  layout->stretch = request.tuning.stretch.value_or(layout->stretch);
  return std::move(*layout);
}

Layout base_layout(Kernel kernel, const BucketTables& tables, const OutputMode& mode) {
  return {.kernel = kernel,
          .levels = tables.depth(),
          .colours = tables.colours,
          .defines = {{"AVAILABLE_WORDS", tables.root.size()},
                      {"KEYED_LINKS", tables.keyed_links},
                      {"TOLERANT", tables.tolerant},
                      {"BY_DEPTH", mode.by_depth}},
          .split_tables = tables.arguments()};
}

std::size_t add_group_defines(Layout& layout, std::size_t level_room, const OutputMode& mode) {
  constexpr std::size_t totals_and_padding = 256;
  const std::size_t columns = std::clamp<std::size_t>(std::bit_floor(1024 / level_room), 1, 8);
  layout.defines["COLLECT"] = mode.collect ? 1 : 0;
  layout.defines["LEVEL_ROOM"] = level_room;
  layout.defines["DEPTH_COLUMNS"] = columns;
  return totals_and_padding + (mode.by_depth ? 4 * level_room * columns : 0);
}

void set_geometry(Layout& layout, const Traits& traits, std::size_t group_size, std::size_t local_bytes) {
  layout.defines["GROUP_SIZE"] = layout.group_size = group_size;
  layout.local_bytes = local_bytes;
  const std::size_t units = traits.info.compute_units;
  const std::size_t group_bytes = local_bytes + traits.group_overhead_bytes;
  if (!traits.is_gpu()) {
    layout.groups = units;
  } else if (group_bytes <= traits.unit_local_bytes && group_size <= traits.unit_lanes) {
    layout.groups = units * std::min({traits.unit_local_bytes / group_bytes, traits.unit_lanes / group_size,
                                      std::size_t{16}});
  } else {
    // Several compute units share one group.
    layout.groups =
        std::min(units * traits.unit_local_bytes / group_bytes, units * traits.unit_lanes / group_size);
  }
  layout.groups = std::max<std::size_t>(layout.groups, 1);
}

std::size_t largest_group(const LayoutLimits& request, std::size_t at_most,
                          const std::function<std::size_t(std::size_t)>& bytes) {
  if (const auto wanted = request.tuning.group_size) {
    return *wanted <= request.traits.largest_group && bytes(*wanted) <= request.local_bytes ? *wanted : 0;
  }
  std::size_t size = std::min(at_most, request.traits.largest_group);
  size = size >= 32 ? size / 32 * 32 : std::bit_floor(size);
  while (size > 0 && bytes(size) > request.local_bytes) size = size > 32 ? size - 32 : size / 2;
  return size;
}

int most_links(const Tree& tree) {
  std::size_t most = 0;
  for (int level = tree.host_depth(); level < tree.depth(); ++level)
    most = std::max(most, tree.level(level).links.size());
  return static_cast<int>(most);
}

std::vector<int> searched_tables(const Tree& tree) {
  std::set<int> tables;
  for (int level = tree.host_depth(); level < tree.depth(); ++level) tables.insert(tree.level(level).table);
  return {tables.begin(), tables.end()};
}

PieceBits::PieceBits(const Tree& tree) : count(tree.pieces() + 1), index(4 * count.size()) {
  // For each move, the turns of its piece that it shares a bucket with, its own included.
  std::vector<unsigned> meets(index.size());
  for (const int number : searched_tables(tree)) {
    const Table& table = tree.tables()[number];
    for (int key = 0; key < table.keys(); ++key) {
      const auto bucket = table.bucket(key);
      for (std::size_t i = 0; i < bucket.size(); ++i) {
        for (std::size_t j = i + 1; j-- > 0 && piece_of(bucket[j]) == piece_of(bucket[i]);) {
          meets[bucket[i]] |= 1U << bucket[j] % 4U;
        }
      }
    }
  }
  for (std::size_t move = 0; move < index.size(); ++move) {
    if (meets[move] == 0) continue;
    unsigned taken = 0;
    for (std::size_t turns = 0; turns < move % 4; ++turns) {
      if ((meets[move] >> turns & 1U) != 0) taken |= 1U << index[move - move % 4 + turns];
    }
    index[move] = std::countr_one(taken);
    count[move / 4] = std::max(count[move / 4], index[move] + 1);
  }
}

}  // namespace detail
}  // namespace edgematch
