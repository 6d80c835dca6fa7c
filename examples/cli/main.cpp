#include <csignal>
#include <cstdlib>
#include <iostream>

#include "arguments.hpp"

static cli::ExitStatus fail(const char* message, cli::ExitStatus status) {
  std::cerr << "edgematch: " << message << '\n';
  return status;
}

static cli::ExitStatus run(int argc, char** argv) {
  try {
    const auto parsed = cli::parse_arguments(argc, argv);
    if (const auto* status = std::get_if<cli::ExitStatus>(&parsed)) return *status;
    const auto& arguments = std::get<cli::Arguments>(parsed);
    const cli::ExitStatus status = arguments.verb(arguments);
    return std::cout.flush() ? status : fail("cannot write to standard output", cli::device_or_disk_failure);
  } catch (const edgematch::InputError& error) {
    return fail(error.what(), cli::bad_input);
  } catch (const std::exception& error) {
    return fail(error.what(), cli::device_or_disk_failure);
  }
}

int main(int argc, char** argv) {
  // A file size limit then fails the write, as a full disk does.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // Otherwise pocl hides divisions by zero in the whole process.
  ::setenv("POCL_SIGFPE_HANDLER", "0", 0);
  return run(argc, argv);
}
