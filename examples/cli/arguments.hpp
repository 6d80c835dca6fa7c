#pragma once

// What a verb was given. Most options come from the library's table, and are read as the library's structs.
#include "file_safety.hpp"
#include "output.hpp"

namespace cli {

struct Arguments : Console {
  /// Also notes a GPU that OpenCL does not show.
  [[nodiscard]] edgematch::Solver solver() const;

  edgematch::OptionValues values;
};

/// True for one of the words that the option's form lists, which then names no file.
bool is_choice(const edgematch::NamedOption& option, const std::string& argument);

/// Names the files that an option's argument stands for.
void list_files(const edgematch::NamedOption& option, const std::string& argument, NamedFiles& files);

/// The value of an argument, or of the file that the argument names.
edgematch::OptionValue read_value(const edgematch::NamedOption& option, const std::string& argument);

/// True if an argument is a viewer URL, and not the name of a file.
bool is_viewer_url(const std::string& argument);

/// The format that `--to` names, or else the one that suits the output's name.
edgematch::PuzzleFormat puzzle_format_for(const std::string& name, const std::string& output);

}  // namespace cli
