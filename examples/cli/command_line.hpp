#pragma once

// How verbs declare their options. CLI11 does the parsing, but is slow to compile, so one source file alone
// sees it.
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "exit_status.hpp"
#include "file_safety.hpp"
#include "output.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace cli {

/// Further rules for an option that was just added.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option& required();
  Option& one_of(const std::vector<std::string>& words);
  Option& between(int least, int most);
  Option& between(double least, double most);
  /// These two name an option that was added earlier.
  Option& needs(const char* other);
  Option& excludes(const char* other);

 private:
  CLI::Option* option_;
};

class CommandLine {
 public:
  CommandLine();
  ~CommandLine();

  /// Begins a verb, to which later options belong. Returns its `Options`, which derive from Console, for them
  /// to fill.
  template <class Options>
  Options& verb(const char* name, ExitStatus (*action)(const Options&), const char* summary,
                const std::string& examples) {
    const auto options = std::make_shared<Options>();
    add_verb(
        name, [action, options] { return action(*options); }, summary, examples, *options);
    return *options;
  }
  /// The heading in the help under which later options stand.
  void group(const char* heading) { group_ = heading; }

  // `form` shows what to type, such as FILE. A name with no dash is of a positional argument.
  Option text(const char* name, std::string& value, const std::string& form, const char* help);
  /// A named option may be repeated, and a positional one takes all the arguments that are left.
  Option texts(const char* name, std::vector<std::string>& values, const char* form, const char* help);
  Option real(const char* name, std::optional<double>& value, const char* form, const char* help);
  Option flag(const char* name, bool& value, const char* help);
  /// A whole number of 0 or more.
  template <class Number>
  Option number(const char* name, std::optional<Number>& value, const char* help) {
    const auto store = [&value](std::uint64_t typed) { value = static_cast<Number>(typed); };
    return add_number(name, store, std::numeric_limits<Number>::max(), help);
  }

  /// `list` is called once the options are filled in, to name the files that the verb will read and write.
  void uses_files(std::function<void(NamedFiles&)> list);

  /// Parses the arguments, checks that no file is in danger, and runs the verb.
  ExitStatus run(int argc, char** argv);

 private:
  struct Verb {
    CLI::App* parser;
    std::function<ExitStatus()> action;
    std::vector<std::function<void(NamedFiles&)>> file_lists;
  };

  void add_verb(const char* name, std::function<ExitStatus()> action, const char* summary,
                const std::string& examples, Console& console);
  Option add_number(const char* name, const std::function<void(std::uint64_t)>& store, std::uint64_t most,
                    const char* help);
  /// Gives an option with a value its place in the help, and the check that all such options share.
  CLI::Option* with_form(CLI::Option* option, const std::string& form) const;

  std::unique_ptr<CLI::App> app_;
  std::vector<Verb> verbs_;
  std::string group_;
};

}  // namespace cli
