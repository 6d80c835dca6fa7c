#include "file_safety.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "inputs.hpp"

namespace cli {
namespace {

using namespace edgematch;
namespace fs = std::filesystem;

struct NamedFile {
  std::string role;
  fs::path path;
};

/// Where a file that does not exist yet would be created.
fs::path destination(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links)
    path = path.parent_path() / fs::read_symlink(path, error);
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

/// Terminals, pipes and devices hold nothing that could be lost, so they are never the same file.
bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code error;
  if (fs::exists(one, error)) return fs::is_regular_file(one, error) && fs::equivalent(one, other, error);
  const fs::path place = destination(one);
  return !place.empty() && place == destination(other);
}

std::vector<NamedFile> inputs_of(const Arguments& arguments) {
  std::vector<NamedFile> inputs;
  const auto add = [&](const char* role, const std::string& file) {
    if (!file.empty()) inputs.push_back({role, file == "-" ? "/dev/stdin" : file});
  };
  add("the puzzle", arguments.puzzle);
  add("the board", arguments.board);
  add("--hints", arguments.hints_file);
  add("--strategy", arguments.strategy);
  add("--order", order_file(arguments));
  add("--units", units_file(arguments));
  for (const std::string& file : arguments.files) add("an input", file);
  if (const char* file = std::getenv("EDGEMATCH_TUNING")) add("the tuning file", file);
  std::error_code reported_by_the_solver;
  for (const auto& entry : fs::directory_iterator(arguments.kernel_folder, reported_by_the_solver)) {
    if (entry.path().extension() == ".cl") add("a kernel", entry.path());
  }
  return inputs;
}

void check_differs(const NamedFile& output, const std::vector<NamedFile>& others) {
  for (const NamedFile& other : others) {
    if (is_same_file(output.path, other.path)) {
      throw InputError(output.role + " is the same file as " + other.role + ", " + other.path.string() +
                       ": they need different files");
    }
  }
}

}  // namespace

void fill_closed_streams() {
  // Reading the input or printing the result still fails, as it should. Messages just vanish.
  for (const auto& [descriptor, access] :
       {std::pair{STDIN_FILENO, O_WRONLY}, {STDOUT_FILENO, O_RDONLY}, {STDERR_FILENO, O_WRONLY}}) {
    if (::fcntl(descriptor, F_GETFD) < 0) ::open("/dev/null", access);
  }
}

bool is_standard_output(const std::string& file) {
  if (file.empty() || file == "-") return true;
  struct stat named {};
  struct stat output {};
  return ::stat(file.c_str(), &named) == 0 && ::fstat(STDOUT_FILENO, &output) == 0 &&
         named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

void check_not_a_ledger(const std::string& file) {
  if (is_ledger(file))
    throw InputError(file + " is a ledger, and is never written over: choose another file");
}

void check_outputs(const Arguments& arguments) {
  std::vector<NamedFile> taken = inputs_of(arguments);
  if (!arguments.ledger.empty()) {
    check_differs({"--ledger", arguments.ledger}, taken);
    taken.push_back({"--ledger", arguments.ledger});
  }
  const auto check = [&](const NamedFile& output) {
    check_differs(output, taken);
    check_not_a_ledger(output.path);
  };
  // Standard error may be the very file to protect, so its refusal is not written there.
  auto* const messages = std::cerr.rdbuf(is_standard_output("/dev/stderr") ? nullptr : std::cout.rdbuf());
  check({"standard error", "/dev/stderr"});
  std::cerr.rdbuf(messages);
  check({"standard output", "/dev/stdout"});
  for (const NamedFile& output : {NamedFile{"--output", arguments.output},
                                  {"--plot", arguments.plot},
                                  {"the planted board", planted_file(arguments)}}) {
    if (is_standard_output(output.path)) continue;
    check(output);
    taken.push_back(output);
  }
}

}  // namespace cli
