#pragma once

// Keeps what the program writes out of the files that the user needs.
#include <filesystem>
#include <string>
#include <vector>

namespace cli {

struct NamedFile {
  /// What messages call it, such as "--hints".
  std::string role;
  std::filesystem::path path;
};

/// The files of one run of a verb. An empty name is no file, and `-` is a standard stream.
class NamedFiles {
 public:
  void reads(const char* role, const std::string& file);
  void writes(const char* role, const std::string& file);
  /// The ledger is the one file that may be both read and written.
  void keeps_ledger(const std::string& file) { ledger_ = file; }

  /// Throws InputError if an output or a standard stream is a ledger, or is the same file as an input or
  /// another output, under whatever name.
  void check() const;

 private:
  std::vector<NamedFile> inputs_;
  std::vector<NamedFile> outputs_;
  std::string ledger_;
};

/// True for no name, for `-`, and for any other name of standard output.
bool is_standard_output(const std::string& file);

/// Throws InputError if the file is a ledger.
void check_not_a_ledger(const std::filesystem::path& file);

}  // namespace cli
