#pragma once

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// Throws InputError if a rule names a square or a piece that the puzzle does not have.
void check_rules(const Puzzle& puzzle);

/// In one order and spelling, so that equal rules compare equal.
std::vector<Rule> sorted_rules(std::vector<Rule> rules);

/// Whether a square that the rule names may hold this piece.
bool keeps_rule(const Rule& rule, Placement placement, const Piece& shown);

/// For messages: a long rule is cut short.
std::string rule_name(const Puzzle& puzzle, const Rule& rule);

}  // namespace edgematch::detail
