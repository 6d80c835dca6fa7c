#include <cstdlib>
#include <iostream>

#include "output.hpp"
#include "system.hpp"
#include "verbs/verbs.hpp"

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
    using namespace cli;
    CommandLine line;
    for (const auto add :
         {add_devices, add_count, add_solve, add_complete, add_estimate, add_maximize, add_starts, add_rank,
          add_campaign, add_merge, add_verify, add_render, add_convert, add_generate, add_bench, add_tune})
      add(line);
    const ExitStatus status = line.run(argc, argv);
    return std::cout.flush() ? status : fail("cannot write to standard output", cli::device_or_disk_failure);
  } catch (const edgematch::InputError& error) {
    return fail(error.what(), cli::bad_input);
  } catch (const std::exception& error) {
    return fail(cli::reason_of(error), cli::device_or_disk_failure);
  }
}

int main(int argc, char** argv) {
  cli::prepare_process();
  report_uncaught_lack_of_memory();
  return run(argc, argv);
}
