// Horn rules in files and for people.

#include <fmt/core.h>

#include <algorithm>

#include "querist/formats/dimacs.h"
#include "querist/formats/forms/result_form.h"
#include "querist/formats/json/lists.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/results/exports.h"
#include "querist/formats/results/prolog.h"
#include "querist/logic/horn/closure_index.h"
#include "querist/logic/horn/short_rules.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::results {
namespace of_rules {
namespace {

const RuleFindings& found_in(const Result& result) {
  return std::get<RuleFindings>(result.findings);
}

void write_json(const Result& result, boost::json::object& json) {
  const RuleFindings& found = found_in(result);
  const Schema& schema = result.schema;
  json["rules"].emplace_array();
  json["rules_truncated"] = found.truncated;
  json["certain_rules"] = to_json(found.certain_rules, schema);
  json["given_rules"] = to_json(found.given_rules, schema);
  json["open_rules"] = to_json(found.open_rules, schema);
  boost::json::array witnesses;
  for (const Witness& witness : found.witnesses) {
    boost::json::object& item = witnesses.emplace_back(boost::json::object()).as_object();
    item["positives"] = json_list(witness.positives, schema);
    item["negative"] = to_json(witness.negative, schema);
  }
  json["witnesses"] = std::move(witnesses);
}

std::vector<LongList> long_lists(const Result& result) {
  return {long_list("rules", found_in(result).rules, result.schema)};
}

void read_json(const JsonNode& root, const JsonReader& reader, Result& result) {
  if (!is_boolean(result.schema)) root["schema"].fail("rules need Boolean features");
  const bool is_exact = result.status == Status::kExact;
  RuleFindings found{.truncated = root["rules_truncated"].truth(),
                     .certain_rules = reader.rules(root["certain_rules"]),
                     .open_rules = reader.rules(root["open_rules"]),
                     .given_rules = reader.rules(root["given_rules"])};
  HornTheory rules = reader.rules(root["rules"]);
  for (const JsonNode& item : root["rules"].items()) {
    LearnedRule learned{.rule = std::move(rules[found.rules.size()]),
                        .certain = item["certain"].is_null() ? is_exact : item["certain"].truth(),
                        .note = item["note"].text()};
    if (!item["support"].is_null()) learned.support = item["support"].count();
    found.rules.push_back(std::move(learned));
  }
  found.witnesses = root["witnesses"].list([&](const JsonNode& item) {
    return Witness{reader.examples(item["positives"]), reader.example(item.required("negative"))};
  });
  result.findings = std::move(found);
}

boost::json::value hypothesis_json(const Result& result) {
  return to_json(found_in(result).theory(), result.schema);
}

std::string what_was_found(const Result& result) {
  const RuleFindings& found = found_in(result);
  return counted(result.declared.empty() ? found.rules.size() : short_rules(found, result).size(),
                 "rule");
}

std::string remark_on(const ShortRule& each) {
  if (each.source == nullptr) return "";
  std::string remark;
  if (each.source->support && !each.rule.impossible) {
    remark = (each.has_same_support ? "" : "at least ") + counted(*each.source->support, "row");
  }
  return remark + (remark.empty() || each.source->note.empty() ? "" : "; ") + each.source->note;
}

void add_witnesses(Summary& summary, const std::vector<Witness>& witnesses,
                   const DeclaredView& view) {
  constexpr std::size_t kMostWitnesses = 3;
  for (std::size_t i = 0; i < std::min(witnesses.size(), kMostWitnesses); ++i) {
    Section section{fmt::format("Witness {} of {}, a case that needs one thing or another", i + 1,
                                witnesses.size())};
    const Example& negative = witnesses[i].negative;
    std::vector<std::string> additions;
    for (const Example& positive : witnesses[i].positives) {
      section.items.push_back(example_item(positive, view));
      additions.push_back(
          view.text(positive.instance.true_attributes() - negative.instance.true_attributes()));
    }
    section.items.push_back(example_item(negative, view));
    section.items.back().details = {{"passes", "with " + joined(additions, ", or with ")}};
    summary.sections.push_back(std::move(section));
  }
  if (witnesses.size() > kMostWitnesses) {
    summary.closing.emplace_back("The JSON has the other witnesses.");
  }
}

void add_sections(Summary& summary, const Result& result) {
  const RuleFindings& found = found_in(result);
  const DeclaredView view(result.schema, result.declared);
  Section certain{"Certain rules"};
  Section guessed{result.guarantee.kind == GuaranteeKind::kTested ? "Rules that passed the tests"
                                                                  : "Guessed rules"};
  const ClosureIndex given(result.schema.size(), found.given_rules);
  HornTheory known_before;
  for (const ShortRule& each : short_rules(found, result)) {
    if (given.entails(each.rule)) {
      known_before.push_back(each.rule);
      continue;
    }
    // A proved guarantee covers every rule, whatever was confirmed on the way.
    const bool is_certain = each.certain || result.status == Status::kExact;
    (is_certain ? certain : guessed).items.push_back({view.text(each.rule), remark_on(each)});
  }
  if (guessed.items.empty() && result.status != Status::kStopped) certain.title = "Rules";
  summary.sections.push_back(std::move(certain));
  summary.sections.push_back(std::move(guessed));
  const auto rule_item = [&](const Rule& rule) { return Item{view.text(rule)}; };
  summary.sections.push_back(listing("Rules known at the start", known_before, rule_item));
  if (found.truncated) summary.opening.emplace_back("A cap left further rules out.");
  summary.sections.push_back(
      listing("Rules that the oracle could not decide", found.open_rules, rule_item));
  add_witnesses(summary, found.witnesses, view);
  if (result.status != Status::kEnvelope) return;
  summary.opening.insert(
      summary.opening.begin() + 1,
      R"(A rule says "if all of these, then that". It cannot say "this needs A or B", )"
      "and the witnesses below show such a need.");
}

std::string as_horn(const Result& result) {
  return comment_on(result, "#") + horn_text(found_in(result).theory(), result.schema);
}

std::string as_dimacs(const Result& result) {
  return comment_on(result, kDimacsComment) +
         dimacs_text(as_cnf(found_in(result).theory(), result.schema));
}

std::string as_csv(const Result& result) {
  std::string text = csv_row({"if", "then", "certain", "support", "note"});
  for (const auto& [rule, certain, support, note] : found_in(result).rules) {
    text += csv_row({to_text(rule.premise, result.schema),
                     rule.impossible ? "false" : to_text(rule.conclusion, result.schema),
                     certain ? "yes" : "no", support ? std::to_string(*support) : "", note});
  }
  return text;
}

std::string as_prolog(const Result& result) {
  std::string text =
      "% Assert given(Name) for each true attribute; then ask holds(Name), or impossible.\n"
      ":- dynamic given/1 as incremental.\n:- dynamic impossible/0.\n"
      ":- discontiguous holds/1, impossible/0.\n"
      ":- table holds/1 as incremental.\nholds(Name) :- given(Name).\n";
  const auto holds = [&](std::size_t i) {
    return "holds(" + prolog::atom(result.schema[i].name) + ")";
  };
  for (const LearnedRule& learned : found_in(result).rules) {
    std::vector<std::string> body;
    for (const std::size_t i : learned.rule.premise) body.push_back(holds(i));
    if (learned.rule.impossible) text += prolog::clause("impossible", body);
    for (const std::size_t i : learned.rule.conclusion) text += prolog::clause(holds(i), body);
  }
  return prolog::file_of(result, text);
}

/// An arrow for each rule, by way of an & where it has several conditions; dashed unless certain.
std::string as_dot(const Result& result) {
  const Schema& schema = result.schema;
  std::string edges;
  AttributeSet used(schema.size());
  std::size_t junctions = 0;
  for (const ShortRule& each : short_rules(found_in(result), result)) {
    const Rule& rule = each.rule;
    const char* style = each.certain || result.status == Status::kExact ? "" : " [style=dashed]";
    std::string from = "\"true\"";
    if (rule.premise.count() == 1) from = fmt::format("a{}", *rule.premise.begin());
    if (rule.premise.count() > 1) {
      from = fmt::format("and{}", junctions++);
      edges += fmt::format("  {} [label=\"&\", shape=circle, margin=0, width=0.3];\n", from);
      for (const std::size_t i : rule.premise) {
        edges += fmt::format("  a{} -> {} [arrowhead=none]{};\n", i, from, style);
      }
    }
    if (rule.impossible) edges += fmt::format("  {} -> \"false\"{};\n", from, style);
    for (const std::size_t i : rule.conclusion) {
      edges += fmt::format("  {} -> a{}{};\n", from, i, style);
    }
    used |= rule.premise | rule.conclusion;
  }
  std::string nodes = "  rankdir=LR;\n";
  for (const std::size_t i : used) {
    nodes += fmt::format("  a{} [label={}, style=rounded];\n", i, dot_quoted(schema[i].name));
  }
  return dot_of(result, nodes + edges);
}

}  // namespace
}  // namespace of_rules

const ResultForm& rules_form() {
  static const ResultForm form{.noun = "rules",
                               .write_json = of_rules::write_json,
                               .long_lists = of_rules::long_lists,
                               .read_json = of_rules::read_json,
                               .hypothesis_json = of_rules::hypothesis_json,
                               .what_was_found = of_rules::what_was_found,
                               .add_sections = of_rules::add_sections,
                               .files = {{".horn", of_rules::as_horn},
                                         {".dimacs", of_rules::as_dimacs},
                                         {".cnf", of_rules::as_dimacs},
                                         {".pl", of_rules::as_prolog},
                                         {".dot", of_rules::as_dot},
                                         {".csv", of_rules::as_csv}}};
  return form;
}

}  // namespace querist::results
