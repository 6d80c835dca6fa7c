#pragma once

#include "options.hpp"

namespace edgematch::c {

/// The options of one running call. It turns what the caller's callbacks return into a stop or an error.
class Call {
 public:
  /// Throws InputError for an option that this kind of call does not take.
  Call(const edgematch_options* given, Calls kind, const char* name);

  [[nodiscard]] const edgematch_options& options() const { return options_; }
  [[nodiscard]] Problem problem(const edgematch_puzzle* puzzle) const;
  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

  /// Empty if the caller has no callback for warnings.
  std::function<void(const std::string&)> on_warning();
  void report(const Progress& progress, Score score = {});

  /// Calls one whose EDGEMATCH_STOP works as a stop request does.
  template <class Function, class... Arguments>
  void tell(const Callback<Function>& callback, Arguments... arguments) {
    if (callback.function && next_after(callback.function(callback.user, arguments...)) == Next::stop)
      stop_.request_stop();
  }

  /// Throws if a callback's answer is a failure.
  static Next next_after(int answer);

 private:
  edgematch_options options_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> on_callers_stop_;
};

}  // namespace edgematch::c
