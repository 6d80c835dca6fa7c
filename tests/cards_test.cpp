// The choice of devices and layouts, on the recorded properties of real cards. No kernel is run on them.
#include "exact/kernel_table.hpp"
#include "guided/depth_first/cut_tree.hpp"
#include "guided/kernel/guided_layout.hpp"
#include "opencl/advice.hpp"
#include "opencl/device.hpp"
#include "opencl/occupancy.hpp"
#include "plan/plan.hpp"
#include "plan/square_kinds.hpp"
#include "recorded_cards.hpp"
#include "ruled_squares.hpp"
#include "support.hpp"

namespace test {
namespace {

using namespace detail;

constexpr std::size_t kib = 1024;

/// The platforms of the usable devices, when each card is on a platform of its own.
std::vector<std::string> platforms_used(const std::vector<Card>& cards) {
  std::vector<std::vector<Card>> platforms;
  platforms.reserve(cards.size());
  for (const Card& card : cards) platforms.emplace_back(1, card);
  install_cards(platforms);
  std::vector<std::string> used;
  for (const DeviceInfo& device : list_devices()) used.push_back(device.platform);
  return used;
}

Card recorded(const char* name, const char* changes = "{}") {
  return recorded_card(name, Card::parse(changes));
}

using Names = std::vector<std::string>;
const std::string amd = "AMD Accelerated Parallel Processing";

}  // namespace

TEST_CASE("a card's local memory adds up to its data sheet's", "[cards]") {
  struct Sheet {
    const char* card;
    /// Streaming multiprocessors, compute units or Xe cores.
    std::size_t units;
    std::size_t unit_kib;
    std::size_t group_kib;
  };
  for (const Sheet& sheet : {Sheet{"rtx-3060", 28, 100, 99},
                             {"rtx-4090", 128, 100, 99},
                             {"rx-6800-xt-rocm", 72, 64, 64},
                             {"rx-6700-xt-rusticl", 40, 64, 64},
                             {"rx-7900-xtx-windows", 96, 64, 32},
                             {"arc-a750-intel", 28, 128, 64},
                             {"arc-a750-rusticl", 28, 128, 64},
                             {"intel-integrated", 8, 128, 64}}) {
    INFO(sheet.card);
    const Traits traits = traits_of_card(sheet.card);
    CHECK(traits.units * traits.unit_local_bytes == sheet.units * sheet.unit_kib * kib);
    CHECK(traits.possible_local_bytes == sheet.group_kib * kib);
  }
}

TEST_CASE("every card gets the mask kernel, with every unit filled", "[cards]") {
  for (const int side : {10, 16}) {
    const Puzzle puzzle = generate({.size = {side, side}, .hints = side == 16 ? 5 : 0}).puzzle;
    const Plan plan = make_plan(puzzle, {.order = Order::rows});
    const GuidedPlan guided(CheckedProblem(puzzle), Goal::joins, {});
    for (const std::string& card : recorded_card_names()) {
      if (card == "rx-480-clover") continue;
      const Traits traits = traits_of_card(card);
      const auto check_fills = [&](const auto& layout, std::size_t local_bytes) {
        INFO(card << " in " << local_bytes << " bytes: " << layout.description);
        CHECK(layout.local_bytes <= local_bytes);
        CHECK(layout.group_size <= traits.info.max_group_size);
        CHECK(layout.group_size % traits.warp_lanes == 0);
        CHECK(layout.groups % traits.units == 0);
        const std::size_t used = layout.groups / traits.units * layout.local_bytes;
        CHECK(used <= traits.unit_local_bytes);
        CHECK(used > traits.unit_local_bytes * 2 / 3);
      };
      // A driver may grant no more than it reports.
      for (const std::size_t local_bytes : {traits.possible_local_bytes, traits.info.local_memory_bytes}) {
        const Layout layout = choose_layout({{traits, {}, {}, local_bytes}, plan.tree});
        CHECK(layout.kernel == Kernel::mask);
        check_fills(layout, local_bytes);
        check_fills(fit_guided_layout(guided, traits, {}, local_bytes), local_bytes);
      }
    }
  }
}

TEST_CASE("every card gets the mask kernel with a rule on each square", "[cards]") {
  for (const int side : {12, 16}) {
    const Plan plan =
        make_plan(with_rule_on_each_square(generate({.size = {side, side}})), {.order = Order::rows});
    for (const std::string& card : recorded_card_names()) {
      if (card == "rx-480-clover") continue;
      const Traits traits = traits_of_card(card);
      const Layout layout = choose_layout({{traits, {}, {}, traits.info.local_memory_bytes}, plan.tree});
      INFO(card << ", " << side << ": " << layout.description);
      CHECK(layout.kernel == Kernel::mask);
      CHECK(layout.local_bytes <= traits.info.local_memory_bytes);
    }
  }
}

TEST_CASE("buckets that neither local memory nor the cache holds give way to filters", "[cards]") {
  const Traits traits = traits_of_card("rtx-4090");
  for (const auto& [side, ruled_squares] : {std::pair{9, 81}, {16, 10}}) {
    Puzzle puzzle = with_rule_on_each_square(generate({.size = {side, side}}));
    const auto first = puzzle.rules.begin() + (side * side - ruled_squares) / 2;
    puzzle.rules = std::vector(first, first + ruled_squares);
    const Plan plan = make_plan(puzzle, {.order = Order::rows, .pruning = Pruning::none});
    CHECK(choose_layout({{traits, {}, {}, traits.possible_local_bytes}, plan.tree}).description ==
          Mentions{"filters"});
  }
}

TEST_CASE("every card gets the mask kernel wherever the planner may look ahead", "[cards]") {
  // The second and third have as many sides of each colour as a row can hold.
  for (const GenerateOptions& options : {GenerateOptions{{9, 9}, Seed{1}, 4, 9},
                                         {{9, 9}, Seed{2}, 2, 7},
                                         {{10, 10}, Seed{3}, 3, 9},
                                         {{10, 10}, Seed{4}, 4, 12},
                                         {{11, 8}, Seed{5}, 4, 9}}) {
    const Plan plan = make_plan(generate(options).puzzle, {.pruning = Pruning::look_ahead});
    REQUIRE(SquareKinds::of(plan.tree));
    for (const std::string& card : recorded_card_names()) {
      if (card == "rx-480-clover") continue;
      const Traits traits = traits_of_card(card);
      const Layout layout = choose_layout({{traits, {}, {}, traits.info.local_memory_bytes}, plan.tree});
      INFO(card << ", " << to_string(options.size) << ": " << layout.description);
      CHECK(layout.kernel == Kernel::mask);
      CHECK(layout.local_bytes <= traits.info.local_memory_bytes);
      CHECK((layout.defines.at("INLINE_PTX") != 0) == (traits.info.platform == "NVIDIA CUDA"));
    }
  }
}

TEST_CASE("every card gets the mask kernel for a hunt's wide passes, down to 32 KiB", "[cards]") {
  const GuidedPlan plan(CheckedProblem(generate({{10, 10}, Seed{1}, 4, 10}).puzzle), {}, {});
  const CutTree cut_tree(plan, plan.orders.front());
  REQUIRE(cut_tree.tree().look_ahead());
  for (const std::string& card : recorded_card_names()) {
    if (card == "rx-480-clover") continue;
    const Traits traits = traits_of_card(card);
    for (const std::size_t local_bytes :
         {traits.possible_local_bytes, traits.info.local_memory_bytes, 32 * kib}) {
      const Layout layout = choose_layout({{traits, {}, {true, true}, local_bytes}, cut_tree.tree()});
      INFO(card << " in " << local_bytes << " bytes: " << layout.description);
      CHECK(layout.kernel == Kernel::mask);
      CHECK(layout.local_bytes <= local_bytes);
      for (const char* nvidias : {"BYTE_DOT_PRODUCT", "LANES_DRIFT"})
        CHECK((layout.defines.at(nvidias) == 0 || traits.info.platform == "NVIDIA CUDA"));
    }
  }
}

TEST_CASE("a higher limit on local memory never leaves a unit fewer lanes to walk with", "[cards]") {
  const Plan plan = make_plan(generate({.size = {16, 16}}).puzzle, {.order = Order::rows});
  const Traits traits = traits_of_card("rtx-4090");
  std::size_t most = 0;
  for (const std::size_t limit : {32, 48, 64, 99}) {
    const Layout layout = choose_layout({{traits, {.kernel = Kernel::walk}, {}, limit * kib}, plan.tree});
    CHECK(layout.groups * layout.group_size >= most);
    most = layout.groups * layout.group_size;
  }
}

TEST_CASE("an integrated GPU takes little of the host's memory", "[cards]") {
  for (const char* card : {"intel-integrated", "radeon-integrated-windows"}) {
    const Traits traits = traits_of_card(card);
    CHECK(open_devices({.kind = DeviceSelection::Kind::gpu}, {}).front().spare_bytes() <
          traits.info.global_memory_bytes / 16);
  }
  CHECK(traits_of_card("rx-6800-xt-rocm").usable_bytes == 17163091968);
}

TEST_CASE("a device below OpenCL C 1.2 is skipped with the reason", "[cards]") {
  CHECK(platforms_used({recorded("rx-480-clover"), recorded("rtx-3060")}) == Names{"NVIDIA CUDA"});
  REQUIRE(list_skipped_devices().size() == 1);
  CHECK(list_skipped_devices()[0].reason == Mentions{"only OpenCL C 1.1"});

  CHECK(platforms_used({recorded("rx-480-clover")}).empty());
  const std::string refusal = error_of<NoDeviceError>([] { return Solver({.tuning_file = fresh_path()}); });
  CHECK(refusal == Mentions{"RX 480"});
  CHECK(refusal == Mentions{"only OpenCL C 1.1"});
  CHECK(refusal == Mentions{"RUSTICL_ENABLE=radeonsi"});

  // A driver that cannot use a card does not hide one that can.
  CHECK(platforms_used({recorded("rx-480-clover", R"({"name": "Radeon"})"),
                        recorded("rx-6700-xt-rusticl", R"({"name": "Radeon"})")}) == Names{"rusticl"});
}

TEST_CASE("a card that two drivers show goes to its vendor's", "[cards]") {
  const Card rocm = recorded("rx-6800-xt-rocm", R"({"board": "AMD Radeon RX 6700 XT"})");
  CHECK(platforms_used({recorded("rx-6700-xt-rusticl"), rocm}) == Names{amd});
  CHECK(list_skipped_devices().at(0).reason == Mentions{"the same card is used through " + amd});
  CHECK(platforms_used({recorded("arc-a750-rusticl"), recorded("arc-a750-intel")}) ==
        Names{"Intel(R) OpenCL Graphics"});
  CHECK(platforms_used({recorded("rx-7900-xtx-windows"),
                        recorded("rx-7900-xtx-windows", R"({"driver": "3652.0", "local_bytes": 65536})")}) ==
        Names{amd});
  CHECK(platforms_used({recorded("rtx-3060", R"({"platform": "OpenCLOn12", "extensions": ""})"),
                        recorded("rtx-3060")}) == Names{"NVIDIA CUDA"});
  CHECK(platforms_used({recorded("intel-integrated", R"({"platform": "rusticl", "name": "Mesa Intel",
                                                         "extensions": "cl_khr_device_uuid"})"),
                        recorded("intel-integrated")}) == Names{"Intel(R) OpenCL Graphics"});

  // Later versions of Mesa give the card's address, which then decides.
  const auto mesa_on_bus = [](int bus) {
    return recorded_card("rx-6700-xt-rusticl",
                         {{"extensions", "cl_khr_pci_bus_info"}, {"pci", {0, bus, 0, 0}}});
  };
  CHECK(platforms_used({mesa_on_bus(3), recorded("rx-6800-xt-rocm")}) == Names{amd});
  CHECK(platforms_used({mesa_on_bus(4), rocm}) == Names{"rusticl", amd});
}

TEST_CASE("different cards stay apart", "[cards]") {
  CHECK(platforms_used({recorded("rx-6700-xt-rusticl"), recorded("rx-6800-xt-rocm")}).size() == 2);
  CHECK(platforms_used({recorded("rx-6700-xt-rusticl"),
                        recorded("rx-6800-xt-rocm", R"({"board": "AMD Radeon RX 6700"})")})
            .size() == 2);
  const std::vector<Card> two_like(2, recorded("rx-6700-xt-rusticl"));
  install_cards({two_like});
  CHECK(list_devices().size() == 2);
  install_cards(
      {two_like, std::vector(1, recorded("rx-6800-xt-rocm", R"({"board": "AMD Radeon RX 6700 XT"})"))});
  CHECK(list_devices().size() == 2);
}

TEST_CASE("advice is for the vendor whose card is hidden, and for the system", "[cards]") {
  const std::set<std::uint32_t> installed{0x1002, 0x8086, 0x1A03};
  const std::string advice = advice_for_hidden_gpus(installed, {Vendor::intel}, {});
  CHECK(advice == Mentions{"RUSTICL_ENABLE=radeonsi"});
  CHECK_FALSE(advice == Mentions{"Intel"});
  CHECK(advice_for_hidden_gpus(installed, {Vendor::amd}, {}) == Mentions{"RUSTICL_ENABLE=iris"});
  CHECK(advice_for_hidden_gpus(installed, {Vendor::amd, Vendor::intel}, {}).empty());
  for (const Vendor vendor : {Vendor::nvidia, Vendor::amd, Vendor::intel, Vendor::other}) {
    // On Debian 12 and Ubuntu 22.04 that package gives a Radeon only Clover.
    CHECK_FALSE(setup_advice(vendor, {}) == Mentions{"mesa-opencl-icd"});
    CHECK_FALSE(setup_advice(vendor, {OperatingSystem::windows}) == Mentions{"apt "});
    CHECK_FALSE(setup_advice(vendor, {OperatingSystem::other}) == Mentions{"apt "});
  }
  CHECK(setup_advice(Vendor::nvidia, {.loader = Loader::khronos}) == Mentions{"export OCL_ICD_FILENAMES="});
}

TEST_CASE("a pocl that does not know the CPU is called too old", "[cards]") {
  const DeviceInfo pocl{.platform = "Portable Computing Language", .driver = "1.8"};
  CHECK(advice_for_failed_build(pocl, "error: unknown target CPU 'generic'") ==
        Mentions{"pocl 1.8 is too old"});
  CHECK(advice_for_failed_build(pocl, "error: expected ';'").empty());
}

TEST_CASE("measuring finds a card's groups, however wrong the guess", "[cards]") {
  // Older versions of Mesa report one compute unit for any Intel GPU.
  Traits traits = traits_of_card("arc-a750-rusticl");
  traits.units = 1;
  const auto card_with_room_for_84 = [](std::size_t groups) { return std::min<std::size_t>(groups, 84); };
  for (const std::size_t guess : {1, 3, 42, 84, 85, 5000})
    CHECK(measure_resident_groups(traits, guess, SIZE_MAX, card_with_room_for_84) == 84);
  CHECK(measure_resident_groups(traits, 3, 10, card_with_room_for_84) == 10);
  CHECK_THROWS_AS(measure_resident_groups(traits, 3, SIZE_MAX, [](std::size_t) { return 0; }), DeviceError);
}

}  // namespace test
