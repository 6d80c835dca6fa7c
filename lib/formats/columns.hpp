#pragma once

// The layouts of tables.
#include "edgematch/formats.hpp"
#include "formats/rows.hpp"

namespace edgematch::detail {

inline constexpr std::array side_columns{Column::up, Column::right, Column::down, Column::left};

/// The order of the sides in a format, in words that `parse_columns` reads.
std::string_view sides_of(PuzzleFormat format);

/// The place of a field, from 0.
std::optional<std::size_t> place_of(const Columns& columns, Column column);
bool has_all_sides(const Columns& columns);

/// A title as a layout: a word that names no column, or one named before, is a field to skip.
Columns columns_named_by(const Row& title);

}  // namespace edgematch::detail
