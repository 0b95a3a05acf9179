#include "querist/cli/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "querist/logic/error.h"
#include "querist/system/text.h"

namespace querist::cli {

std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most) {
  const auto count = number_in<std::uint64_t>(text);
  if (count && least <= *count && *count <= most) return *count;
  const bool is_open = most == std::numeric_limits<std::uint64_t>::max();
  throw InputError(fmt::format("\"{}\" is not a whole number from {} {}", text, least,
                               is_open ? "up" : fmt::format("to {}", most)));
}

double parse_number(const std::string& text, double least, double most) {
  const auto number = number_in<double>(text);
  if (number && least <= *number && *number <= most) return *number;
  throw InputError(fmt::format("\"{}\" is not a number from {} to {}", text, least, most));
}

double parse_seconds(const std::string& text) {
  constexpr std::array<std::pair<std::string_view, double>, 7> kUnits = {
      {{"ms", 1e-3}, {"s", 1}, {"min", 60}, {"m", 60}, {"h", 3600}, {"d", 86400}, {"", 1}}};
  constexpr double kLongest = 1e9;
  for (const auto& [unit, seconds] : kUnits) {
    if (!text.ends_with(unit)) continue;
    const auto number = number_in<double>({text.data(), text.size() - unit.size()});
    if (number && *number > 0 && *number * seconds <= kLongest) return *number * seconds;
  }
  throw InputError(fmt::format("\"{}\" is not a time such as 250ms, 30s, 10m or 2h", text));
}

void Option::append_given(std::vector<std::string>& arguments) const {
  for (const std::string& typed : given) {
    arguments.push_back(typed.empty() ? name : name + "=" + typed);
    if (typed.empty() && !placeholder.empty() && !value_is_optional) arguments.emplace_back();
  }
}

Option& Options::add(std::string name, std::string placeholder, std::string help,
                     std::function<void(const std::string&)> set) {
  return rows_.emplace_back(Option{.name = std::move(name),
                                   .placeholder = std::move(placeholder),
                                   .help = std::move(help),
                                   .group = group_,
                                   .set = std::move(set)});
}

Option& Options::flag(std::string name, bool& target, std::string help) {
  return add(std::move(name), "", std::move(help),
             [&target](const std::string&) { target = true; });
}

Option& Options::choice(std::string name, std::string& target, std::vector<std::string> choices,
                        std::string help) {
  const auto set = [&target, choices](const std::string& typed) {
    if (std::ranges::find(choices, typed) == choices.end()) {
      throw InputError(fmt::format("\"{}\" is not one of {}", typed, fmt::join(choices, ", ")));
    }
    target = typed;
  };
  Option& option =
      add(std::move(name), fmt::to_string(fmt::join(choices, "|")), std::move(help), set);
  option.choices = std::move(choices);
  return option;
}

Option& Options::texts(std::string name, std::string placeholder, std::vector<std::string>& target,
                       std::string help) {
  Option& option = add(std::move(name), std::move(placeholder), std::move(help),
                       [&target](const std::string& typed) { target.push_back(typed); });
  option.is_repeatable = true;
  return option;
}

Option* Options::find(std::string_view name) {
  const auto row = std::ranges::find(rows_, name, &Option::name);
  return row == rows_.end() ? nullptr : &*row;
}

const Option* Options::find(std::string_view name) const {
  return const_cast<Options*>(this)->find(name);
}

std::optional<std::string> Options::given(std::string_view name) const {
  const Option* row = find(name);
  return row == nullptr || row->given.empty() ? std::nullopt : std::optional(row->given.back());
}

}  // namespace querist::cli
