#pragma once

#include <map>

#include "errors.hpp"

namespace edgematch::c {

/// The calls that take options, as bits.
enum Calls : unsigned {
  read_puzzle_call = 1U << 0U,
  read_board_call = 1U << 1U,
  solver_call = 1U << 2U,
  count_call = 1U << 3U,
  solve_call = 1U << 4U,
  complete_call = 1U << 5U,
  maximize_call = 1U << 6U,
  estimate_call = 1U << 7U,
};

template <class Function>
struct Callback {
  Function function = nullptr;
  void* user = nullptr;
};

std::filesystem::path path_from_utf8(std::string_view text);

}  // namespace edgematch::c

struct edgematch_options {
  edgematch::ReadOptions read;
  edgematch::BoardReadOptions read_board;
  edgematch::SolverOptions solver;
  /// It also holds what the other searches have in common with a count.
  edgematch::SearchOptions search;
  edgematch::CompletionOptions complete;
  edgematch::MaximizeOptions maximize;
  edgematch::EstimateOptions estimate;
  std::vector<edgematch::Square> region;
  std::vector<edgematch::PieceNumber> excluded;
  std::optional<int> target;
  std::optional<std::vector<std::int16_t>> from;
  edgematch::c::Callback<edgematch_progress_callback> on_progress;
  edgematch::c::Callback<edgematch_warning_callback> on_warning;
  edgematch::c::Callback<edgematch_refusal_callback> on_refusal;
  /// For each option that is set, the calls that take it.
  std::map<std::string, unsigned> given;
};
