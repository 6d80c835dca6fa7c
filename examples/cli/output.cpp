#include "output.hpp"

#include <atomic>
#include <iostream>
#include <system_error>

#include "file_safety.hpp"
#include "system.hpp"

namespace cli {

using namespace edgematch;

static std::atomic<bool> progress_is_visible = false;

static void print_message(const std::string& message) {
  ProgressLine::clear();
  std::cerr << "edgematch: " + message + "\n";
}

void Console::note(const std::string& message) const {
  if (!quiet) print_message(message);
}

void Console::warn(const std::string& message) { print_message("warning: " + message); }

bool Console::is_for_json(const std::string& file) const { return json && is_standard_output(file); }

void Console::deliver(const std::string& text, const std::string& file, Json object) const {
  if (is_for_json(file)) {
    object["text"] = text;
  } else {
    write_output(file, text);
    object["file"] = file;
  }
  if (json) print_json(object);
}

void Console::plot_to(const std::string& file, const std::string& svg, Json& object) const {
  if (is_for_json(file)) {
    object["plot"] = svg;
  } else {
    write_output(file, svg);
  }
}

const char* reason_of(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "out of host memory";
  const auto* failure = dynamic_cast<const std::system_error*>(&error);
  // This is how starting a thread fails.
  if (failure != nullptr && failure->code() == std::errc::resource_unavailable_try_again)
    return "out of host memory or threads";
  return error.what();
}

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void print_json(const Json& json) { std::cout << dumped(json) << '\n'; }

void write_output(const std::string& file, const std::string& text) {
  if (is_standard_output(file)) {
    std::cout << text;
  } else {
    // A ledger may have appeared there since the program started.
    check_not_a_ledger(path_from(file));
    write_text_file(path_from(file), text);
  }
}

void print_to_standard_error(const std::function<void()>& print) {
  const auto earlier_state = std::cout.flush().rdstate();
  auto* const out = std::cout.rdbuf(std::cerr.rdbuf());
  print();
  const auto state = std::cout.flush().rdstate();
  std::cout.rdbuf(out);
  std::cout.setstate(earlier_state | state);
}

ProgressLine::ProgressLine(const Console& console)
    : quiet_(console.quiet), on_terminal_(is_terminal(Stream::error)) {}

void ProgressLine::show(const std::string& text) {
  if (quiet_) return;
  if (on_terminal_) {
    // A line that wraps cannot be rewritten.
    std::cerr << "\r" + text.substr(0, terminal_columns() - 1) + "\x1B[K" << std::flush;
    progress_is_visible = true;
  } else if (Clock::now() - last_logged_ >= log_interval_) {
    print_message(text);
    last_logged_ = Clock::now();
    log_interval_ = std::min<Clock::duration>(2 * log_interval_, std::chrono::minutes(10));
  }
}

void ProgressLine::clear() {
  if (progress_is_visible.exchange(false)) std::cerr << "\r\x1B[K" << std::flush;
}

}  // namespace cli
