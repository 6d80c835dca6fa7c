#include "file_safety.hpp"

#include <cstdlib>
#include <edgematch/edgematch.hpp>
#include <iostream>

#include "system.hpp"

namespace cli {
namespace {

using namespace edgematch;
namespace fs = std::filesystem;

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
  if (one.empty() || other.empty()) return false;
  std::error_code error;
  if (fs::exists(one, error)) return fs::is_regular_file(one, error) && fs::equivalent(one, other, error);
  const fs::path place = destination(one);
  return !place.empty() && place == destination(other);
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

bool is_standard_output(const std::string& file) {
  return file.empty() || file == "-" || is_open_as_standard_output(path_from(file));
}

void check_not_a_ledger(const fs::path& file) {
  if (is_ledger(file))
    throw InputError(file.string() + " is a ledger, and is never written over: choose another file");
}

void NamedFiles::reads(const char* role, const std::string& file) {
  if (!file.empty()) inputs_.push_back({role, file == "-" ? path_of(Stream::input) : path_from(file)});
}

void NamedFiles::writes(const char* role, const std::string& file) {
  if (!is_standard_output(file)) outputs_.push_back({role, path_from(file)});
}

void NamedFiles::check() const {
  std::vector<NamedFile> taken = inputs_;
  const char* tuning_file = std::getenv("EDGEMATCH_TUNING");
  if (tuning_file != nullptr && *tuning_file != '\0')
    taken.push_back({"the tuning file", path_from(tuning_file)});
  if (!ledger_.empty()) {
    check_differs({"--ledger", path_from(ledger_)}, taken);
    taken.push_back({"--ledger", path_from(ledger_)});
  }
  const auto check_output = [&](const NamedFile& output) {
    check_differs(output, taken);
    check_not_a_ledger(output.path);
  };
  // Standard error may be the very file to protect, so its refusal is not written there.
  auto* const messages =
      std::cerr.rdbuf(is_open_as_standard_output(path_of(Stream::error)) ? nullptr : std::cout.rdbuf());
  check_output({"standard error", path_of(Stream::error)});
  std::cerr.rdbuf(messages);
  check_output({"standard output", path_of(Stream::output)});
  for (const NamedFile& output : outputs_) {
    check_output(output);
    taken.push_back(output);
  }
}

}  // namespace cli
