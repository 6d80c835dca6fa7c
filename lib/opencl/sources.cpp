#include "opencl/sources.hpp"

#include <algorithm>

#include "edgematch/errors.hpp"
#include "edgematch/formats.hpp"
#include "model/text.hpp"
#include "platform/environment.hpp"

namespace edgematch::detail {

KernelSources::KernelSources(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (folder_.empty()) folder_ = environment_path("EDGEMATCH_KERNELS");
  std::error_code unreadable;
  if (!folder_.empty() && !std::filesystem::is_directory(folder_, unreadable)) {
    throw InputError("the kernel folder " + path_text(folder_) + " does not exist");
  }
}

std::string KernelSources::text_of(const std::string& file) const {
  const auto built_in = std::ranges::find_if(
      embedded_kernels(), [&](const auto& entry) { return entry.first.ends_with("/" + file); });
  const bool is_built_in = built_in != embedded_kernels().end();
  std::error_code unreadable;
  for (const auto& own : {folder_ / file, folder_ / (is_built_in ? built_in->first : file)}) {
    if (!folder_.empty() && std::filesystem::exists(own, unreadable)) return read_text_file(own);
  }
  if (!is_built_in) throw InputError("there is no kernel file " + in_quotes(file));
  return std::string(built_in->second);
}

void KernelSources::expand(const std::string& file, int nesting, std::string& out) const {
  if (nesting > 16) throw InputError("kernel file " + in_quotes(file) + " includes itself");
  constexpr std::string_view directive = "#include \"";
  std::istringstream lines(text_of(file));
  lines.exceptions(std::ios::badbit);
  // With these marks, the compiler's log names the real files and lines.
  const auto mark = [&](int number) { out += concat("#line ", number, " \"", file, "\"\n"); };
  mark(1);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.starts_with(directive)) {
      expand(line.substr(directive.size(), line.rfind('"') - directive.size()), nesting + 1, out);
      mark(number + 1);
    } else {
      out += line + "\n";
    }
  }
}

std::string KernelSources::program(const std::string& file, const Defines& defines) const {
  std::string source;
  for (const auto& [name, value] : defines) source += concat("#define ", name, " ", value, "\n");
  expand(file, 0, source);
  return source;
}

}  // namespace edgematch::detail
