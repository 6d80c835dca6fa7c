#pragma once

// A program that links recorded_cards.cpp sees no real driver. Its OpenCL queries are answered from
// fixtures/cards.json, and nothing can be built or run.
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "opencl/traits.hpp"

namespace test {

using Card = nlohmann::json;

std::vector<std::string> recorded_card_names();
/// With some of its keys changed.
Card recorded_card(const std::string& name, const Card& changes = Card::object());

/// For each platform, the cards that it shows from now on.
void install_cards(std::vector<std::vector<Card>> platforms);

/// Installs the card alone, and opens it.
edgematch::detail::Traits traits_of_card(const std::string& name);

}  // namespace test
