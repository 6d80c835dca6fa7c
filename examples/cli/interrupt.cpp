#include "interrupt.hpp"

#include <pthread.h>

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <mutex>

#include "output.hpp"

namespace cli {

Interrupt::Interrupt(std::function<ExitStatus()> last_words, std::chrono::milliseconds wait) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  listener_ =
      std::jthread([this, signals, wait, last_words = std::move(last_words)](const std::stop_token& leaving) {
        const pthread_t self = pthread_self();
        const std::stop_callback wake(leaving, [self] { pthread_kill(self, SIGINT); });
        int received = 0;
        sigwait(&signals, &received);
        source_.request_stop();

        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, leaving, wait, [] { return false; });
        if (leaving.stop_requested()) return;
        try {
          std::_Exit(last_words());
        } catch (const std::exception& error) {
          std::cerr << "edgematch: " << reason_of(error) << '\n';
          std::_Exit(device_or_disk_failure);
        }
      });
}

}  // namespace cli
