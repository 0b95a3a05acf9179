// SMT-LIB 2.6, with a constant for each feature. A nominal feature gets a datatype of its own. An
// ordinal one is the place of its value, from 0, and each place has a name such as |Size=large|.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "querist/formats/escape.h"
#include "querist/formats/exchange/writers.h"
#include "querist/formats/text.h"

namespace querist::exchange {
namespace {

class SmtWriter {
 public:
  explicit SmtWriter(const ConstraintsFile& file) : file_(file), values_(file.schema.size()) {
    for (const Feature& feature : file.schema) names_.push_back(symbol_for(feature.name));
  }

  std::string text() {
    std::string body;
    for (std::size_t i = 0; i < names_.size(); ++i) body += declaration(i);
    for (const Constraint& constraint : file_.constraints) {
      if (constraint.never.empty) continue;
      std::vector<std::string> tests;
      for (const Condition& each : constraint.never.conditions) tests.push_back(test(each));
      body += comment_for(constraint, file_.schema, ";");
      body += fmt::format("(assert (not {}))\n", tests.empty() ? "true" : applied("and", tests));
    }
    return comments(file_.notes, ";") + comments(renamings_, ";") + "(set-logic ALL)\n" + body +
           "(check-sat)\n";
  }

 private:
  static std::string applied(std::string_view function, const std::vector<std::string>& parts) {
    return parts.size() == 1 ? parts.front() : fmt::format("({} {})", function, joined(parts, " "));
  }

  /// Bars do not free a name that the language uses, and cannot hold | or \ themselves.
  std::string symbol_for(const std::string& name) {
    std::string symbol = printable(name);
    std::ranges::replace_if(symbol, [](char c) { return c == '|' || c == '\\'; }, '_');
    if (symbol.starts_with('@') || symbol.starts_with('.')) symbol.insert(0, "_");
    while (!taken_.insert(symbol).second) symbol += '_';
    if (symbol != name) renamings_.push_back(shown(name) + " is written as " + shown(symbol) + ".");
    return '|' + symbol + '|';
  }

  [[nodiscard]] std::string term(std::size_t feature, Value value) const {
    if (!values_[feature].empty()) return values_[feature][static_cast<std::size_t>(value)];
    return value < 0 ? fmt::format("(- {})", -value) : std::to_string(value);
  }

  std::string declaration(std::size_t place) {
    const Feature& feature = file_.schema[place];
    std::string text;
    std::string sort = feature.kind == FeatureKind::kBoolean ? "Bool" : "Int";
    std::vector<std::string>& values = values_[place];
    for (const std::string& value : feature.values) {
      values.push_back(symbol_for(feature.name + "=" + value));
      if (!feature.is_ordered()) continue;
      text += fmt::format("(define-fun {} () Int {})\n", values.back(), values.size() - 1);
    }
    if (feature.kind == FeatureKind::kNominal) {
      sort = symbol_for("values of " + feature.name);
      text = fmt::format("(declare-datatypes (({} 0)) ((({}))))\n", sort, joined(values, ") ("));
    }
    text += fmt::format("(declare-const {} {})\n", names_[place], sort);
    if (!feature.is_ordered()) return text;
    return text + fmt::format("(assert {})\n", test({place, ValueSet::all_of(feature)}));
  }

  [[nodiscard]] std::string test(const Condition& condition) const {
    const auto& [place, allowed] = condition;
    const Feature& feature = file_.schema[place];
    const std::string& name = names_[place];
    if (feature.kind == FeatureKind::kBoolean) {
      return allowed.contains(1) ? name : "(not " + name + ")";
    }
    std::vector<std::string> ways;
    for (const auto& [min, max] : allowed.intervals()) {
      if (feature.is_ordered() && min < max) {
        ways.push_back(fmt::format("(<= {} {} {})", term(place, min), name, term(place, max)));
        continue;
      }
      for (Value value = min; value <= max; ++value) {
        ways.push_back(fmt::format("(= {} {})", name, term(place, value)));
      }
    }
    return applied("or", ways);
  }

  const ConstraintsFile& file_;
  std::vector<std::string> names_;
  std::vector<std::vector<std::string>> values_;
  std::vector<std::string> renamings_;
  std::unordered_set<std::string> taken_ = {
      "true",  "false",  "not",    "and",    "or",    "xor",    "=>",      "=",      "distinct",
      "ite",   "-",      "+",      "*",      "/",     "div",    "mod",     "rem",    "abs",
      "<",     "<=",     ">",      ">=",     "_",     "!",      "as",      "let",    "par",
      "match", "exists", "forall", "select", "store", "concat", "to_real", "to_int", "is_int"};
};

}  // namespace

std::string smt_lib_of(const ConstraintsFile& file) { return SmtWriter(file).text(); }

}  // namespace querist::exchange
