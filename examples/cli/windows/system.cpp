// Arguments and the environment arrive as UTF-8, because program.manifest asks for that.
#include "system.hpp"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <array>
#include <condition_variable>
#include <cstdlib>
#include <edgematch/edgematch.hpp>
#include <mutex>
#include <random>
#include <utility>

#ifdef __MINGW32__
// Windows leaves it to each program to expand *.ledger. MSVC links setargv.obj for that.
extern "C" {
int _dowildcard = -1;
}
#endif

namespace cli {
namespace {

using namespace edgematch;
namespace fs = std::filesystem;

HANDLE handle_of(Stream stream) {
  constexpr std::array names{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  return GetStdHandle(names.at(static_cast<std::size_t>(stream)));
}

struct StopSignal {
  std::mutex mutex;
  std::condition_variable changed;
  bool has_come = false;
};

/// It is never destroyed, since a signal may come while the process ends.
StopSignal& stop_signal() {
  static auto* const signal = new StopSignal;
  return *signal;
}

/// Windows calls this on a thread of its own.
BOOL WINAPI on_console_event(DWORD event) {
  {
    const std::lock_guard lock(stop_signal().mutex);
    stop_signal().has_come = true;
  }
  stop_signal().changed.notify_all();
  // When its window closes, the process ends as soon as this returns.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void prepare_process() {
  // In text mode, line ends would be changed, and a byte 26 would end the input.
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
  }
  for (const Stream stream : {Stream::output, Stream::error}) {
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != FALSE)
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  static const UINT usual_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(usual_code_page); });
}

fs::path path_of(Stream stream) {
  if (GetFileType(handle_of(stream)) != FILE_TYPE_DISK) return {};
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetFinalPathNameByHandleW(handle_of(stream), name.data(), UNICODE_STRING_MAX_CHARS, 0));
  // MinGW's std::filesystem does not know the long forms of a path.
  if (name.starts_with(LR"(\\?\UNC\)")) return name.erase(2, 6);
  return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

bool is_open_as_standard_output(const fs::path& file) {
  std::error_code missing;
  return fs::equivalent(file, path_of(Stream::output), missing);
}

bool is_device_name(const std::string& file) {
  return file.starts_with(R"(\\.\)") || _stricmp(file.c_str(), "NUL") == 0 ||
         _stricmp(file.c_str(), "CON") == 0;
}

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != FALSE &&
         (stream == Stream::input || (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0);
}

std::size_t terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  return GetConsoleScreenBufferInfo(handle_of(Stream::error), &screen) != FALSE && screen.dwSize.X > 1
             ? screen.dwSize.X
             : 80;
}

void block_stop_signals() { SetConsoleCtrlHandler(on_console_event, TRUE); }

void wait_for_stop_signal(const std::stop_token& own_token) {
  StopSignal& signal = stop_signal();
  std::unique_lock lock(signal.mutex);
  signal.changed.wait(lock,
                      [&] { return own_token.stop_requested() || std::exchange(signal.has_come, false); });
}

void cancel_wait_for_stop_signal(std::jthread& waiter) {
  const std::lock_guard lock(stop_signal().mutex);
  waiter.request_stop();
  stop_signal().changed.notify_all();
}

// The user's temporary folder is closed to others, and a new file or folder inherits its folder's rights.

fs::path make_temporary_folder(const std::string& prefix) {
  fs::path path = fs::temp_directory_path() / (prefix + std::to_string(std::random_device()()));
  std::error_code error;
  if (!fs::create_directory(path, error)) throw StorageError("cannot make the folder " + path.string());
  return path;
}

void write_secret_file(const fs::path& file, std::string_view text) { write_text_file(file, text); }

std::uint64_t peak_memory_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.PeakWorkingSetSize;
}

std::string system_name() { return "Windows"; }

}  // namespace cli
