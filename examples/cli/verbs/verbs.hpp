#pragma once

// Each verb has a file in this folder, with its options, what it does, and one of these functions.
#include "command_line.hpp"

namespace cli {

void add_devices(CommandLine& line);
void add_count(CommandLine& line);
void add_solve(CommandLine& line);
void add_complete(CommandLine& line);
void add_estimate(CommandLine& line);
void add_maximize(CommandLine& line);
void add_starts(CommandLine& line);
void add_rank(CommandLine& line);
void add_campaign(CommandLine& line);
void add_merge(CommandLine& line);
void add_verify(CommandLine& line);
void add_render(CommandLine& line);
void add_convert(CommandLine& line);
void add_generate(CommandLine& line);
void add_bench(CommandLine& line);
void add_tune(CommandLine& line);

}  // namespace cli
