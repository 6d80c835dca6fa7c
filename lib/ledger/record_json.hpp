#pragma once

// What the records of all ledgers share.
#include <nlohmann/json.hpp>

#include "edgematch/count.hpp"
#include "edgematch/errors.hpp"
#include "edgematch/puzzle.hpp"
#include "formats/json_values.hpp"
#include "ledger/ledger_file.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

inline constexpr const char* score_header_type = "score-header";
inline constexpr const char* hunt_header_type = "hunt-header";

nlohmann::json count_json(const Count& count);
Count count_from(const nlohmann::json& in);

nlohmann::json names_of(const std::vector<Square>& squares);
std::vector<Square> squares_from(const nlohmann::json& names);

/// Without its name.
nlohmann::json recorded_puzzle(const Puzzle& puzzle);
Puzzle puzzle_from(const nlohmann::json& in);

/// Throws InputError for nesting that could overflow the stack.
nlohmann::json parsed(std::string_view text);
/// The header. Empty for a new ledger.
std::optional<nlohmann::json> first_record(LedgerFile& ledger);
bool has_type(const nlohmann::json& record, const char* type);

/// Gives the file and line to whatever goes wrong in decoding a record.
template <class Decode>
auto decoded(const LedgerFile& ledger, std::size_t line, Decode decode) {
  const auto refusal = [&](const char* reason) {
    return InputError(
        concat(path_text(ledger.path()), ": line ", line, " of the ledger cannot be used: ", reason));
  };
  try {
    return decode();
  } catch (const nlohmann::json::exception& error) {
    throw refusal(error.what());
  } catch (const InputError& error) {
    throw refusal(error.what());
  }
}

}  // namespace edgematch::detail
