#include "system.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <array>
#include <csignal>
#include <cstdlib>
#include <edgematch/edgematch.hpp>
#include <utility>

namespace cli {

using namespace edgematch;

static sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

void prepare_process() {
  // If a standard stream is closed, the next file that is opened would take its descriptor, and with it our
  // messages. With these in place, reading the input or printing the result still fails, and messages just
  // vanish.
  for (const auto& [descriptor, access] :
       {std::pair{STDIN_FILENO, O_WRONLY}, {STDOUT_FILENO, O_RDONLY}, {STDERR_FILENO, O_WRONLY}}) {
    if (::fcntl(descriptor, F_GETFD) < 0) ::open("/dev/null", access);
  }
  // A file size limit then fails the write, as a full disk does.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
}

std::filesystem::path path_of(Stream stream) {
  constexpr std::array paths{"/dev/stdin", "/dev/stdout", "/dev/stderr"};
  return paths.at(static_cast<std::size_t>(stream));
}

bool is_open_as_standard_output(const std::filesystem::path& file) {
  struct stat named {};
  struct stat output {};
  return ::stat(file.c_str(), &named) == 0 && ::fstat(STDOUT_FILENO, &output) == 0 &&
         named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

bool is_device_name(const std::string& file) { return file.starts_with("/dev/"); }

bool is_terminal(Stream stream) {
  constexpr std::array descriptors{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  return ::isatty(descriptors.at(static_cast<std::size_t>(stream))) != 0;
}

std::size_t terminal_columns() {
  winsize window{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1 ? window.ws_col : 80;
}

void block_stop_signals() {
  const sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void wait_for_stop_signal(const std::stop_token& /*own_token*/) {
  const sigset_t signals = stop_signals();
  int received = 0;
  sigwait(&signals, &received);
}

void cancel_wait_for_stop_signal(std::jthread& waiter) { pthread_kill(waiter.native_handle(), SIGINT); }

std::filesystem::path make_temporary_folder(const std::string& prefix) {
  std::string path = std::filesystem::temp_directory_path() / (prefix + "XXXXXX");
  if (::mkdtemp(path.data()) == nullptr) throw StorageError("cannot make the folder " + path);
  return path;
}

void write_secret_file(const std::filesystem::path& file, std::string_view text) {
  const mode_t usual = ::umask(077);
  write_text_file(file, text);
  ::umask(usual);
}

std::uint64_t peak_memory_bytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  constexpr std::uint64_t unit_bytes = 1;
#else
  constexpr std::uint64_t unit_bytes = 1024;
#endif
  return static_cast<std::uint64_t>(usage.ru_maxrss) * unit_bytes;
}

std::string system_name() {
  utsname system{};
  ::uname(&system);
  return std::string(system.sysname) + " " + system.release + " " + system.machine;
}

}  // namespace cli
