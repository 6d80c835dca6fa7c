#include "output.hpp"

#include <iostream>
#include <system_error>

#include "file_safety.hpp"
#include "system.hpp"

namespace cli {

using namespace edgematch;

void Console::note(const std::string& message) const {
  if (!quiet) std::cerr << "edgematch: " << message << '\n';
}

void Console::warn(const std::string& message) { std::cerr << "edgematch: warning: " << message << '\n'; }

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

ProgressLine::ProgressLine(const Console& console) : enabled_(!console.quiet && is_terminal(Stream::error)) {}

void ProgressLine::show(const std::string& text) {
  if (!enabled_) return;
  // A line that wraps cannot be rewritten.
  std::cerr << "\r" + text.substr(0, terminal_columns() - 1) + "\x1B[K" << std::flush;
  visible_ = true;
}

void ProgressLine::clear() {
  if (visible_) std::cerr << "\r\x1B[K" << std::flush;
  visible_ = false;
}

void ProgressLine::warn(const std::string& message) {
  clear();
  Console::warn(message);
}

}  // namespace cli
