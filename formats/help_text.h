#pragma once

#include <string>
#include <string_view>
#include <vector>

// What a program's --help says of its options. It is prose, so all of this is a guess.
namespace querist {

struct HelpOption {
  std::vector<std::string> names;  ///< "-k", "--key".
  std::string argument;            ///< "KEYDEF"; empty for a flag.
  bool is_argument_optional = false;
  bool is_argument_joined = false;  ///< The last name has it in the same word.
  std::vector<std::string> values;  ///< Those that are listed for the argument.
  std::string description;
};

struct HelpText {
  /// Null where it is not listed.
  [[nodiscard]] const HelpOption* find(std::string_view name) const;

  std::vector<HelpOption> options;
  /// The words after the program's name in the first usage line, such as "[FILE]...".
  std::vector<std::string> operands;
};

HelpText parse_help(std::string_view text);

}  // namespace querist
