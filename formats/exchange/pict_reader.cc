// The parameters and sub-models of a PICT model; pict_constraints.cc reads the rest.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "querist/formats/exchange.h"
#include "querist/formats/exchange/pict.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {
namespace pict {
namespace {

class ModelReader {
 public:
  ModelReader(std::string_view text, const std::string& source)
      : text_(text), lines_(text), source_(source) {}

  /// Returns the first line of the constraints, if there are any.
  std::optional<std::string_view> read_parameters() {
    std::optional<std::string_view> line;
    while ((line = lines_.next_filled()) && !starts_constraints(*line)) {
      if (line->starts_with('{') && line->find('}') != std::string_view::npos) {
        mention("sub-models only steer PICT's choice of rows, and are left out", *line);
      } else if (!line->starts_with('#')) {
        read_parameter(*line);
      }
    }
    return line;
  }

  [[nodiscard]] const OtherNames& other_names() const { return other_names_; }

  ConstraintsFile read() {
    const std::optional<std::string_view> line = read_parameters();
    if (!line && extension_of(source_) != ".pict") refuse_other_notation();
    if (file_.schema.empty()) {
      fail_at(source_, 0,
              "this PICT model has no parameters; write one a line, as `OS: Linux, BSD`");
    }
    for (const auto& [what, where] : mentions_) {
      constexpr std::size_t kNamed = 8;
      warn_at(source_, 0, fmt::format("{}: {}", what, first_few(where, kNamed)));
    }
    if (line) {
      read_constraints(text_.substr(static_cast<std::size_t>(line->data() - text_.data())),
                       lines_.number(), source_, parameters_, file_);
    }
    keep_negatives_apart();
    return std::move(file_);
  }

 private:
  struct Typed {
    std::string name;
    bool is_negative = false;
    std::vector<std::string> aliases;
  };

  /// Settings in YAML, and Querist's own notation, also have lines with a colon.
  void refuse_other_notation() const {
    const auto is_odd = [](const Feature& each) {
      return each.value_count() == 1 &&
             (is_one_of(each.name, {"never", "always", "concept"}) ||
              (!each.values.empty() && (each.values[0].find("..") != std::string::npos ||
                                        each.values[0].find(" < ") != std::string::npos)));
    };
    const auto lone = std::ranges::count(file_.schema, 1U, &Feature::value_count);
    const auto odd = std::ranges::find_if(file_.schema, is_odd);
    if (odd == file_.schema.end() && 2 * lone <= std::ssize(file_.schema)) return;
    const auto shows = odd != file_.schema.end()
                           ? odd
                           : std::ranges::find(file_.schema, 1U, &Feature::value_count);
    fail_at(source_, 0,
            fmt::format("as a PICT model, this gives {} just one value; end the file's name in "
                        ".pict if that is meant, or in .constraints for Querist's own notation",
                        shown(shows->name)));
  }

  [[noreturn]] void fail(std::string_view cause) const { fail_at(source_, lines_.number(), cause); }

  void mention(const std::string& what, std::string_view where) {
    std::vector<std::string>& places = mentions_[what];
    if (places.empty() || places.back() != where) places.emplace_back(where);
  }

  void read_parameter(std::string_view line) {
    std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) colon = line.find(',');
    if (colon == std::string_view::npos) {
      fail(shown(line) +
           " has no values. This file is read as a PICT model, with lines such as "
           "`OS: Linux, BSD`; Querist's own notation goes in a .constraints file");
    }
    std::string name(trimmed(line.substr(0, colon)));
    if (const auto plain = before_order(name)) {
      name = std::string(*plain);
      mention("an order after @ only steers PICT's choice of rows, and is left out", name);
    }
    if (name.empty()) fail("a parameter has no name");
    if (name.starts_with('$')) {
      fail(shown(name) +
           " is a result parameter, which PICT works out and does not choose; take "
           "it out with its constraints, or drop the $");
    }
    check_limit(file_.schema.size() + 1, limits::kFeatures, "features", source_, lines_.number());
    std::vector<Typed> values = values_in(line.substr(colon + 1), name);
    if (!typed_.emplace(key_of(name), values).second) fail(shown(name) + " is declared twice");
    add(name, std::move(values));
  }

  std::vector<Typed> values_in(std::string_view list, const std::string& parameter) {
    std::vector<Typed> values;
    std::unordered_map<std::string, bool> seen;
    const auto add_value = [&](const Typed& value) {
      const auto [earlier, is_new] = seen.emplace(value.name, value.is_negative);
      if (earlier->second != value.is_negative) {
        fail(shown(value.name) + " is there both with and without ~; keep one");
      }
      if (is_new) values.push_back(value);
      if (!is_new) mention("a value that is listed twice counts once", parameter);
      check_limit(++value_count_, limits::kRules, "values", source_, lines_.number());
    };
    for (const std::string& piece : trimmed_parts(list, ',')) {
      const bool refers = piece.starts_with('<') && piece.ends_with('>');
      const auto other =
          refers ? typed_.find(key_of(piece.substr(1, piece.size() - 2))) : typed_.end();
      if (other != typed_.end()) {
        std::ranges::for_each(other->second, add_value);
      } else {
        add_value(value_in(piece, parameter));
      }
    }
    return values;
  }

  Typed value_in(std::string_view text, const std::string& parameter) {
    if (const auto plain = before_weight(text)) {
      text = *plain;
      mention("weights only steer PICT's choice of rows, and are left out", parameter);
    }
    std::vector<std::string> names = trimmed_parts(text, '|');
    if (names.size() > 1) mention("a value with several names goes by the first", parameter);
    const bool is_negative = names.front().starts_with('~');
    if (is_negative) {
      mention("values with ~ lose that mark, and as in PICT a row has at most one of them",
              parameter);
      names.front() = std::string(trimmed(std::string_view(names.front()).substr(1)));
    }
    return {names.front(), is_negative, names};
  }

  /// PICT takes a value's names in turn, and puts ~ before any of them. It prints quotes as they
  /// are, and a reader of tables takes them off.
  void add_other_names(const std::string& parameter, const Typed& value) {
    for (const std::string& alias : value.aliases) {
      const std::string printed = value.is_negative ? '~' + alias : alias;
      for (const std::string& name : {alias, printed, unquoted(printed).value_or(printed)}) {
        if (name != value.name) other_names_[parameter].emplace(name, value.name);
      }
    }
  }

  /// Numbers are put in order, and false before true.
  void add(const std::string& name, std::vector<Typed> values) {
    const auto number = [](const Typed& value) { return number_of(value.name).value_or(NAN); };
    const bool is_numeric =
        std::ranges::none_of(values, [&](const Typed& each) { return std::isnan(number(each)); });
    if (is_numeric) std::ranges::stable_sort(values, {}, number);
    if (values.size() == 2 && values[0].name == "true" && values[1].name == "false") {
      std::swap(values[0], values[1]);
    }
    Parameter& parameter = parameters_.emplace_back();
    std::vector<std::string> names;
    std::vector<Value> negative;
    for (const Typed& value : values) {
      if (value.is_negative) negative.push_back(static_cast<Value>(names.size()));
      if (is_numeric) parameter.numbers.push_back(number(value));
      parameter.keys.push_back(key_of(value.name));
      names.push_back(value.name);
      add_other_names(name, value);
    }
    if (negative.size() == names.size()) fail("every value of " + shown(name) + " has a ~");
    file_.schema.push_back(feature_with(name, names, is_numeric));
    for (Value& value : negative) value += file_.schema.back().min;
    parameter.negative = ValueSet::of(negative);
  }

  static Feature feature_with(const std::string& name, const std::vector<std::string>& values,
                              bool is_numeric) {
    if (values == std::vector<std::string>{"false", "true"}) return Feature::boolean(name);
    if (!is_numeric) return Feature::nominal(name, values);
    const Value first = number_in<std::int32_t>(values.front()).value_or(0);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] != std::to_string(first + static_cast<Value>(i))) {
        return Feature::ordinal(name, values);
      }
    }
    return Feature::integer(name, first, first + static_cast<Value>(values.size()) - 1);
  }

  void keep_negatives_apart() {
    std::vector<Condition> earlier;
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (parameters_[i].negative.empty()) continue;
      const Condition negative{i, parameters_[i].negative};
      check_limit(file_.constraints.size() + earlier.size(), limits::kRules, "constraints", source_,
                  0);
      for (const Condition& other : earlier) {
        file_.constraints.push_back({{{other, negative}}, true, "both values are marked with ~"});
      }
      earlier.push_back(negative);
    }
  }

  std::string_view text_;
  Lines lines_;
  const std::string& source_;
  ConstraintsFile file_;
  std::vector<Parameter> parameters_;
  std::unordered_map<std::string, std::vector<Typed>> typed_;
  std::map<std::string, std::vector<std::string>> mentions_;
  OtherNames other_names_;
  std::size_t value_count_ = 0;
};

}  // namespace
}  // namespace pict

OtherNames other_names_in(const std::string& path) {
  if (!is_pict_file(path)) return {};
  const std::string text = read_text(path);
  try {
    pict::ModelReader reader(text, path);
    reader.read_parameters();
    return reader.other_names();
  } catch (const InputError&) {
    return {};  // Features in Querist's notation may look like a model, and yet be none.
  }
}

ConstraintsFile parse_pict(std::string_view text, const std::string& source) {
  return pict::ModelReader(text, source).read();
}

}  // namespace querist
