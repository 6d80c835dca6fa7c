#include <csignal>
#include <cstdlib>
#include <iostream>

#include "arguments.hpp"
#include "file_safety.hpp"
#include "output.hpp"

static cli::ExitStatus fail(const char* message, cli::ExitStatus status) {
  std::cerr << "edgematch: " << message << '\n';
  return status;
}

/// Destructors and drivers' threads allocate too, and there a lack of memory cannot be caught.
static void report_uncaught_lack_of_memory() {
  static const std::terminate_handler usual = std::set_terminate([] {
    try {
      if (const auto thrown = std::current_exception()) std::rethrow_exception(thrown);
    } catch (const std::bad_alloc& error) {
      std::_Exit(fail(cli::reason_of(error), cli::device_or_disk_failure));
    } catch (...) {
      // The usual handler describes it.
    }
    usual();
  });
}

static cli::ExitStatus run(int argc, char** argv) {
  try {
    const auto parsed = cli::parse_arguments(argc, argv);
    if (const auto* status = std::get_if<cli::ExitStatus>(&parsed)) return *status;
    const auto& arguments = std::get<cli::Arguments>(parsed);
    cli::check_outputs(arguments);
    const cli::ExitStatus status = arguments.verb(arguments);
    return std::cout.flush() ? status : fail("cannot write to standard output", cli::device_or_disk_failure);
  } catch (const edgematch::InputError& error) {
    return fail(error.what(), cli::bad_input);
  } catch (const std::exception& error) {
    return fail(cli::reason_of(error), cli::device_or_disk_failure);
  }
}

int main(int argc, char** argv) {
  cli::fill_closed_streams();
  report_uncaught_lack_of_memory();
  // A file size limit then fails the write, as a full disk does.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // Otherwise pocl hides divisions by zero in the whole process.
  ::setenv("POCL_SIGFPE_HANDLER", "0", 0);
  return run(argc, argv);
}
