#pragma once

// Kernels are compiled at run time, for each device and size of problem. This puts their source together. It
// expands includes itself, since the files are embedded in the library and a driver could not find them.
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace edgematch::detail {

/// A kernel's compile-time settings. They are numbers, so no user's text can reach a kernel's source.
using Defines = std::map<std::string, std::size_t>;

/// The files of kernels/ as they were when the library was built, by their paths there. No two have the
/// same name, and kernels include each other by name alone.
const std::map<std::string_view, std::string_view>& embedded_kernels();

class KernelSources {
 public:
  /// Files in `folder`, or else in `$EDGEMATCH_KERNELS`, replace the embedded ones of the same name. The
  /// folder may be flat, or laid out as kernels/ is.
  explicit KernelSources(std::filesystem::path folder);

  /// The defines, then the file with its includes expanded.
  [[nodiscard]] std::string program(const std::string& file, const Defines& defines) const;

 private:
  [[nodiscard]] std::string text_of(const std::string& file) const;
  void expand(const std::string& file, int nesting, std::string& out) const;

  std::filesystem::path folder_;
};

}  // namespace edgematch::detail
