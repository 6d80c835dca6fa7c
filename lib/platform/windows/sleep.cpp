#include "platform/sleep.hpp"

#include "platform/windows/handle.hpp"

void edgematch::detail::sleep_briefly(std::chrono::duration<double> time) {
  constexpr DWORD high_resolution = 2;  // older headers lack CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
  const Handle timer(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
  // A negative time counts from now, in steps of 100 ns.
  LARGE_INTEGER due{};
  due.QuadPart = -static_cast<LONGLONG>(time.count() * 1e7);
  if (timer && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE) != FALSE) {
    WaitForSingleObject(timer.get(), INFINITE);
  } else {
    Sleep(1);
  }
}
