#pragma once

// Turns a line of the table into a NamedOption, and has the parsers of plain values.
#include <algorithm>
#include <charconv>

#include "edgematch/errors.hpp"
#include "edgematch/option_table.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

/// `Number` may also be an enum that stands for one. No option takes a negative whole number.
template <class Number>
Number parse_number(std::string_view text) {
  if constexpr (std::is_enum_v<Number>) {
    return Number{parse_number<std::underlying_type_t<Number>>(text)};
  } else {
    constexpr bool is_whole = std::is_integral_v<Number>;
    Number value{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure == std::errc{} && end == text.data() + text.size() && !(is_whole && text[0] == '-'))
      return value;
    throw InputError(in_quotes(text) + (is_whole ? " is not a whole number in range" : " is not a number"));
  }
}
inline Seconds parse_seconds(std::string_view text) { return Seconds{parse_number<double>(text)}; }
inline std::string as_text(std::string_view text) { return std::string(text); }
inline std::filesystem::path as_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}
bool parse_switch(std::string_view text);
std::vector<PieceNumber> parse_pieces(std::string_view text);

template <class Value, class Stored>
NamedOption::Field field_of(Stored& stored) {
  const std::optional<Value> value = stored;
  return {value, [&stored](const OptionValue& given) {
            const Value& own = std::get<Value>(given);
            if constexpr (std::is_same_v<Value, PlanOptions>) {
              std::tie(stored.order, stored.squares) = std::tie(own.order, own.squares);
            } else {
              stored = own;
            }
          }};
}

/// Looks in the struct, and then in the Guidance, the PlanOptions or the Tuning that it holds.
template <class Value, class Member, class Options>
std::optional<NamedOption::Field> find_field(const Member& member, Options& options) {
  if constexpr (std::is_invocable_v<Member, Options&>) {
    return field_of<Value>(std::invoke(member, options));
  } else if constexpr (requires { std::invoke(member, options.guidance); }) {
    return find_field<Value>(member, options.guidance);
  } else if constexpr (requires { options.plan; }) {
    return find_field<Value>(member, options.plan);
  } else if constexpr (requires { options.tuning; }) {
    return find_field<Value>(member, options.tuning);
  } else {
    return std::nullopt;
  }
}

struct TableBuilder {
  /// The flag is the name, and the keyword is the name with underscores, until the caller changes them.
  template <class Member, class Parse, class Value = std::invoke_result_t<Parse, std::string_view>>
  NamedOption& add(const std::string& name, Member member, Parse parse, const std::string& form,
                   const char* help) {
    std::string keyword = has_keywords ? name : "";
    std::ranges::replace(keyword, '-', '_');
    const auto field_in = [member](AnyOptions any) {
      return std::visit([&](auto* one) { return find_field<Value>(member, *one); }, any);
    };
    return options.emplace_back(
        NamedOption{name, name, keyword, group, form, help, "", false, Value{}, parse, field_in});
  }

  std::vector<NamedOption> options;
  /// These two hold for the options that are added next.
  std::string group;
  bool has_keywords = true;
};

}  // namespace edgematch::detail
