// SMT-LIB 2.6, with a constant for each feature. A nominal feature gets a datatype of its own. An
// ordinal one is the place of its value, from 0, and each place has a name such as |Size=large|.
// So has the number just below a range that stands for a name beside it.

#include <fmt/core.h>
#include <gmpxx.h>

#include <algorithm>
#include <unordered_set>

#include "querist/formats/exchange/writers.h"
#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::exchange {
namespace {

/// The words of the language, and the functions that Z3 or cvc5 has in the logic ALL.
constexpr std::string_view kTakenWords =
    " true false not and or xor => = distinct ite - + * / ^ div mod rem abs < <= > >= _ ! as let "
    "par match exists forall lambda select store concat to_real to_int is_int exp sin cos tan csc "
    "sec cot arcsin arccos arctan arccsc arcsec arccot sqrt sep pto wand emp tuple bag fp eqrange "
    "div_total mod_total /_total const is update char include RNE RNA RTP RTN RTZ "
    "roundNearestTiesToEven roundNearestTiesToAway roundTowardPositive roundTowardNegative "
    "roundTowardZero bv2nat ubv_to_int sbv_to_int bvnot bvand bvor bvneg bvadd bvmul bvudiv bvurem "
    "bvshl bvlshr bvult bvnand bvnor bvxor bvxnor bvcomp bvsub bvsdiv bvsrem bvsmod bvashr bvule "
    "bvugt bvuge bvslt bvsle bvsgt bvsge bvredor bvredand bvnego bvuaddo bvsaddo bvumulo bvsmulo "
    "bvusubo bvssubo bvsdivo bvite bvultbv bvsltbv ";

bool is_solvers_own(const std::string& symbol) {
  if (symbol.find(' ') != std::string::npos || symbol.ends_with('_')) return symbol == "_";
  const std::size_t dot = symbol.find('.');
  const bool is_of_a_theory =
      dot != std::string::npos && symbol.find('=', dot + 3) == std::string::npos &&
      is_one_of(symbol.substr(0, dot), {"str", "re", "seq", "set", "bag", "fp", "ff", "int", "real",
                                        "rel", "sep", "table", "tuple", "nullable", "dt"});
  return is_of_a_theory || kTakenWords.find(' ' + symbol + ' ') != std::string_view::npos;
}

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
      for (const Relation& each : constraint.never.relations) add_tests(each, tests);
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
    while (is_solvers_own(symbol) || !taken_.insert(symbol).second) symbol += '_';
    if (symbol != name) renamings_.push_back(shown(name) + " is written as " + shown(symbol) + ".");
    return '|' + symbol + '|';
  }

  static std::string number(Value value) {
    const std::string digits = std::to_string(value);
    return value < 0 ? "(- " + digits.substr(1) + ')' : digits;
  }

  [[nodiscard]] std::string term(std::size_t feature, Value value) const {
    const auto place = static_cast<std::size_t>(value - file_.schema[feature].min);
    return place < values_[feature].size() ? values_[feature][place] : number(value);
  }

  [[nodiscard]] std::string number_of(const Expression& feature) const {
    const std::size_t place = feature.feature();
    const std::string& name = names_[place];
    if (file_.schema[place].kind == FeatureKind::kInteger) return name;
    if (file_.schema[place].kind == FeatureKind::kBoolean) return "(ite " + name + " 1 0)";
    const Value last = file_.schema[place].max;
    const auto at = [&](Value value) { return number(feature.numbers().at(value).value_or(0)); };
    std::string text;
    for (Value value = 0; value < last; ++value) {
      text += fmt::format("(ite (= {} {}) {} ", name, term(place, value), at(value));
    }
    return text + at(last) + std::string(static_cast<std::size_t>(last), ')');
  }

  /// SMT-LIB's `mod` is never negative, and says nothing of 0.
  [[nodiscard]] std::string side(const Expression& whole) const {
    if (whole.is_feature()) return number_of(whole);
    if (!whole.is_operation()) return number(whole.constant());
    const std::string x = side(whole.left());
    const std::string y = side(whole.right());
    if (whole.kind() != Expression::Kind::kRemainder) {
      return fmt::format("({} {} {})", symbol_of(whole.kind()), x, y);
    }
    if (always_has(whole.right(), Sign::kAbove)) return fmt::format("(mod {} {})", x, y);
    return fmt::format(
        "(let ((x {}) (y {})) (ite (= y 0) x (ite (> y 0) (mod x y) (- (mod (- x) (- y))))))", x,
        y);
  }

  void add_tests(const Relation& relation, std::vector<std::string>& tests) const {
    const auto& [left, sign, right] = relation;
    for (const std::size_t i : features_with_names(relation)) {
      const ValueSet numbers = ValueNumbers(file_.schema[i]).with_numbers();
      tests.push_back(test({i, numbers}));
    }
    if (has_right_side(sign)) {
      tests.push_back(fmt::format("({} {} {})",
                                  sign == Sign::kUnequal ? "distinct" : symbol_of(sign), side(left),
                                  side(right)));
      return;
    }
    std::vector<std::string> powers;
    for (mpz_class power = 1; powers.size() < left.bits(); power *= 2) {
      powers.push_back("(= x " + power.get_str() + ')');
    }
    const std::string is_power =
        fmt::format("(let ((x {})) {})", side(left), applied("or", powers));
    tests.push_back(sign == Sign::kPowerOfTwo ? is_power : "(not " + is_power + ')');
  }

  std::string declaration(std::size_t place) {
    const Feature& feature = file_.schema[place];
    std::string text;
    std::string sort = feature.kind == FeatureKind::kBoolean ? "Bool" : "Int";
    std::vector<std::string>& values = values_[place];
    for (const std::string& value : feature.values) {
      values.push_back(symbol_for(feature.name + "=" + value));
      if (!feature.is_ordered()) continue;
      text += fmt::format("(define-fun {} () Int {})\n", values.back(),
                          number(feature.min + std::ssize(values) - 1));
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
  std::unordered_set<std::string> taken_;
};

}  // namespace

std::string smt_lib_of(const ConstraintsFile& file) { return SmtWriter(file).text(); }

}  // namespace querist::exchange
