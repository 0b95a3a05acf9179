#include "querist/formats/notation/declarations.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/exchange/pict.h"
#include "querist/formats/spelling.h"
#include "querist/formats/steps.h"
#include "querist/logic/constraints/ordered_numbers.h"
#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"

namespace querist::notation {
namespace {

std::optional<Feature> range_feature(const Statement& statement, const std::string& name,
                                     std::string_view values) {
  const std::vector<Piece> ends = statement.split(values, {"...", "..", "…"});
  if (ends.size() != 2) return std::nullopt;
  if (const auto rest = statement.split(ends[1].text, {"step"}); rest.size() == 2) {
    if (statement.split(values, {", "}).size() > 1) {
      statement.fail("only a range with no step can have other values beside it; list the steps");
    }
    try {
      return stepped_feature(name, ends[0].text, rest[0].text, rest[1].text);
    } catch (const InputError& fault) {
      statement.fail(fault.what());
    }
  }
  const auto min = number_in<Value>(ends[0].text);
  const auto max = number_in<Value>(ends[1].text);
  if (!min || !max) return std::nullopt;
  if (*min > *max) statement.fail(fmt::format("a range goes upwards: write {}..{}", *max, *min));
  return Feature::integer(name, *min, *max);
}

/// `default, 1..100` or `0, 128..4096`. Several ranges are more often the names of bands.
std::optional<Feature> feature_with_range(const Statement& statement, const std::string& name,
                                          const std::vector<Piece>& pieces) {
  constexpr std::uint64_t kMostListed = 100'000;
  const auto is_range = [&](const Piece& piece) {
    const std::vector<Piece> ends = statement.split(piece.text, {"...", "..", "…"});
    return ends.size() == 2 && number_in<Value>(ends[0].text) && number_in<Value>(ends[1].text);
  };
  const auto ranges = std::ranges::count_if(pieces, is_range);
  if (ranges > 1) {
    warn_at(statement.source, statement.line,
            "with several ranges, each is just the name of one value; if that is meant, put them "
            "in double quotes");
  }
  if (ranges != 1) return std::nullopt;
  const auto own = std::ranges::find_if(pieces, is_range);
  const auto before = own - pieces.begin();
  Feature range = range_feature(statement, name, own->text).value_or(Feature());
  std::vector<std::string> others;
  for (const Piece& piece : pieces) {
    const bool is_trailing = &piece == &pieces.back() && piece.text.empty();
    if (&piece != &*own && !is_trailing) others.push_back(statement.name(piece.text));
  }
  if (others.empty()) return range;
  if (std::ranges::none_of(
          others, [](const std::string& each) { return whole_number_in(each).has_value(); })) {
    return Feature::integer(name, range.min, range.max, std::move(others));
  }
  if (const auto problem = schema_problem({range})) statement.fail(*problem);
  check_limit(range.value_count(), kMostListed, "values in a range beside other numbers",
              statement.source, statement.line);
  std::vector<std::string> values(others.begin(), others.begin() + before);
  for (Value value = range.min; value <= range.max; ++value)
    values.push_back(range.value_name(value));
  values.insert(values.end(), others.begin() + before, others.end());
  return with_numbers_ordered({Feature::nominal(name, values)}).front();
}

/// One bare value is more often a slip than a feature that never varies.
void check_lone_value(const Statement& statement, std::string_view value) {
  if (unquoted(value)) return;
  if (!is_plain_name(value) || value.find_first_of("/>") != std::string_view::npos ||
      value.find_first_of("0123456789") == value.find_first_not_of("+-.") ||
      value.find("..") != std::string_view::npos ||
      is_one_of(value, {"int", "integer", "number", "numeric", "real", "string", "text"})) {
    statement.fail(
        shown(value) +
        " is not a list of values; write `a, b, c`, `low < high` or a range of whole "
        "numbers `0..9` or of steps `0.5..2 step 0.1`, or put a single value in double quotes");
  }
}

/// In PICT `|` parts the names of one value, `(5)` is a weight, and `~` marks a value as wrong.
void check_not_pict(const Statement& statement, const std::vector<Piece>& values) {
  const auto has = [&](std::string_view separator) {
    return std::ranges::count(values, separator, &Piece::separator) > 0;
  };
  const auto is_marked = [](const Piece& value) {
    return pict::before_weight(value.text) || value.text.starts_with('~');
  };
  if ((has(",") && has("|")) || std::ranges::any_of(values, is_marked)) {
    warn_at(statement.source, statement.line,
            "this looks like a PICT model, but here `|` parts two values, and `(5)` and `~` belong "
            "to a value's name; to read it as PICT does, end the file's name in .pict");
  }
}

/// Options such as `-Wl,-s`, `-Xlint:all` and `-t ;` hold marks of this notation.
void check_whole_option(const Statement& statement) {
  const std::string_view line = trimmed(statement.first_line);
  const std::string_view option =
      trimmed(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
  const std::size_t mark = option.find_first_of(",:;#");
  const bool goes_on = statement.text.size() > option.size();
  if (!option.starts_with('-') || mark == std::string_view::npos || goes_on) return;
  if (mark + 1 < option.size() && (option[mark + 1] == ' ' || option[mark + 1] == '\t')) return;
  warn_at(
      statement.source, statement.line,
      fmt::format(
          "the `{}` ends a name here; if this line is one option, write it in double quotes: {}",
          option[mark], in_quotes(option)));
}

Feature feature_with_values(const Statement& statement, const std::string& name,
                            std::string_view values) {
  if (is_one_of(values, {"bool", "boolean"})) return Feature::boolean(name);
  values = unbracketed(values, "[{");
  if (values.empty()) {
    statement.fail(shown(name) +
                   " has no values; a Boolean takes no colon, and a name with one needs quotes: " +
                   shown(name + ':'));
  }
  if (auto range = range_feature(statement, name, values)) return *range;
  std::vector<Piece> pieces = statement.split(values, {",", ";", "|"});
  if (auto range = feature_with_range(statement, name, pieces)) return *range;
  const std::vector<Piece> ascending = statement.split(values, {"<=", "≤", "<"});
  const bool is_ordinal = ascending.size() > 1;
  if (is_ordinal && pieces.size() > 1) {
    statement.fail("the values are parted both by commas and by <; quote those that hold either");
  }
  check_not_pict(statement, pieces);
  if (is_ordinal) pieces = ascending;
  if (pieces.size() == 1) check_lone_value(statement, values);
  if (pieces.back().text.empty()) pieces.pop_back();
  std::vector<std::string> names;
  for (const Piece& piece : pieces) names.push_back(statement.name(piece.text));
  if (is_ordinal) return Feature::ordinal(name, names);
  std::string_view last = pieces.back().text;
  if (statement.split(last, {"or"}).size() > 1 ||
      (is_one_of(take_word(last), {"or"}) && !last.empty())) {
    statement.fail(shown(pieces.back().text) +
                   " may be one value or not; part values by commas alone, or quote it");
  }
  if (pieces.size() == 2 && are_yes_and_no(pieces[0].text, pieces[1].text))
    std::swap(names[0], names[1]);
  return Feature::nominal(name, names);
}

}  // namespace

std::string_view arithmetic_hint(std::string_view name) {
  return name.find_first_of("+-*%", 1) == std::string_view::npos || name.starts_with('-')
             ? ""
             : " (in arithmetic, put spaces around +, -, * and %)";
}

bool are_yes_and_no(std::string_view first, std::string_view second) {
  return is_one_of(first, {"yes", "y", "true"}) && is_one_of(second, {"no", "n", "false"});
}

Declarations::Declarations(const Schema& known) : schema_(known) {
  for (std::size_t i = 0; i < known.size(); ++i) {
    places_.emplace(known[i].name, i);
    composed_places_.emplace(composed(known[i].name), i);
  }
}

void Declarations::declare(const Statement& statement) {
  if (const auto list = statement.after("attributes")) {
    declare_attributes(statement, *list);
    return;
  }
  check_whole_option(statement);
  const std::vector<Piece> sides = statement.split(statement.text, {":"}, 2);
  if (sides.size() == 1 && pict::starts_constraints(statement.text) &&
      statement.text.find_first_of("=<>{") != std::string::npos) {
    statement.fail("this looks like a constraint of PICT; end the name of a PICT model in .pict");
  }
  if (sides.size() == 2) {
    Feature feature = feature_with_values(statement, statement.name(sides[0].text), sides[1].text);
    feature.description = statement.comment;
    add(statement, std::move(feature));
    return;
  }
  if (statement.split(statement.text, {"->", "=>", "→"}).size() > 1) {
    statement.fail(
        "this is a rule, where a feature was expected; rules go in a .constraints or .horn file");
  }
  const bool is_list = statement.split(statement.text, {",", "<", "..", " = "}).size() > 1;
  const std::string_view first = statement.split(statement.text, {","}, 2).front().text;
  const bool opens_values =
      !unquoted(first) && std::ranges::count(first, '(') > std::ranges::count(first, ')');
  if (is_list && (opens_values || statement.split(statement.text, {"=", "<", ".."}).size() > 1)) {
    statement.fail("a colon goes between a feature and its values: `Sky: Sunny, Rainy`");
  }
  if (is_list) {
    declare_attributes(statement, statement.text);
  } else {
    add(statement, {.name = statement.name(statement.text), .description = statement.comment});
  }
}

void Declarations::declare_attributes(const Statement& statement, std::string_view list) {
  list = unbracketed(list, "[{");
  std::vector<Piece> names = statement.split(list, {",", ";"});
  if (names.size() == 1) names = statement.split(list, {" ", "\t"});
  std::erase_if(names, [](const Piece& piece) { return piece.text.empty(); });
  for (const Piece& piece : names) {
    add(statement, {.name = statement.name(piece.text),
                    .description = names.size() == 1 ? statement.comment : ""});
  }
}

std::optional<std::size_t> Declarations::find(std::string_view piece) const {
  const auto place_of = [&](const std::string& name) -> std::optional<std::size_t> {
    if (const auto same = places_.find(name); same != places_.end()) return same->second;
    const auto found = composed_places_.find(composed(name));
    return found == composed_places_.end() ? std::nullopt : std::optional(found->second);
  };
  if (const auto quoted = unquoted(piece)) return place_of(*quoted);
  if (const auto place = place_of(std::string(piece))) return place;
  std::vector<std::string> words;
  while (!piece.empty()) words.emplace_back(take_word(piece));
  if (const auto place = place_of(joined(words, " "))) return place;
  const std::string tight = joined(words, "");
  return tight.find('=') == std::string::npos ? std::nullopt : place_of(tight);
}

std::size_t Declarations::require(const Statement& statement, std::string_view piece) const {
  if (const auto place = find(piece)) return *place;
  const std::string name = statement.name(piece);
  // The nearest name would be another threshold, and so another rule.
  if (const std::size_t sign = name.find_first_of("<>");
      sign != std::string::npos && name.substr(sign, 2) != ">=") {
    const std::string threshold = std::string(trimmed(name.substr(0, sign))) + ">=";
    if (std::ranges::any_of(schema_,
                            [&](auto& each) { return each.name.starts_with(threshold); })) {
      statement.fail(
          fmt::format("{} is not a feature; a rule can name only the least value, as in {}",
                      shown(name), shown(threshold + "VALUE")));
    }
  }
  statement.fail(
      fmt::format("{} is not a feature{}{}", shown(name),
                  name.find_first_of("+*%") == std::string::npos ? "" : arithmetic_hint(name),
                  did_you_mean(name, feature_names(schema_))));
}

std::size_t Declarations::find_or_add(const Statement& statement, std::string_view piece) {
  if (const auto place = find(piece)) return *place;
  const std::string name = statement.name(piece);
  if (!is_plain_name(piece)) {
    statement.fail(shown(name) + " is not a name; put & between names, or a name in double quotes");
  }
  const auto [alike, is_new] = undeclared_in_lower_case_.emplace(lower_case(name), schema_.size());
  if (!is_new && name.size() > 1) {
    statement.fail(fmt::format("{} is new{} To have both, list them after `attributes:`",
                               shown(name), did_you_mean(name, {schema_[alike->second].name})));
  }
  add(statement, Feature::boolean(name));
  return schema_.size() - 1;
}

void Declarations::add(const Statement& statement, Feature feature) {
  check_limit(schema_.size() + 1, limits::kFeatures, "features", statement.source, statement.line);
  if (feature.name.empty()) statement.fail("a name is missing");
  if (const auto problem = schema_problem({feature})) statement.fail(*problem);
  if (!places_.emplace(feature.name, schema_.size()).second) {
    statement.fail(shown(feature.name) + " is declared twice");
  }
  composed_places_.emplace(composed(feature.name), schema_.size());
  schema_.push_back(std::move(feature));
}

std::string declaration_end(const Feature& feature) {
  const std::string& text = feature.description;
  if (text.empty()) return "\n";
  const bool is_plain =
      trimmed(text) == text && quoted_length(text) == 0 && printable(text) == text;
  return "  # " + (is_plain ? text : in_quotes(text)) + '\n';
}

}  // namespace querist::notation
