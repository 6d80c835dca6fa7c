#include <charconv>

#include "call.hpp"

using namespace edgematch;
using namespace edgematch::c;

struct edgematch_stop {
  std::stop_source source;
};

static void set_named(OptionValues& values, const std::string& name, std::string_view text) {
  const NamedOption& option = option_named(name);
  try {
    if (text.empty()) throw InputError("its value is empty");
    values.given.insert_or_assign(&option, option.parse(text));
  } catch (const InputError& error) {
    throw InputError("the option '" + name + "': " + error.what());
  }
}

template <class Change>
static edgematch_code change(edgematch_options* options, edgematch_error** error, Change body) {
  return attempt(error, [&] { body(*required(options, "options")); });
}

edgematch_stop* edgematch_stop_new(edgematch_error** error) {
  return create(error, [] { return edgematch_stop{}; });
}

void edgematch_stop_request(const edgematch_stop* stop) {
  const std::lock_guard lock(stop_request_mutex);
  if (stop != nullptr) std::stop_source(stop->source).request_stop();
}

void edgematch_stop_free(edgematch_stop* stop) { delete stop; }

edgematch_options* edgematch_options_new(edgematch_error** error) {
  return create(error, [] { return edgematch_options{}; });
}

void edgematch_options_free(edgematch_options* options) { delete options; }

edgematch_code edgematch_options_set(edgematch_options* options, const char* name, const char* value,
                                     edgematch_error** error) {
  return change(options, error,
                [&](auto& all) { set_named(all.values, required(name, "name"), required(value, "value")); });
}

edgematch_code edgematch_options_set_number(edgematch_options* options, const char* name, double value,
                                            edgematch_error** error) {
  // With no exponent, 1e6 reads as a whole number. No double then takes more than 330 characters.
  std::array<char, 400> text{};
  std::to_chars(text.data(), &text.back(), value, std::chars_format::fixed);
  return edgematch_options_set(options, name, text.data(), error);
}

edgematch_code edgematch_options_set_excluded(edgematch_options* options, const int16_t* pieces,
                                              size_t length, edgematch_error** error) {
  return change(options, error, [&](auto& all) {
    std::vector<PieceNumber> numbers;
    for (const std::int16_t piece : array_at(pieces, length, "pieces")) {
      if (piece < 1) throw InputError("there is no piece " + std::to_string(piece) + ": pieces count from 1");
      numbers.push_back(static_cast<PieceNumber>(piece));
    }
    all.values.given[&option_named("excluded")] = std::move(numbers);
  });
}

edgematch_code edgematch_options_set_from(edgematch_options* options, const int16_t* board, size_t length,
                                          edgematch_error** error) {
  return change(options, error, [&](auto& all) {
    const auto array = array_at(board, length, "board");
    all.from.emplace(array.begin(), array.end());
  });
}

edgematch_code edgematch_options_set_starts(edgematch_options* options, const int16_t* boards, size_t length,
                                            edgematch_error** error) {
  return change(options, error, [&](auto& all) {
    // The search would take none as the empty board.
    if (length == 0) throw InputError("there are no starts");
    all.starts.assign(required(boards, "boards"), boards + length);
  });
}

edgematch_code edgematch_options_set_weights(edgematch_options* options, const double* weights, size_t length,
                                             edgematch_error** error) {
  return change(options, error, [&](auto& all) {
    const auto array = array_at(weights, length, "weights");
    all.weights.assign(array.begin(), array.end());
  });
}

edgematch_code edgematch_options_on_kept(edgematch_options* options, edgematch_improvement_callback callback,
                                         void* user, edgematch_error** error) {
  return change(options, error, [&](auto& all) { all.on_kept = {callback, user}; });
}

edgematch_code edgematch_options_set_stop(edgematch_options* options, const edgematch_stop* stop,
                                          edgematch_error** error) {
  return change(options, error,
                [&](auto& all) { all.stop = stop ? stop->source.get_token() : std::stop_token{}; });
}

edgematch_code edgematch_options_on_progress(edgematch_options* options, edgematch_progress_callback callback,
                                             void* user, edgematch_error** error) {
  return change(options, error, [&](auto& all) { all.on_progress = {callback, user}; });
}

edgematch_code edgematch_options_on_warning(edgematch_options* options, edgematch_warning_callback callback,
                                            void* user, edgematch_error** error) {
  return change(options, error, [&](auto& all) { all.on_warning = {callback, user}; });
}

edgematch_code edgematch_options_on_refusal(edgematch_options* options, edgematch_refusal_callback callback,
                                            void* user, edgematch_error** error) {
  return change(options, error, [&](auto& all) { all.on_refusal = {callback, user}; });
}
