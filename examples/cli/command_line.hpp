#pragma once

// How verbs declare their options. CLI11 does the parsing, but is slow to compile, so one source file alone
// sees it.
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "exit_status.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace cli {

/// Further rules for one of a verb's options.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option& required();
  /// The heading that it stands under in the help.
  Option& group(const std::string& heading);
  /// Adds a sentence to its help.
  Option& remark(const std::string& text);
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

  /// Begins a verb, to which later options belong. Returns its `Options`, which derive from Arguments, for
  /// them to fill.
  template <class Options>
  Options& verb(const char* name, ExitStatus (*action)(const Options&), const char* summary,
                const std::string& examples) {
    const auto options = std::make_shared<Options>();
    add_verb(
        name, [action, options] { return action(*options); }, summary, examples, *options);
    return *options;
  }
  /// Adds every option of the library's table that this struct has, but for those with the given names or
  /// groups. The help shows the defaults.
  template <class Options>
  void offer(const std::vector<std::string_view>& except = {}, Options defaults = {}) {
    offer_all(&defaults, except);
  }
  /// Adds one option of the library's table.
  Option offer(std::string_view name, const std::string& own_help = "");
  /// One that was added earlier, such as "--seed".
  Option option(const char* name);

  // The rest are for options that only the program has.
  // `form` shows what to type, such as FILE. A name with no dash is of a positional argument.
  Option text(const char* name, std::string& value, const std::string& form, const char* help);
  /// Names a file that the verb writes, so that no input or ledger is overwritten.
  Option output_file(const char* name, std::string& file, const char* form, const char* help);
  /// A named option may be repeated, and a positional one takes all the arguments that are left.
  Option texts(const char* name, std::vector<std::string>& values, const char* form, const char* help);
  Option flag(const char* name, bool& value, const char* help);
  /// A whole number from 1 to `most`.
  Option number(const char* name, std::optional<std::uint64_t>& value, std::uint64_t most, const char* help);

  /// `list` is called once the options are filled in, to name the files that the verb will read and write.
  void uses_files(std::function<void(NamedFiles&)> list);

  /// Parses the arguments, checks that no file is in danger, and runs the verb.
  ExitStatus run(int argc, char** argv);

 private:
  struct Verb {
    CLI::App* parser;
    std::function<ExitStatus()> action;
    edgematch::OptionValues* values;
    std::map<const edgematch::NamedOption*, CLI::Option*> offered{};
    std::vector<std::function<void(NamedFiles&)>> file_lists{};
  };

  void add_verb(const char* name, std::function<ExitStatus()> action, const char* summary,
                const std::string& examples, Arguments& arguments);
  void offer_all(edgematch::AnyOptions defaults, const std::vector<std::string_view>& except);

  std::unique_ptr<CLI::App> app_;
  std::vector<Verb> verbs_;
};

}  // namespace cli
