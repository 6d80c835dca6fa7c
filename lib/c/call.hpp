#pragma once

#include <mutex>

#include "errors.hpp"

namespace edgematch::c {

template <class Function>
struct Callback {
  Function function = nullptr;
  void* user = nullptr;
};

}  // namespace edgematch::c

struct edgematch_options {
  edgematch::OptionValues values;
  std::optional<std::vector<std::int16_t>> from;
  std::vector<std::int16_t> starts;
  std::vector<double> weights;
  std::stop_token stop;
  edgematch::c::Callback<edgematch_progress_callback> on_progress;
  edgematch::c::Callback<edgematch_warning_callback> on_warning;
  edgematch::c::Callback<edgematch_refusal_callback> on_refusal;
  edgematch::c::Callback<edgematch_improvement_callback> on_kept;
};

namespace edgematch::c {

/// Held to request a caller's stop, and to drop a callback on one. In MinGW's standard library, a thread that
/// drops a `std::stop_callback` while another thread runs it can wait for ever.
inline std::mutex stop_request_mutex;

/// The options of one running call. It turns what the caller's callbacks return into a stop or an error.
class Call {
 public:
  Call(const edgematch_options* given, const char* name);
  ~Call();

  [[nodiscard]] const edgematch_options& options() const { return options_; }
  [[nodiscard]] Problem problem(const edgematch_puzzle* puzzle);
  /// Takes one option that the call's own struct does not have.
  std::optional<OptionValue> take(std::string_view name);
  /// The call's own struct, with the stop and the warnings. Read it last, since it throws InputError for an
  /// option that nothing has taken.
  template <class Options>
  Options read(Options own = {}) {
    take_all(&own);
    refuse_the_rest();
    if constexpr (requires { own.stop; }) own.stop = stop();
    if constexpr (requires { own.on_warning; }) own.on_warning = on_warning();
    return own;
  }
  /// Throws InputError for an option that nothing has taken.
  void refuse_the_rest() const;
  /// Takes the board to start from, if one is set.
  std::optional<Board> from(Size size);
  /// Takes the weights and the starts.
  Guidance guidance(Size size);
  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }

  /// Empty if the caller has no callback for warnings.
  std::function<void(const std::string&)> on_warning();
  void report(const Progress& progress, Score score = {});
  /// For work that has no counts, only a share that is done.
  void report_share(double share) {
    report({.share_done = share, .elapsed = std::chrono::steady_clock::now() - started_});
  }

  /// Calls a callback, and takes its EDGEMATCH_STOP as a request to stop.
  template <class Function, class... Arguments>
  void tell(const Callback<Function>& callback, Arguments... arguments) {
    if (callback.function && next_after(callback.function(callback.user, arguments...)) == Next::stop)
      stop_.request_stop();
  }

  /// Throws if a callback's answer is a failure.
  static Next next_after(int answer);

 private:
  void take_all(AnyOptions into);

  std::string name_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  /// What is taken is removed from here.
  edgematch_options options_;
  std::stop_source stop_;
  std::optional<std::stop_callback<std::function<void()>>> on_callers_stop_;
};

}  // namespace edgematch::c
