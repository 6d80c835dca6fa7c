#pragma once

// How the API's small types look in Python: numbers, names, pairs, and the notation that the library reads.
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "arrays.hpp"
#include "options/result_fields.hpp"

namespace edgematch::python {

/// A file's name need not be UTF-8, and messages and puzzle names may hold one.
inline py::object lenient_text(const std::string& text) {
  return py::bytes(text).attr("decode")("utf-8", "replace");
}

/// A pybind11 caster made of two functions. `Form::load` throws py::cast_error for an object of another kind.
template <class Form, class T = decltype(Form::load({}))>
struct FormCaster {
  PYBIND11_TYPE_CASTER(T, py::detail::const_name("object"));

  bool load(py::handle given, bool) try {
    value = Form::load(given);
    return true;
  } catch (const py::cast_error&) {
    return false;
  }

  static py::handle cast(const T& from, py::return_value_policy, py::handle) {
    return py::object(Form::dump(from)).release();
  }
};

inline bool is_text(py::handle given) { return py::isinstance<py::str>(given); }

template <class T>
struct WholeNumber {
  using Number = std::underlying_type_t<T>;

  static T load(py::handle given) {
    if (PyIndex_Check(given.ptr()) == 0) throw py::cast_error();
    py::detail::make_caster<Number> number;
    if (number.load(given, true)) return T{static_cast<Number>(number)};
    using Limits = std::numeric_limits<Number>;
    throw InputError(std::string(py::str(given)) + " is not from " + std::to_string(Limits::min()) + " to " +
                     std::to_string(Limits::max()));
  }
  static py::int_ dump(T from) { return static_cast<Number>(from); }
};

/// It may also be written as `2e9` or "4G".
template <class T, auto parse>
struct Amount : WholeNumber<T> {
  static T load(py::handle given) {
    return PyIndex_Check(given.ptr()) ? WholeNumber<T>::load(given) : parse(std::string(py::str(given)));
  }
};

template <class T, auto parse>
struct Notation {
  static T load(py::handle given) { return parse(given.cast<std::string>()); }
  static py::object dump(const auto& from) { return py::cast(to_string(from)); }
};

/// For an enum that the library has no names for.
template <class T, const auto& names>
struct Named {
  static T load(py::handle given) {
    const auto found = std::ranges::find(names, given.cast<std::string>());
    if (found == std::end(names)) throw py::cast_error();
    return static_cast<T>(found - std::begin(names));
  }
  static py::str dump(T from) { return names[static_cast<int>(from)]; }
};

inline const char* class_of(Size) { return "Size"; }
inline const char* class_of(Square) { return "Square"; }
inline const char* class_of(Placement) { return "Placement"; }
inline const char* class_of(const Hint&) { return "Hint"; }

/// Any pair, or its notation. It comes back as the package's named tuple.
template <class T, auto parse, class First, class Second>
struct Pair {
  static T load(py::handle given) {
    if (is_text(given)) return parse(given.cast<std::string>());
    const auto [first, second] = given.cast<std::pair<First, Second>>();
    return {first, second};
  }
  static py::object dump(const T& from) {
    const auto& [first, second] = from;
    return from_package(class_of(from))(first, second);
  }
};

struct PointOfQuota {
  static Strategy::QuotaPoint load(py::handle given) {
    const auto [depth, sides] = given.cast<std::pair<int, int>>();
    return {Depth{depth}, sides};
  }
  static py::object dump(Strategy::QuotaPoint from) {
    return py::make_tuple(static_cast<int>(from.depth), from.sides);
  }
};

/// A dictionary, or its notation.
struct RecipeParts {
  static Recipe load(py::handle given) {
    return is_text(given) ? parse_recipe(given.cast<std::string>())
                          : Recipe{given.cast<decltype(Recipe::parts)>()};
  }
  static py::object dump(const Recipe& from) { return py::cast(from.parts); }
};

struct RuleText {
  static Rule load(py::handle given) { return parse_rule(given.cast<std::string>()); }
  static py::str dump(const Rule& from) { return to_string(from); }
};

/// Of the shape (height, width, pieces, 4).
struct WeightArray {
  static Weights load(py::handle given) {
    const py::buffer_info view = py::buffer(from_package("_arrays").attr("weight_array")(given)).request();
    Weights weights;
    weights.size = {static_cast<int>(view.shape[1]), static_cast<int>(view.shape[0])};
    weights.nats.assign(static_cast<const double*>(view.ptr),
                        static_cast<const double*>(view.ptr) + view.size);
    return weights;
  }
  static py::object dump(const Weights& from) {
    return to_numpy(from.nats, "float64").attr("reshape")(from.size.height, from.size.width, -1, 4);
  }
};

struct BigNumber {
  static Count load(py::handle given) { return Count::parse(std::string(py::str(given))); }
  static py::int_ dump(const Count& from) { return py::str(from.to_string()); }
};

struct Duration {
  static Seconds load(py::handle given) {
    const bool is_timedelta = py::hasattr(given, "total_seconds");
    return Seconds{is_timedelta ? given.attr("total_seconds")().cast<double>() : given.cast<double>()};
  }
  static py::float_ dump(Seconds from) { return from.count(); }
};

struct Devices {
  static DeviceSelection load(py::handle given) {
    if (is_text(given)) return DeviceSelection::parse(given.cast<std::string>());
    DeviceSelection selection{DeviceSelection::Kind::listed};
    const auto indices = py::isinstance<py::sequence>(given) ? given.cast<std::vector<py::object>>()
                                                             : std::vector{given.cast<py::object>()};
    for (const py::object& index : indices)
      selection.indices.push_back(WholeNumber<DeviceIndex>::load(index));
    return selection;
  }
};

struct Units {
  static UnitList load(py::handle given) {
    const auto unit = WholeNumber<UnitNumber>::load;
    if (!py::isinstance<py::sequence>(given)) throw py::cast_error();
    if (is_text(given)) return py::len(given) == 0 ? UnitList{} : parse_units(given.cast<std::string>());
    // A range stays one run, however long it is.
    if (PyRange_Check(given.ptr()) && py::object(given.attr("step")) > py::int_(0) &&
        PyObject_IsTrue(given.ptr()) == 1)
      return {
          {unit(given.attr("start")), unit(given[py::int_(-1)]), given.attr("step").cast<std::uint64_t>()}};
    UnitList units;
    for (const py::handle one : given) units.push_back({unit(one), unit(one)});
    return units;
  }
  static py::str dump(const UnitList& from) { return to_string(from); }
};

}  // namespace edgematch::python

namespace pybind11::detail {

using namespace edgematch;
using namespace edgematch::detail;
using namespace edgematch::python;

// Each enum has a line of its own, since pybind11 3 has a partial specialisation for them all.
// clang-format off
template <> struct type_caster<Colour> : FormCaster<WholeNumber<Colour>> {};
template <> struct type_caster<PieceNumber> : FormCaster<WholeNumber<PieceNumber>> {};
template <> struct type_caster<Turns> : FormCaster<WholeNumber<Turns>> {};
template <> struct type_caster<Seed> : FormCaster<WholeNumber<Seed>> {};
template <> struct type_caster<Score> : FormCaster<WholeNumber<Score>> {};
template <> struct type_caster<Depth> : FormCaster<WholeNumber<Depth>> {};
template <> struct type_caster<Placed> : FormCaster<WholeNumber<Placed>> {};
template <> struct type_caster<UnitNumber> : FormCaster<WholeNumber<UnitNumber>> {};
template <> struct type_caster<DeviceIndex> : FormCaster<WholeNumber<DeviceIndex>> {};
template <> struct type_caster<SampleSize> : FormCaster<WholeNumber<SampleSize>> {};
template <> struct type_caster<Width> : FormCaster<Amount<Width, parse_width>> {};
template <> struct type_caster<MemorySize> : FormCaster<Amount<MemorySize, parse_memory_size>> {};
template <> struct type_caster<Search> : FormCaster<Notation<Search, parse_search>> {};
template <> struct type_caster<Goal> : FormCaster<Notation<Goal, parse_goal>> {};
template <> struct type_caster<Kernel> : FormCaster<Notation<Kernel, parse_kernel>> {};
template <> struct type_caster<Symmetry> : FormCaster<Notation<Symmetry, parse_symmetry>> {};
template <> struct type_caster<Match> : FormCaster<Notation<Match, parse_match>> {};
template <> struct type_caster<Merging> : FormCaster<Notation<Merging, parse_merging>> {};
template <> struct type_caster<Pruning> : FormCaster<Notation<Pruning, parse_pruning>> {};
template <> struct type_caster<PuzzleFormat> : FormCaster<Notation<PuzzleFormat, parse_puzzle_format>> {};
template <> struct type_caster<BoardFormat> : FormCaster<Notation<BoardFormat, parse_board_format>> {};
template <> struct type_caster<Columns> : FormCaster<Notation<Columns, parse_columns>> {};
template <> struct type_caster<Status> : FormCaster<Named<Status, status_names>> {};
template <> struct type_caster<MaximizeResult::Ending> : FormCaster<Named<MaximizeResult::Ending, ending_names>> {};
template <> struct type_caster<DeviceKind> : FormCaster<Named<DeviceKind, device_kind_names>> {};
template <> struct type_caster<Fault::Kind> : FormCaster<Named<Fault::Kind, fault_names>> {};
template <> struct type_caster<Shard> : FormCaster<Pair<Shard, parse_shard, std::uint32_t, std::uint32_t>> {};
template <> struct type_caster<Size> : FormCaster<Pair<Size, parse_size, int, int>> {};
template <> struct type_caster<Square> : FormCaster<Pair<Square, parse_square, int, int>> {};
template <> struct type_caster<Placement> : FormCaster<Pair<Placement, parse_placement, PieceNumber, Turns>> {};
template <> struct type_caster<Hint> : FormCaster<Pair<Hint, parse_hint, Square, Placement>> {};
template <> struct type_caster<Strategy::QuotaPoint> : FormCaster<PointOfQuota> {};
template <> struct type_caster<Recipe> : FormCaster<RecipeParts> {};
template <> struct type_caster<Rule> : FormCaster<RuleText> {};
template <> struct type_caster<Weights> : FormCaster<WeightArray> {};
template <> struct type_caster<Count> : FormCaster<BigNumber> {};
template <> struct type_caster<Seconds> : FormCaster<Duration> {};
template <> struct type_caster<DeviceSelection> : FormCaster<Devices> {};
template <> struct type_caster<UnitList> : FormCaster<Units> {};
// clang-format on

}  // namespace pybind11::detail
