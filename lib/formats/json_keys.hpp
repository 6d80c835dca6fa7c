#pragma once

// Other programs put keys of their own in puzzle files, so unknown keys are allowed. But one that was meant
// as ours would change the count unnoticed, so those are told apart.
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace edgematch::detail {

/// The key of ours that `key` is, but for capitals and blanks around it.
std::optional<std::string> known_key(const std::string& key);

/// The key of ours that an unknown key of this puzzle seems to stand for, by its spelling and its value.
std::optional<std::string> intended_key(const nlohmann::json& puzzle, const std::string& key);

/// True if the value is, or holds, text such as `allow A2:A15=5-40` or `A2=5`.
bool has_a_rule(const nlohmann::json& value);

/// True for a piece's key such as `"fixed": true`.
bool fixes_a_piece(const std::string& key, const nlohmann::json& value);

}  // namespace edgematch::detail
