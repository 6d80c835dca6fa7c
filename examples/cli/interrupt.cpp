#include "interrupt.hpp"

#include <pthread.h>

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

namespace cli {

Interrupt::Interrupt(std::function<ExitStatus()> last_words) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  listener_ =
      std::jthread([this, signals, last_words = std::move(last_words)](const std::stop_token& leaving) {
        const pthread_t self = pthread_self();
        const std::stop_callback wake(leaving, [self] { pthread_kill(self, SIGINT); });
        int received = 0;
        sigwait(&signals, &received);
        source_.request_stop();

        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, leaving, std::chrono::milliseconds(1600),
                                               [] { return false; });
        if (leaving.stop_requested()) return;
        std::_Exit(last_words());
      });
}

}  // namespace cli
