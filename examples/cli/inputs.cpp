#include "inputs.hpp"

#include <algorithm>
#include <sstream>

#include "system.hpp"

namespace cli {

using namespace edgematch;

bool is_viewer_url(const std::string& argument) { return argument.find("board_edges=") != std::string::npos; }

void for_each_line(const std::string& file, const std::function<void(const std::string&)>& parse) {
  std::istringstream lines(read_text_file(path_from(file)));
  lines.exceptions(std::ios::badbit);  // otherwise a lack of memory would look like the end
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    line.erase(std::min(line.find('#'), line.size()));
    std::erase(line, '"');
    try {
      if (line.find_first_not_of(" \t,;") != std::string::npos) parse(line);
    } catch (const InputError& error) {
      throw InputError(file + ":" + std::to_string(number) + ": " + error.what());
    }
  }
}

PuzzleFormat puzzle_format_for(const std::string& name, const std::string& output) {
  if (!name.empty()) return parse_puzzle_format(name);
  return output.ends_with(".csv") ? PuzzleFormat::csv : PuzzleFormat::json;
}

}  // namespace cli
