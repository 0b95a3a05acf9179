#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace querist {

/// After this comment, no name is taken for prose or cut short.
inline constexpr std::string_view kNamesAreWholeLines = "c -- Each name is the rest of its line.";

/// The comments of a DIMACS file that name its variables, told from those that only look so.
/// FeatureIDE writes `c 3 Name`, Kclause `c 3 NAME bool`, and CNFgen `c varname 3 Name`.
class VariableComments {
 public:
  void read(std::string_view comment, std::size_t line);

  /// A distinct name for each variable, given the numbers of the `p` line. Throws InputError where
  /// a variable has two names.
  [[nodiscard]] std::vector<std::string> names(std::size_t variables, std::size_t clauses,
                                               const std::string& source) const;

  struct Naming {
    std::size_t variable = 0;
    std::string name;
    std::size_t line = 0;
    bool is_sure = false;  ///< Its form shows that it is no prose.
  };

 private:
  std::vector<Naming> namings_;
  bool are_whole_lines_ = false;
};

}  // namespace querist
