// What a search leaves to the program that hosts it. Drivers start once, so these need a process of their
// own.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include "support.hpp"

namespace test {
namespace {

void own_handler(int /*signal*/) {}

Count count_on(Solver& solver) {
  return solver.count(small_puzzle(), {.plan = {.order = Order::rows}}).nodes;
}

}  // namespace

TEST_CASE("the host's signal handlers stay in place throughout a search", "[process]") {
  constexpr std::array signals{SIGSEGV, SIGFPE, SIGBUS, SIGILL, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXFSZ};
  std::array<struct sigaction, signals.size()> usual{};
  struct sigaction own {};
  own.sa_handler = own_handler;
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &own, &usual[i]);
  const auto all_are_own = [&] {
    return std::ranges::all_of(signals, [](int number) {
      struct sigaction now {};
      return sigaction(number, nullptr, &now) == 0 && now.sa_handler == own_handler;
    });
  };

  [[maybe_unused]] std::atomic<bool> were_always_own = true;
  {
    const std::jthread watcher([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) were_always_own = were_always_own && all_are_own();
    });
    Solver solver(on_device());
    CHECK(count_on(solver) > 0);
  }
  CHECK(all_are_own());
#ifdef __linux__
  CHECK(were_always_own);
#endif
  for (std::size_t i = 0; i < signals.size(); ++i) CHECK(sigaction(signals[i], &usual[i], nullptr) == 0);
}

TEST_CASE("a forked child is told why it cannot search, and its parent goes on", "[process]") {
  const SolverOptions options = on_device();
  std::optional<Solver> solver(options);
  const Count nodes = count_on(*solver);
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    const bool was_told = error_of<DeviceError>([&] { return count_on(*solver); }) == Mentions{"forked"} &&
                          error_of<DeviceError>([&] { return Solver(options); }) == Mentions{"forked"};
    solver.reset();
    _exit(was_told ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  CHECK(count_on(*solver) == nodes);
}

}  // namespace test
