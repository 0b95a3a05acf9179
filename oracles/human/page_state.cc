#include "querist/oracles/human/page_state.h"

#include <fmt/core.h>

#include <array>
#include <boost/json.hpp>
#include <functional>
#include <ranges>

#include "querist/formats/json.h"
#include "querist/formats/result_file.h"
#include "querist/logic/form.h"
#include "querist/oracles/human/counterexample.h"
#include "querist/oracles/human/ending.h"
#include "querist/oracles/human/prompt.h"
#include "querist/system/file.h"

namespace querist {
namespace {

using JsonArray = boost::json::array;
using JsonObject = boost::json::object;
using JsonValue = boost::json::value;

constexpr std::size_t kMostGeneralShown = 20;

template <typename Range, typename Convert>
JsonArray array_of(const Range& items, Convert convert) {
  JsonArray array;
  for (const auto& item : items) array.emplace_back(convert(item));
  return array;
}

JsonArray strings(const std::vector<std::string>& texts) {
  return array_of(texts, std::identity());
}

/// In decimal, since JavaScript's numbers cannot hold every value.
JsonValue value_json(Value value) {
  return value == kUnknownValue ? JsonValue() : JsonValue(std::to_string(value));
}

JsonArray values_json(const Instance& instance) { return array_of(instance.values(), value_json); }

JsonObject feature_json(const Feature& feature) {
  return {{"name", feature.name},
          {"description", feature.description},
          {"kind", name_of(feature.kind)},
          {"values", strings(feature.values)},
          {"min", value_json(feature.min)},
          {"max", value_json(feature.max)},
          {"isNumeric", feature.is_numeric()}};
}

JsonArray phrases_json(const std::vector<Phrase>& phrases) {
  return array_of(phrases, [](const Phrase& phrase) {
    return JsonObject{{"text", phrase.text}, {"description", phrase.description}};
  });
}

JsonObject rule_json(const RuleWords& words) {
  return {{"premise", phrases_json(words.premise)},
          {"conclusion", phrases_json(words.conclusion)},
          {"isChoice", words.is_choice},
          {"sentence", words.sentence()}};
}

void add_form(JsonObject& question, const Rule& rule, const DeskView& view,
              const Wording& wording) {
  constexpr std::array kSources = {"open", "premise", "conclusion", "forced"};
  const std::vector<Prefill> prefill = prefilled(rule, view, wording);
  question["allowsUnknown"] = allows_unknown_values(view);
  question["name"] = "";
  question["values"] = array_of(starting_values(prefill, view), value_json);
  question["prefill"] = array_of(prefill, [&](const Prefill& each) {
    return JsonObject{{"value", value_json(each.value)},
                      {"source", kSources.at(std::size_t(each.source))}};
  });
  JsonArray& rows = question["rows"].emplace_array();
  if (!view.progress || !rule.premise.empty() || !rule.impossible) return;
  for (const Example& row : view.progress->pool.rows) {
    if (const std::optional<Instance> written = wording.as_written(row.instance)) {
      rows.push_back(JsonObject{{"name", row.name}, {"values", values_json(*written)}});
    }
  }
}

JsonObject question_json(const DeskView& view, const Wording& wording) {
  constexpr std::array kKinds = {"case", "rule", "example", "combination", "constraint", "range"};
  const Prompt prompt = prompt_for(view, wording);
  JsonObject question{{"id", view.question->id},   {"kind", kKinds.at(std::size_t(prompt.kind))},
                      {"heading", prompt.heading}, {"hint", prompt.hint},
                      {"yes", prompt.yes},         {"no", prompt.no}};
  for (const auto& field : rule_json(prompt.rule)) question[field.key()] = field.value();
  question["values"] = values_json(prompt.values);
  question["spans"] = strings(prompt.spans);
  if (const auto* rule = std::get_if<Rule>(&view.question->subject)) {
    add_form(question, *rule, view, wording);
  }
  if (prompt.closest) {
    question["closest"] = {{"caption", prompt.closest->caption},
                           {"values", values_json(prompt.closest->values)}};
  }
  return question;
}

JsonArray rules_json(const Progress& progress, const Wording& wording) {
  const auto texts = [](const std::vector<Phrase>& phrases) {
    return array_of(phrases, [](const Phrase& phrase) { return phrase.text; });
  };
  JsonArray rules;
  for (const auto& [words, standing, never] : readable_rules(progress, wording)) {
    if (words.forbids_all()) continue;
    rules.push_back(JsonObject{{"premise", texts(words.premise)},
                               {"conclusion", texts(words.conclusion)},
                               {"isChoice", words.is_choice},
                               {"sentence", words.sentence()},
                               {"standing", name_of(standing)},
                               {"canBeOverruled", never.has_value()}});
  }
  return rules;
}

JsonObject concept_json(const ConceptFindings& findings, const Progress& progress,
                        const Wording& wording) {
  const auto sentence = [&](const Conjunction& member) { return wording.sentence(member); };
  std::vector<std::string> sizes = progress.earlier_sizes;
  sizes.push_back(findings.version_space_size);
  return {{"specific", findings.specific ? JsonValue(sentence(*findings.specific)) : JsonValue()},
          {"general", array_of(std::views::take(findings.general, kMostGeneralShown), sentence)},
          {"hasMore", findings.general_truncated || findings.general.size() > kMostGeneralShown},
          {"sizes", strings(sizes)},
          {"isEstimate", findings.size_is_estimate},
          {"remark", concept_remark(findings)}};
}

JsonArray answers_json(const std::vector<Answer>& answers, const Progress& progress,
                       const Wording& wording) {
  const bool names_givers = has_other_givers(progress);
  return array_of(answers, [&](const Answer& answer) {
    const Recollection recalled = recollection_of(answer, wording);
    return JsonObject{{"id", answer.id},
                      {"question", recalled.question},
                      {"label", name_of(recalled.label)},
                      {"example", recalled.example},
                      {"giver", names_givers ? answer.giver : ""},
                      {"isCase", recalled.takes_a_label},
                      {"hasExample", answer.rule && answer.example}};
  });
}

JsonArray downloads_json(const Progress& progress, const Wording& wording) {
  JsonArray downloads;
  const auto offer = [&](std::string_view title, std::string_view use, std::string_view name,
                         const std::string& text) {
    downloads.push_back(
        JsonObject{{"title", title}, {"use", use}, {"name", name}, {"content", text}});
  };
  const Result& result = progress.result;
  const auto offer_result = [&](std::string_view title, std::string_view use, const char* name) {
    try {
      offer(title, use, name, result_as(result, extension_of(name)));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): not every result has that form.
    }
  };
  if (!progress.pool.table_csv.empty()) {
    offer("Labelled table", "for a spreadsheet", "labelled.csv",
          for_spreadsheets(progress.pool.table_csv));
  }
  const bool is_concept = form_of(result) == Form::kConcept;
  Progress accepted = progress;
  accepted.stage = Stage::kEnded;
  offer(is_concept ? "The concept" : "The rules", "to read",
        is_concept ? "concept.txt" : "rules.txt", ending_text(accepted, wording));
  const bool fits = result.status != Status::kInconsistent;
  if (fits && is_concept) {
    offer_result("Concept file", "for Querist", "learned.concept");
  } else if (fits) {
    offer_result("Rules file", "for Querist",
                 form_of(result) == Form::kRules && is_boolean(wording.features())
                     ? "rules.horn"
                     : "rules.constraints");
  }
  offer("Full result", "for programs", "result.json", result_json(result));
  offer("Your answers", "for a spreadsheet", "answers.csv",
        for_spreadsheets(answers_in_words_csv(progress.history, wording)));
  return downloads;
}

JsonObject ending_json(const Progress& progress, const Wording& wording) {
  const EndingWords ending = ending_of(progress, wording);
  const auto part_json = [](const EndingPart& part) {
    return JsonObject{{"title", part.title}, {"lines", strings(part.lines)}};
  };
  const auto row_json = [&](const Example& row) {
    return JsonObject{{"name", row.name},
                      {"label", name_of(row.label)},
                      {"source", row.note},
                      {"values", wording.summary(row.instance)}};
  };
  return {{"concept", part_json(concept_found(progress.result, wording))},
          {"rows", array_of(progress.pool.rows, row_json)},
          {"canLookFurther", progress.can_look_further},
          {"status", name_of(progress.result.status)},
          {"isSuccess", ending.is_success},
          {"headline", ending.headline},
          {"statement", ending.statement},
          {"remarks", strings(ending.remarks)},
          {"parts", array_of(ending.parts, part_json)},
          {"downloads", downloads_json(progress, wording)}};
}

JsonObject clash_json(const Progress& progress, const Wording& wording) {
  const ClashingFacts& clash = progress.clash;
  JsonObject json{{"heading", clash_heading(progress)},
                  {"explanation", clash_explanation(progress)},
                  {"answers", answers_json(clash.answers, progress, wording)},
                  {"given", strings(lines_about(clash, wording))}};
  if (!clash.rule) return json;
  json["rule"] = rule_json(wording.forbidding(*clash.rule));
  json["sides"] = array_of(std::array{true, false}, [&](bool is_against) {
    const auto id_of = [](const Answer& answer) { return answer.id; };
    return JsonObject{{"heading", side_heading(clash, is_against)},
                      {"ids", array_of(side_of(clash, is_against), id_of)}};
  });
  return json;
}

JsonObject progress_json(const Progress& progress, const Wording& wording) {
  constexpr std::array kStages = {"asking", "clash", "review", "ended"};
  const char* undone = undo_words(progress);
  JsonObject json{{"stage", kStages.at(std::size_t(progress.stage))},
                  {"asked", progress.asked},
                  {"saved", progress.result.queries.deduced},
                  {"resume", progress.result.resume},
                  {"giver", progress.giver},
                  {"outlook", outlook_of(progress)},
                  {"undo", undone != nullptr ? undone : ""},
                  {"takesStatements", progress.takes_statements},
                  {"history", answers_json(progress.history, progress, wording)}};
  if (const auto* found = findings_if<ConceptFindings>(progress.result)) {
    json["concept"] = concept_json(*found, progress, wording);
  } else {
    json["rules"] = rules_json(progress, wording);
    json["blindSpot"] =
        is_boolean(wording.features()) ? "" : blind_spot_of(progress.result, wording);
  }
  if (progress.stage == Stage::kClash) {
    json["clash"] = clash_json(progress, wording);
  } else if (progress.stage != Stage::kAsking) {
    json["ending"] = ending_json(progress, wording);
  }
  return json;
}

}  // namespace

std::string page_state(const DeskView& view, const Wording& wording, const std::string& version,
                       const std::string& restart) {
  JsonObject state{{"version", version},
                   {"conceptName", wording.concept_name()},
                   {"features", array_of(wording.features(), feature_json)},
                   {"learnerHasLeft", view.learner_has_left},
                   {"isSettled", view.is_settled},
                   {"restart", restart}};
  if (view.question) state["question"] = question_json(view, wording);
  if (view.progress) state["progress"] = progress_json(*view.progress, wording);
  return json_line(state);
}

std::string example_form(const Answer& refutation, const DeskView& view, const Wording& wording) {
  DeskView then = view;
  then.question = {fmt::format("answer {}", refutation.id), *refutation.rule};
  JsonObject question = question_json(then, wording);
  question["name"] = refutation.example->name;
  if (const std::optional<Instance> written = wording.as_written(refutation.example->instance)) {
    question["values"] = values_json(*written);
  }
  return json_line(question);
}

}  // namespace querist
