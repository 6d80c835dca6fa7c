#pragma once

// Reading what an option names.
#include <edgematch/edgematch.hpp>
#include <functional>

namespace cli {

/// True if an argument is a viewer URL, and not the name of a file.
bool is_viewer_url(const std::string& argument);

/// Parses each line of a file that is not blank or a comment, and names the line of a fault.
void for_each_line(const std::string& file, const std::function<void(const std::string&)>& parse);

/// The format that `--to` names, or else the one that suits the output's name.
edgematch::PuzzleFormat puzzle_format_for(const std::string& name, const std::string& output);

}  // namespace cli
