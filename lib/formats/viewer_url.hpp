#pragma once

// The URLs of the community's board viewer, e2.bucas.name. They give each side of each square as a letter.
#include "formats/raw_puzzle.hpp"

namespace edgematch::detail {

/// What a viewer URL says. A square of four zeros is empty.
struct UrlBoard {
  std::optional<Size> size;
  std::vector<RawPiece> letters;
  /// The same under `motifs_order`.
  std::vector<RawPiece> renamed;
  /// From 1; empty if the URL has none.
  std::vector<int> piece_numbers;
};

/// False for a URL in a comment beside other data, where it only says where that data came from.
bool has_viewer_url(std::string_view text);
UrlBoard parse_viewer_url(std::string_view text);

/// The letter, from 0, that our URLs use for each colour. Colours keep their numbers if the viewer allows.
std::array<std::uint64_t, max_colours + 1> viewer_letters(const Puzzle& puzzle);

}  // namespace edgematch::detail
