#pragma once

// JSON pieces such as {"id": 1, "top": 0, "right": 4, "bottom": 2, "left": 0}. They are the rows of a table
// with named columns, and its reader finds their rim.
#include <nlohmann/json.hpp>

#include "formats/raw_puzzle.hpp"

namespace edgematch::detail {

/// Adds the pieces and their rules to `raw`, which has what the file's other keys say. `lines` has one for
/// each piece.
void add_named_sides(const nlohmann::json& pieces, const std::vector<std::size_t>& lines, ReadOptions options,
                     RawPuzzle& raw);

/// A file's hints count pieces from 0. Throws InputError if one could as well mean a piece's id.
void expect_hints_by_place(const nlohmann::json& pieces, const RawPuzzle& raw);

}  // namespace edgematch::detail
