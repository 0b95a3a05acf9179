#include "querist/formats/dimacs/variable_comments.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "querist/logic/limits.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace {

using Namings = std::vector<VariableComments::Naming>;

bool has_kconfig_type(const VariableComments::Naming& naming) {
  std::string_view rest = naming.name;
  take_word(rest);
  return !naming.is_sure &&
         is_one_of(take_word(rest), {"bool", "nonbool", "hidden_bool", "choice_bool", "tristate",
                                     "string", "int", "hex", "number"});
}

void take_off_types(Namings& namings) {
  const auto typed = static_cast<std::size_t>(std::ranges::count_if(namings, has_kconfig_type));
  if (typed * 2 <= namings.size()) return;
  for (VariableComments::Naming& naming : namings) {
    if (!has_kconfig_type(naming)) continue;
    naming.name.resize(std::min(naming.name.find_first_of(" \t"), naming.name.size()));
    naming.is_sure = true;
  }
}

bool has_several_words(const VariableComments::Naming& naming) {
  return !naming.is_sure && naming.name.find_first_of(" \t") != std::string::npos;
}

/// As in "c 3 variables, 2 clauses" and "c 5 edges".
bool is_a_count(const VariableComments::Naming& naming, std::size_t variables,
                std::size_t clauses) {
  if (naming.is_sure) return false;
  const std::string word = naming.name.substr(0, naming.name.find_first_of(" \t,.;:"));
  if (is_one_of(word, {"variable", "variables", "vars"})) return naming.variable == variables;
  if (is_one_of(word, {"clause", "clauses"})) return naming.variable == clauses;
  return is_one_of(word, {"literals", "constraints", "features", "nodes", "vertices", "edges",
                          "solutions", "models", "colors", "colours", "pigeons", "holes"});
}

/// A tool that names variables names them all, or at least some by one word.
void drop_prose(Namings& namings, std::size_t variables, std::size_t clauses) {
  const auto counts = [&](const auto& naming) { return is_a_count(naming, variables, clauses); };
  std::set<std::size_t> named;
  std::set<std::size_t> named_otherwise;
  for (const auto& naming : namings) {
    named.insert(naming.variable);
    if (!counts(naming)) named_otherwise.insert(naming.variable);
  }
  const bool names_all = named.size() == variables && !named_otherwise.empty();
  std::erase_if(namings, [&](const auto& naming) {
    return counts(naming) && (!names_all || named_otherwise.contains(naming.variable));
  });
  const bool is_all_prose = std::ranges::all_of(namings, [&](const auto& naming) {
    return has_several_words(naming) &&
           (namings.size() == 1 || (naming.name[0] >= 'a' && naming.name[0] <= 'z'));
  });
  if (is_all_prose && !names_all) namings.clear();
}

/// For each variable its naming, if it has one. One word comes before several.
std::vector<const VariableComments::Naming*> by_variable(const Namings& namings,
                                                         std::size_t variables,
                                                         const std::string& source) {
  std::vector<const VariableComments::Naming*> chosen(variables);
  for (const auto& naming : namings) {
    const auto*& kept = chosen[naming.variable - 1];
    if (kept == nullptr || (has_several_words(*kept) && !has_several_words(naming))) kept = &naming;
    if (!has_several_words(naming) && kept->name != naming.name) {
      fail_at(source, naming.line,
              fmt::format("variable {} is already named {}", naming.variable, shown(kept->name)));
    }
  }
  return chosen;
}

}  // namespace

void VariableComments::read(std::string_view comment, std::size_t line) {
  are_whole_lines_ = are_whole_lines_ || comment == kNamesAreWholeLines;
  if (take_word(comment).size() != 1) return;
  std::string_view number = take_word(comment);
  const bool is_announced = number == "varname";
  if (is_announced) number = take_word(comment);
  if (number.ends_with('$')) number.remove_suffix(1);  // Marks an auxiliary variable.
  const auto variable = number_in<std::size_t>(number);
  comment = trimmed(comment);
  if (!variable || *variable == 0 || *variable > limits::kFeatures || comment.empty()) return;
  const std::optional<std::string> quoted = unquoted(comment);
  if (quoted && quoted->empty()) return;
  namings_.push_back({*variable, quoted.value_or(std::string(comment)), line,
                      is_announced || quoted || are_whole_lines_});
}

std::vector<std::string> VariableComments::names(std::size_t variables, std::size_t clauses,
                                                 const std::string& source) const {
  Namings namings = namings_;
  std::erase_if(namings, [&](const Naming& naming) { return naming.variable > variables; });
  take_off_types(namings);
  drop_prose(namings, variables, clauses);
  const std::vector<const Naming*> chosen = by_variable(namings, variables, source);

  std::vector<std::string> all(variables);
  std::unordered_set<std::string> taken;
  for (std::size_t i = 0; i < variables; ++i) {
    if (chosen[i] != nullptr && taken.insert(chosen[i]->name).second) all[i] = chosen[i]->name;
  }
  bool has_warned = false;
  for (std::size_t i = 0; i < variables; ++i) {
    if (!all[i].empty()) continue;
    const bool is_twin = chosen[i] != nullptr;
    all[i] = fmt::format("{}{}", is_twin ? chosen[i]->name + '_' : "x", i + 1);
    while (!taken.insert(all[i]).second) all[i] += '_';
    if (!is_twin || has_warned) continue;
    has_warned = true;
    warn_at(source, chosen[i]->line,
            fmt::format("two variables are named {}; a name that comes again gets the variable's "
                        "number, as in {}",
                        shown(chosen[i]->name), shown(all[i])));
  }
  return all;
}

}  // namespace querist
