#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstring>

namespace cli {
namespace {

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

/// Shows what to type. Without quotes, an unset variable leaves no argument at all, and CLI11 would take the
/// next option as the value.
CLI::Option* with_form(CLI::Option* option, const std::string& form) {
  const auto not_an_option = [](const std::string& text) {
    return text.starts_with("--") || text == "-q" ? "has no value before " + text : "";
  };
  option->type_name(form);
  return option->get_positional() ? option : option->check(not_an_option);
}

/// The parts of a repeated option are one list.
std::string argument_of(const CLI::Option& option) {
  if (option.get_expected_min() == 0) return option.as<bool>() ? "1" : "0";
  return CLI::detail::join(option.results(), ",");
}

}  // namespace

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::group(const std::string& heading) {
  option_->group(heading);
  return *this;
}

Option& Option::remark(const std::string& text) {
  option_->description(option_->get_description() + ". " + text);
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
                           const std::string& examples, Arguments& arguments) {
  verbs_.push_back({app_->add_subcommand(name, summary), std::move(action), &arguments.values});
  verbs_.back().parser->footer("Examples:\n  edgematch " + examples);
  flag("--json", arguments.json, "Print one JSON object");
  flag("-q,--quiet", arguments.quiet, "No progress and no notes");
}

void CommandLine::offer_all(edgematch::AnyOptions defaults, const std::vector<std::string_view>& except) {
  const Verb& verb = verbs_.back();
  for (const edgematch::NamedOption& named : edgematch::option_table()) {
    const bool is_left_out =
        named.flag.empty() || named.not_for == verb.parser->get_name() ||
        std::ranges::count(except, named.name) + std::ranges::count(except, named.group) > 0;
    if (!is_left_out && !verb.offered.contains(&named) && named.field_in(defaults))
      offer(named.name, named.help_with_default(defaults));
  }
}

Option CommandLine::offer(std::string_view name, const std::string& own_help) {
  const edgematch::NamedOption& named = edgematch::option_named(name);
  const std::string& help = own_help.empty() ? named.help : own_help;
  Verb& verb = verbs_.back();
  CLI::Option*& option = verb.offered[&named];
  option = named.form.empty()
               ? verb.parser->add_flag("--" + named.flag, help)
               : with_form(verb.parser->add_option("--" + named.flag, CLI::callback_t{}, help), named.form);
  if (named.repeats) option->take_all();
  return Option(option->group(named.group));
}

Option CommandLine::option(const char* name) { return Option(verbs_.back().parser->get_option(name)); }

Option CommandLine::text(const char* name, std::string& value, const std::string& form, const char* help) {
  return Option(with_form(verbs_.back().parser->add_option(name, value, help), form));
}

Option CommandLine::output_file(const char* name, std::string& file, const char* form, const char* help) {
  uses_files([long_name = std::strstr(name, "--"), &file](NamedFiles& all) { all.writes(long_name, file); });
  return text(name, file, form, help);
}

Option CommandLine::texts(const char* name, std::vector<std::string>& values, const char* form,
                          const char* help) {
  CLI::Option* option = with_form(verbs_.back().parser->add_option(name, values, help), form);
  return Option(option->get_positional() ? option : option->allow_extra_args(false));
}

Option CommandLine::flag(const char* name, bool& value, const char* help) {
  return Option(verbs_.back().parser->add_flag(name, value, help));
}

Option CommandLine::number(const char* name, std::optional<std::uint64_t>& value, std::uint64_t most,
                           const char* help) {
  // CLI11 would wrap a negative number, and read one with a leading zero as octal.
  const auto convert = [name, &value, most](const std::string& text) {
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value.emplace());
    if (failure != std::errc{} || end != text.data() + text.size() || value < 1U || value > most)
      throw CLI::ValidationError(name, "must be a whole number from 1 to " + std::to_string(most));
  };
  return Option(with_form(verbs_.back().parser->add_option_function<std::string>(name, convert, help), "N"));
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
    for (const auto& [named, option] : verb.offered) {
      if (!option->empty()) list_files(*named, argument_of(*option), files);
    }
    files.check();
    for (const auto& [named, option] : verb.offered) {
      if (!option->empty()) verb.values->given.emplace(named, read_value(*named, argument_of(*option)));
    }
    return verb.action();
  }
  std::cerr << app_->help();
  return bad_input;
}

}  // namespace cli
