#include "command_line.hpp"

#include <CLI/CLI.hpp>

namespace cli {
namespace {

/// CLI11 would wrap a negative number into an unsigned one.
CLI::Validator whole_number() {
  return {[](const std::string& text) {
            const bool digits = !text.empty() && text.size() < 20 &&
                                text.find_first_not_of("0123456789") == std::string::npos;
            return digits && (text == "0" || text[0] != '0')
                       ? ""
                       : "must be a whole number of 0 or more, with no leading zero";
          },
          ""};
}

/// An unset shell variable leaves an empty argument, or `--option=`. CLI11 would take the first for no
/// option, and give the second the next argument as its value.
void refuse_empty_values(const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word.starts_with("--") && word.find('=') == word.size() - 1)
      throw edgematch::InputError(word.substr(0, word.size() - 1) + " has an empty value");
    if (word.empty())
      throw edgematch::InputError(i == 0 ? "the verb is empty"
                                         : "the argument after " + words[i - 1] + " is empty");
  }
}

/// Without quotes, an unset variable leaves no argument at all, and CLI11 takes the next option as the value.
CLI::Validator not_an_option() {
  return {[](const std::string& text) {
            return text.starts_with("--") || text == "-q" ? "has no value before " + text : "";
          },
          ""};
}

}  // namespace

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::one_of(const std::vector<std::string>& words) {
  option_->check(CLI::IsMember(words).description(""));
  return *this;
}

Option& Option::between(int least, int most) {
  option_->check(CLI::Range(least, most).description(""));
  return *this;
}

Option& Option::between(double least, double most) {
  option_->check(CLI::Range(least, most).description(""));
  return *this;
}

Option& Option::needs(const char* other) {
  option_->needs(other);
  return *this;
}

Option& Option::excludes(const char* other) {
  option_->excludes(other);
  return *this;
}

CommandLine::CommandLine()
    : app_(std::make_unique<CLI::App>(
          "Searches edge-matching puzzles of the Eternity II family on OpenCL devices.", "edgematch")) {
  app_->set_version_flag("--version", "edgematch " + std::string(edgematch::version()));
  app_->require_subcommand(0, 1);
  // Otherwise, on Windows, a path that starts with / would be taken for an option.
  app_->allow_windows_style_options(false);
  app_->footer(
      "Examples:\n"
      "  edgematch generate --size 6x6 -o six.json\n"
      "  edgematch solve six.json\n"
      "  edgematch count six.json --order rows --json\n"
      "  edgematch count --help\n\n"
      "Exit status: 0 finished; 1 verify or merge found a fault or a gap; 2 bad input or usage;\n"
      "3 stopped early by a signal or time limit (maximize ends with 0); 4 device, disk or memory "
      "failure.");
}

CommandLine::~CommandLine() = default;

void CommandLine::add_verb(const char* name, std::function<ExitStatus()> action, const char* summary,
                           const std::string& examples, Console& console) {
  verbs_.push_back({app_->add_subcommand(name, summary), std::move(action), {}});
  verbs_.back().parser->footer("Examples:\n  edgematch " + examples);
  group("Options");
  flag("--json", console.json, "Print one JSON object");
  flag("-q,--quiet", console.quiet, "No progress and no notes");
}

CLI::Option* CommandLine::with_form(CLI::Option* option, const std::string& form) const {
  option->type_name(form)->group(group_);
  return option->get_positional() ? option : option->check(not_an_option());
}

Option CommandLine::text(const char* name, std::string& value, const std::string& form, const char* help) {
  return Option(with_form(verbs_.back().parser->add_option(name, value, help), form));
}

Option CommandLine::texts(const char* name, std::vector<std::string>& values, const char* form,
                          const char* help) {
  CLI::Option* option = with_form(verbs_.back().parser->add_option(name, values, help), form);
  return Option(option->get_positional() ? option : option->allow_extra_args(false));
}

Option CommandLine::real(const char* name, std::optional<double>& value, const char* form, const char* help) {
  return Option(with_form(verbs_.back().parser->add_option(name, value, help), form));
}

Option CommandLine::flag(const char* name, bool& value, const char* help) {
  return Option(verbs_.back().parser->add_flag(name, value, help)->group(group_));
}

Option CommandLine::add_number(const char* name, const std::function<void(std::uint64_t)>& store,
                               std::uint64_t most, const char* help) {
  // This runs only on text that has passed `whole_number`.
  const CLI::callback_t convert = [store, most](const CLI::results_t& words) {
    const std::uint64_t typed = std::stoull(words.front());
    if (typed <= most) store(typed);
    return typed <= most;
  };
  return Option(with_form(verbs_.back().parser->add_option(name, convert, help), "N")->check(whole_number()));
}

void CommandLine::uses_files(std::function<void(NamedFiles&)> list) {
  verbs_.back().file_lists.push_back(std::move(list));
}

ExitStatus CommandLine::run(int argc, char** argv) {
  refuse_empty_values({argv + std::min(argc, 1), argv + argc});
  try {
    app_->parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app_->exit(error) == 0 ? finished : bad_input;
  }
  for (const Verb& verb : verbs_) {
    if (!verb.parser->parsed()) continue;
    NamedFiles files;
    for (const auto& list : verb.file_lists) list(files);
    files.check();
    return verb.action();
  }
  std::cerr << app_->help();
  return bad_input;
}

}  // namespace cli
