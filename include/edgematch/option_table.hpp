#pragma once

// Options by name. The program, C and Python all take theirs from one table, and so can your own front end.
#include <map>
#include <span>
#include <variant>

#include "edgematch/estimate.hpp"
#include "edgematch/formats.hpp"
#include "edgematch/ledger.hpp"
#include "edgematch/solver.hpp"
#include "edgematch/tune.hpp"

namespace edgematch {

/// A PlanOptions here is the value of `order`, and only its `order` and `squares` count.
using OptionValue =
    std::variant<bool, int, unsigned, std::uint64_t, double, std::string, std::filesystem::path, Seconds,
                 Seed, Score, Placed, Width, MemorySize, Size, Columns, PuzzleFormat, Match, DeviceSelection,
                 Kernel, std::vector<Square>, std::vector<PieceNumber>, PlanOptions, Symmetry, Pruning,
                 UnitList, Shard, Search, Goal, Strategy, Recipe, Merging, Depth>;

/// The text that its option reads back.
[[nodiscard]] EDGEMATCH_API std::string format_value(const OptionValue& value);

using AnyOptions =
    std::variant<ReadOptions*, BoardReadOptions*, SolverOptions*, Problem*, PlanOptions*, SearchOptions*,
                 CompletionOptions*, MaximizeOptions*, EstimateOptions*, HuntEstimateOptions*, RankOptions*,
                 MergeOptions*, GenerateOptions*, UniqueOptions*, TuneOptions*, StartOptions*>;

struct EDGEMATCH_API NamedOption {
  /// The option's field in one struct.
  struct Field {
    std::optional<OptionValue> value{};
    std::function<void(const OptionValue&)> set{};
  };

  /// The help, and the value that these options have, unless that is `blank`.
  [[nodiscard]] std::string help_with_default(AnyOptions defaults) const;

  /// Its names in C, in the program and in Python. The last two are empty where it is not offered.
  std::string name{};
  std::string flag{};
  std::string keyword{};
  /// The heading that it stands under in help.
  std::string group{};
  /// What to type, such as `WxH`. Empty for a switch. `FILE` marks a file's name, or else what a file holds.
  std::string form{};
  std::string help{};
  /// A call that refuses it, though that call's struct has the field.
  std::string not_for{};
  /// True for a list that may be given in several parts.
  bool repeats = false;
  /// Shows its type.
  OptionValue blank{};
  /// Throws InputError.
  std::function<OptionValue(std::string_view)> parse{};
  /// Empty if the struct does not have this option.
  std::function<std::optional<Field>(AnyOptions)> field_in{};
};

[[nodiscard]] EDGEMATCH_API std::span<const NamedOption> option_table();
/// Throws InputError if there is none.
[[nodiscard]] EDGEMATCH_API const NamedOption& option_named(std::string_view name);

/// The options that someone gave, to be filled into the structs of any call.
struct EDGEMATCH_API OptionValues {
  [[nodiscard]] bool has(std::string_view name) const { return given.contains(&option_named(name)); }
  /// Sets the fields that this struct has. A `target` counts what the goal counts.
  void fill(AnyOptions options) const;
  template <class Options>
  [[nodiscard]] Options read(Options defaults = {}) const {
    fill(&defaults);
    return defaults;
  }

  std::map<const NamedOption*, OptionValue> given{};
};

}  // namespace edgematch
