#pragma once

// Keeps what the program writes out of the files that the user needs.
#include "arguments.hpp"

namespace cli {

/// Call it first. If a standard stream is closed, the next file that a library or a driver opens would take
/// its descriptor, and with it our messages.
void fill_closed_streams();

/// True for no name, for `-`, and for any other name of standard output.
bool is_standard_output(const std::string& file);

/// Throws InputError if the file is a ledger.
void check_not_a_ledger(const std::string& file);

/// Throws InputError if an output or a standard stream is a ledger, or is the same file as an input or
/// another output, under whatever name.
void check_outputs(const Arguments& arguments);

}  // namespace cli
