// A module that imports nothing. Names and values stand only in string literals.

#include <fmt/core.h>

#include "querist/formats/exchange/writers.h"
#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/constraints/wording.h"
#include "querist/system/text.h"

namespace querist::exchange {
namespace {

constexpr std::string_view kPythonFunctions = R"py(

def _remainder(x, y):
    return x % y if y else x


def _is_power_of_2(x):
    return x > 0 and x & (x - 1) == 0


def _declared(feature, value):
    """The value as it stands in _FEATURES, or None if the feature does not have it."""
    listed, numbers = _FEATURES[feature]
    if isinstance(value, str) and value in listed:
        return value
    if listed == (False, True):
        text = str(value).lower()
        return {"true": True, "1": True, "false": False, "0": False}.get(text)
    for spelling in (str(value), str(value).lower()):
        if spelling in listed:
            return spelling
    try:
        whole = int(value) if isinstance(value, str) or value == int(value) else None
    except (TypeError, ValueError, OverflowError):
        whole = None
    if whole is not None and (whole in numbers or whole in listed):
        return whole
    for name in listed if isinstance(value, (int, float)) else ():
        try:
            if float(name) == value:
                return name
        except ValueError:
            pass
    return None


def broken(case):
    """What a case breaks, as a list of sentences.

    A case is a dict from features to values. Other keys are passed over. A Boolean feature that is
    left out is false; any other raises KeyError. A value that its feature lacks is reported alone.
    """
    v = {feature: _declared(feature, case.get(feature, False) if listed == (False, True)
                            else case[feature])
         for feature, (listed, _) in _FEATURES.items()}
    unknown = ["%r is not a value of %s" % (case[feature], feature)
               for feature, value in v.items() if value is None]
    return unknown or [sentence for sentence, is_broken in _CONSTRAINTS if is_broken(v)]


def valid(case):
    """Whether a case breaks nothing."""
    return not broken(case)
)py";

std::string python_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') literal += '\\';
    literal += byte < ' ' || c == '\x7f' ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return literal + '"';
}

std::string python_tuple(const std::vector<std::string>& items) {
  return '(' + joined(items, ", ") + (items.size() == 1 ? ",)" : ")");
}

class PythonWriter {
 public:
  explicit PythonWriter(const ConstraintsFile& file) : file_(file) {}

  [[nodiscard]] std::string text() const {
    // A comment in the first two lines could pass for the file's encoding.
    std::string text =
        "\"\"\"Which cases are valid: see valid() and broken(). Written by Querist.\"\"\"\n\n" +
        comments(file_.notes, "#") +
        "# For each feature, its listed values and its range.\n_FEATURES = {\n";
    for (const Feature& feature : file_.schema) {
      text += fmt::format("    {}: {},\n", python_string(feature.name), declaration(feature));
    }
    text += "}\n\n_CONSTRAINTS = [\n";
    for (const Constraint& constraint : file_.constraints) {
      if (constraint.never.empty) continue;
      if (!constraint.reason.empty()) text += comments({constraint.reason}, "    #");
      text += fmt::format("    ({},\n     lambda v: {}),\n",
                          python_string(phrase_of(constraint.never, file_.schema)),
                          test(constraint.never));
    }
    return text + "]\n" + std::string(kPythonFunctions);
  }

 private:
  static std::string literal(const Feature& feature, Value value) {
    if (feature.kind == FeatureKind::kBoolean) return value != 0 ? "True" : "False";
    const std::optional<Value> number = feature.number_of(value);
    return number ? std::to_string(*number) : python_string(feature.value_name(value));
  }

  static std::string declaration(const Feature& feature) {
    const bool is_range = feature.kind == FeatureKind::kInteger;
    std::vector<std::string> listed;
    for (Value value = feature.min; value < (is_range ? feature.first_number() : feature.max + 1);
         ++value) {
      listed.push_back(literal(feature, value));
    }
    // Python takes (0, 1) for (False, True), but not as a list.
    const std::string values = feature.kind == FeatureKind::kBoolean
                                   ? python_tuple(listed)
                                   : '[' + joined(listed, ", ") + ']';
    return is_range
               ? fmt::format("({}, range({}, {}))", values, feature.first_number(), feature.max + 1)
               : fmt::format("({}, ())", values);
  }

  [[nodiscard]] std::string variable(std::size_t feature) const {
    return "v[" + python_string(file_.schema[feature].name) + ']';
  }

  [[nodiscard]] std::string test(const Condition& condition) const {
    const Feature& feature = file_.schema[condition.feature];
    const std::string name = variable(condition.feature);
    if (feature.kind == FeatureKind::kBoolean)
      return condition.matching.contains(1) ? name : "not " + name;
    std::vector<std::string> ways;
    std::vector<std::string> singles;
    for (const auto& [min, max] : stretches_of(condition.matching, feature)) {
      if (feature.kind == FeatureKind::kInteger && min < max) {
        ways.push_back(fmt::format("{} in range({}, {})", name, min, max + 1));
        continue;
      }
      for (Value value = min; value <= max; ++value) singles.push_back(literal(feature, value));
    }
    if (!singles.empty()) ways.push_back(name + " in " + python_tuple(singles));
    std::string any = ways.size() == 1 ? ways.front() : '(' + joined(ways, " or ") + ')';
    // Asked about a name, a range would go through all its numbers.
    if (feature.kind != FeatureKind::kInteger || feature.values.empty()) return any;
    return fmt::format("({1} if isinstance({0}, int) else {0} in {2})", name, any,
                       python_tuple(singles));
  }

  [[nodiscard]] std::optional<std::string> part_text(const Expression& part) const {
    if (part.kind() == Expression::Kind::kNumber) return variable(part.feature());
    if (part.kind() == Expression::Kind::kRank) {
      std::vector<std::string> ranks;
      for (Value value = 0; value <= part.numbers().values().max; ++value) {
        ranks.push_back(fmt::format("{}: {}", literal(file_.schema[part.feature()], value),
                                    part.numbers().at(value).value_or(0)));
      }
      return fmt::format("{{{}}}[{}]", joined(ranks, ", "), variable(part.feature()));
    }
    if (part.kind() != Expression::Kind::kRemainder || always_has(part.right(), Sign::kUnequal)) {
      return std::nullopt;
    }
    return fmt::format("_remainder({}, {})", side(part.left()), side(part.right()));
  }

  [[nodiscard]] std::string side(const Expression& expression) const {
    return infix_text(expression, [this](const Expression& part) { return part_text(part); });
  }

  [[nodiscard]] std::string test(const Conjunction& never) const {
    std::vector<std::string> tests;
    for (const Condition& condition : never.conditions) tests.push_back(test(condition));
    for (const Relation& relation : never.relations) {
      const auto& [left, sign, right] = relation;
      for (const std::size_t i : features_with_names(relation)) {
        tests.push_back(fmt::format("isinstance({}, int)", variable(i)));
      }
      if (has_right_side(sign)) {
        tests.push_back(fmt::format("{} {} {}", side(left),
                                    sign == Sign::kEqual ? "==" : symbol_of(sign), side(right)));
      } else {
        tests.push_back(fmt::format("{}_is_power_of_2({})", sign == Sign::kPowerOfTwo ? "" : "not ",
                                    side(left)));
      }
    }
    return tests.empty() ? "True" : joined(tests, " and ");
  }

  const ConstraintsFile& file_;
};

}  // namespace

std::string python_of(const ConstraintsFile& file) { return PythonWriter(file).text(); }

}  // namespace querist::exchange
