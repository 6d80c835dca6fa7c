#include "arguments.hpp"

#include <algorithm>
#include <sstream>

#include "system.hpp"

namespace cli {

using namespace edgematch;

Solver Arguments::solver() const {
  Solver solver(values.read<SolverOptions>());
  solver.warn_of_hidden_gpu(warn);
  return solver;
}

bool is_choice(const NamedOption& option, const std::string& argument) {
  return option.form.ends_with("|FILE") &&
         ("|" + option.form).find("|" + argument + "|") != std::string::npos;
}

/// Empty if the argument is the value itself.
static std::string file_named_by(const NamedOption& option, const std::string& argument) {
  if (option.form.ends_with("@FILE")) return argument.starts_with('@') ? argument.substr(1) : "";
  return option.form.ends_with("FILE") && !is_choice(option, argument) ? argument : "";
}

void list_files(const NamedOption& option, const std::string& argument, NamedFiles& files) {
  if (option.name == "ledger") return files.keeps_ledger(argument);
  // A search only adds to its own ledger, so it may take its plan from there.
  if (option.name == "plan" && is_ledger(path_from(argument))) return;
  files.reads(("--" + option.flag).c_str(), file_named_by(option, argument));
  if (option.name != "kernels") return;
  std::error_code reported_by_the_solver;
  for (std::filesystem::recursive_directory_iterator entry(path_from(argument), reported_by_the_solver);
       entry != end(entry); entry.increment(reported_by_the_solver)) {
    if (entry.depth() > 0) entry.disable_recursion_pending();
    if (entry->path().extension() == ".cl" || entry->path().extension() == ".h")
      files.reads("a kernel", entry->path().string());
  }
}

/// A file's list, without comments and quotes. Each line is checked alone, so that a fault has its number.
static std::string list_in(const std::string& file, const NamedOption& option) {
  std::istringstream lines(read_text_file(path_from(file)));
  lines.exceptions(std::ios::badbit);  // otherwise a lack of memory would look like the end
  std::string list;
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    line.erase(std::min(line.find('#'), line.size()));
    std::erase(line, '"');
    try {
      if (line.find_first_not_of(" \t,;") == std::string::npos) continue;
      option.parse(line);
      list += line + ",";
    } catch (const InputError& error) {
      throw InputError(file + ":" + std::to_string(number) + ": " + error.what());
    }
  }
  if (list.empty()) throw InputError(file + ": it lists nothing");
  return list;
}

OptionValue read_value(const NamedOption& option, const std::string& argument) try {
  const std::string file = file_named_by(option, argument);
  if (file.empty() || std::holds_alternative<std::filesystem::path>(option.blank))
    return option.parse(argument);
  return option.parse(option.form == "FILE" ? read_text_file(path_from(file)) : list_in(file, option));
} catch (const InputError& error) {
  const std::string detail = option.form == "FILE"           ? " " + argument
                             : option.form.ends_with("FILE") ? " takes " + option.form
                                                             : "";
  throw InputError("--" + option.flag + detail + ": " + error.what());
}

bool is_viewer_url(const std::string& argument) { return argument.find("board_edges=") != std::string::npos; }

PuzzleFormat puzzle_format_for(const std::string& name, const std::string& output) {
  if (!name.empty()) return parse_puzzle_format(name);
  return output.ends_with(".csv") ? PuzzleFormat::csv : PuzzleFormat::json;
}

}  // namespace cli
