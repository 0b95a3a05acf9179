#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace querist::cli {

/// One row of a command's table of options. The parser, the help, the manual page and the shell
/// completion all read that table.
struct Option {
  enum class Names : std::uint8_t {
    kNoPath,
    kPath,
    kPathOrWord,  ///< A path where there is such a file, and otherwise a word or an address.
  };

  Option& required() {
    is_required = true;
    return *this;
  }
  /// Says that its value names a file, which `querist resume` must find from another folder.
  Option& path() {
    names = Names::kPath;
    return *this;
  }
  Option& path_or_word() {
    names = Names::kPathOrWord;
    return *this;
  }
  /// Adds what gives this option the same values again: "--seed=3".
  void append_given(std::vector<std::string>& arguments) const;
  [[nodiscard]] bool is_positional() const { return !name.starts_with("-"); }
  /// Whether it names a file that the command replaces.
  [[nodiscard]] bool is_output() const {
    return !keeps_contents && (name == "--output" || name == "--snapshots" || name == "--labelled");
  }

  std::string name;         ///< "--seed", or "FILE" for a positional argument.
  std::string placeholder;  ///< "N"; empty for a flag or a positional argument.
  std::string help;
  std::string group;
  std::vector<std::string> choices;
  /// Takes one value as typed. Throws InputError, which the parser prefixes with the name.
  std::function<void(const std::string&)> set;
  bool is_repeatable = false;
  bool is_required = false;
  bool value_is_optional = false;  ///< Given alone, it gets "".
  std::vector<std::string> given;  ///< The values as typed; "" for each use of a flag.
  Names names = Names::kNoPath;
  bool keeps_contents = false;  ///< An output that is only added to, and so may be an input too.
};

/// Each throws InputError, which says what was expected.
std::uint64_t parse_count(const std::string& text, std::uint64_t least = 0,
                          std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
double parse_number(const std::string& text, double least, double most);
/// "90", "250ms", "1.5s", "10m", "2h" or "1d".
double parse_seconds(const std::string& text);

/// Declares a command's options, each bound to a variable that holds its default and outlives the
/// run. A name without dashes is a positional argument, and takes no placeholder.
class Options {
 public:
  /// The heading in the help for the options that follow.
  void group(std::string title) { group_ = std::move(title); }

  Option& add(std::string name, std::string placeholder, std::string help,
              std::function<void(const std::string&)> set);
  Option& flag(std::string name, bool& target, std::string help);
  Option& choice(std::string name, std::string& target, std::vector<std::string> choices,
                 std::string help);
  /// May be given several times.
  Option& texts(std::string name, std::string placeholder, std::vector<std::string>& target,
                std::string help);

  /// In each of these, `target` may also be a std::optional.
  template <typename Target>
  Option& text(std::string name, std::string placeholder, Target& target, std::string help) {
    return add(std::move(name), std::move(placeholder), std::move(help),
               [&target](const std::string& typed) { target = typed; });
  }
  template <typename Target>
  Option& count(std::string name, Target& target, std::string help, std::uint64_t least = 0,
                std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) {
    return add(std::move(name), "N", std::move(help), [=, &target](const std::string& typed) {
      target = parse_count(typed, least, most);
    });
  }
  template <typename Target>
  Option& number(std::string name, std::string placeholder, Target& target, std::string help,
                 double least, double most) {
    return add(
        std::move(name), std::move(placeholder), std::move(help),
        [=, &target](const std::string& typed) { target = parse_number(typed, least, most); });
  }
  template <typename Target>
  Option& seconds(std::string name, Target& target, std::string help) {
    return add(std::move(name), "T", std::move(help),
               [&target](const std::string& typed) { target = parse_seconds(typed); });
  }
  /// Takes all that follows `--`, untouched.
  void program(std::vector<std::string>& target) { program_ = &target; }
  /// The same for what is not a program, and may be nothing.
  void items(std::vector<std::string>& target) {
    program_ = &target;
    takes_items_ = true;
  }

  [[nodiscard]] std::deque<Option>& rows() { return rows_; }
  [[nodiscard]] const std::deque<Option>& rows() const { return rows_; }
  [[nodiscard]] std::vector<std::string>* program_target() const { return program_; }
  [[nodiscard]] bool takes_items() const { return takes_items_; }
  /// Null where there is no such row.
  [[nodiscard]] Option* find(std::string_view name);
  [[nodiscard]] const Option* find(std::string_view name) const;
  /// The value that was typed last, if any.
  [[nodiscard]] std::optional<std::string> given(std::string_view name) const;
  [[nodiscard]] bool was_given(std::string_view name) const { return given(name).has_value(); }

 private:
  std::deque<Option> rows_;
  std::string group_ = "Options";
  std::vector<std::string>* program_ = nullptr;
  bool takes_items_ = false;
};

}  // namespace querist::cli
