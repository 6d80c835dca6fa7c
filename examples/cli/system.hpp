#pragma once

// All that the program asks of the operating system. Only its two sources know POSIX or Windows.
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <thread>

namespace cli {

/// Call it first, before any library opens a file or starts a driver.
void prepare_process();

/// Every file name that the user gives must go through this. The program's text is UTF-8, and on Windows a
/// path that is made from a plain string may take it for another code page.
inline std::filesystem::path path_from(std::string_view name) {
  return std::u8string(name.begin(), name.end());
}

enum class Stream { input, output, error };

/// A name under which the stream's file, if it is one, can be compared with others. It may be empty.
std::filesystem::path path_of(Stream stream);
/// True if the file is the one that standard output goes to.
bool is_open_as_standard_output(const std::filesystem::path& file);
/// True for a name such as /dev/null, beside which no other file should be made.
bool is_device_name(const std::string& file);
bool is_terminal(Stream stream);
/// The width of the terminal that standard error goes to.
std::size_t terminal_columns();

/// Keeps Ctrl-C and SIGTERM from ending the process, in this thread and those that it starts later.
void block_stop_signals();
/// Returns when one of those signals arrives, or after `cancel_wait_for_stop_signal`. `own_token` is the
/// token of the calling thread.
void wait_for_stop_signal(const std::stop_token& own_token);
void cancel_wait_for_stop_signal(std::jthread& waiter);

/// Makes a new folder that only this user can open. Throws StorageError.
std::filesystem::path make_temporary_folder(const std::string& prefix);
/// Writes a file that no other user can read, not even while it is being written. On Windows it has the
/// rights of its folder.
void write_secret_file(const std::filesystem::path& file, std::string_view text);
std::uint64_t peak_memory_bytes();
/// For a bug report.
std::string system_name();

}  // namespace cli
