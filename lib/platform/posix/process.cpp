#include "platform/process.hpp"

#include <unistd.h>
#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include <array>
#include <csignal>
#include <cstddef>
#include <future>

namespace edgematch::detail {
namespace {

/// Puts back the handlers that there were when it was made.
class SavedHandlers {
 public:
  SavedHandlers() {
    for (int number = 1; number < end; ++number) ::sigaction(number, nullptr, &actions_[number]);
  }
  SavedHandlers(const SavedHandlers&) = delete;
  SavedHandlers& operator=(const SavedHandlers&) = delete;
  ~SavedHandlers() {
    for (int number = 1; number < end; ++number) ::sigaction(number, &actions_[number], nullptr);
  }

 private:
  /// The real-time signals start here.
  static constexpr int end = 32;
  std::array<struct sigaction, end> actions_{};
};

/// From now on, `sigaction` fails if this thread gives it a new handler. Putting handlers back is not enough
/// for Java, whose threads raise SIGSEGV all the time, and so would meet the wrong one meanwhile.
void forbid_new_handlers_on_this_thread() {
#ifdef __linux__
  constexpr unsigned load = BPF_LD | BPF_W | BPF_ABS;
  constexpr unsigned skip_by_equality = BPF_JMP | BPF_JEQ | BPF_K;
  constexpr unsigned new_action = offsetof(seccomp_data, args[1]);
  // A jump gives the steps to skip if equal, and then if not. The pointer is read in two halves.
  std::array<sock_filter, 8> steps{
      {BPF_STMT(load, offsetof(seccomp_data, nr)), BPF_JUMP(skip_by_equality, SYS_rt_sigaction, 0, 4),
       BPF_STMT(load, new_action), BPF_JUMP(skip_by_equality, 0, 0, 3), BPF_STMT(load, new_action + 4),
       BPF_JUMP(skip_by_equality, 0, 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
       BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | EPERM)}};
  const sock_fprog filter{steps.size(), steps.data()};
  ::prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
  // Without this flag, kernels before 5.16 slow the thread down, by limiting its speculation.
  ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter);
#endif
}

}  // namespace

std::int64_t process_id() { return ::getpid(); }

void run_restoring_signal_handlers(const std::function<void()>& work) {
  const SavedHandlers saved;
  work();
}

void run_keeping_signal_handlers(const std::function<void()>& work) {
  // The ban cannot be lifted, so it gets a thread that ends with the work.
  std::async(std::launch::async, [&] {
    forbid_new_handlers_on_this_thread();
    run_restoring_signal_handlers(work);
  }).get();
}

}  // namespace edgematch::detail
