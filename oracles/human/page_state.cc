#include "querist/oracles/human/page_state.h"

#include <fmt/core.h>

#include <array>
#include <boost/json.hpp>
#include <functional>
#include <ranges>

#include "querist/formats/answer_list.h"
#include "querist/formats/file.h"
#include "querist/formats/json.h"
#include "querist/formats/result_file.h"
#include "querist/oracles/human/counterexample.h"
#include "querist/oracles/human/prompt.h"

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
  return {{"name", feature.name},           {"description", feature.description},
          {"kind", name_of(feature.kind)},  {"values", strings(feature.values)},
          {"min", value_json(feature.min)}, {"max", value_json(feature.max)}};
}

JsonArray phrases_json(const std::vector<Phrase>& phrases) {
  return array_of(phrases, [](const Phrase& phrase) {
    return JsonObject{{"text", phrase.text}, {"description", phrase.description}};
  });
}

JsonObject question_json(const DeskView& view, const Wording& wording) {
  constexpr std::array kKinds = {"case", "rule", "example"};
  constexpr std::array kSources = {"open", "premise", "conclusion", "forced"};
  const Prompt prompt = prompt_for(view, wording);
  JsonObject question{{"id", view.question->id},   {"kind", kKinds.at(std::size_t(prompt.kind))},
                      {"heading", prompt.heading}, {"hint", prompt.hint},
                      {"yes", prompt.yes},         {"no", prompt.no}};
  if (const auto* rule = std::get_if<Rule>(&view.question->subject)) {
    question["premise"] = phrases_json(wording.phrases(rule->premise));
    question["conclusion"] = phrases_json(wording.phrases(rule->conclusion));
    question["sentence"] = wording.sentence(*rule);
    question["allowsUnknown"] = allows_unknown_values(view);
    question["prefill"] = array_of(prefilled(*rule, view, wording), [&](const Prefill& each) {
      return JsonObject{{"value", value_json(each.value)},
                        {"source", kSources.at(std::size_t(each.source))}};
    });
  } else {
    question["values"] = values_json(prompt.values);
  }
  if (prompt.closest) {
    question["closest"] = {{"caption", prompt.closest->caption},
                           {"values", values_json(prompt.closest->values)}};
  }
  return question;
}

JsonArray rules_json(const RuleFindings& findings, const Wording& wording) {
  const auto texts = [&](const AttributeSet& attributes) {
    return array_of(wording.phrases(attributes), [](const Phrase& phrase) { return phrase.text; });
  };
  return array_of(readable_rules(findings, wording), [&](const LearnedRule& learned) {
    return JsonObject{{"premise", texts(learned.rule.premise)},
                      {"conclusion", texts(learned.rule.conclusion)},
                      {"confirmed", learned.certain}};
  });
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
          {"isEstimate", findings.size_is_estimate}};
}

JsonArray answers_json(const std::vector<Answer>& answers, const Wording& wording) {
  return array_of(answers, [&](const Answer& answer) {
    const Recollection recalled = recollection_of(answer, wording);
    return JsonObject{{"id", answer.id},
                      {"question", recalled.question},
                      {"label", name_of(recalled.label)},
                      {"example", recalled.example},
                      {"isCase", answer.kind == QuestionKind::kMembership}};
  });
}

JsonArray downloads_json(const Progress& progress) {
  JsonArray downloads;
  const auto offer = [&](std::string_view title, std::string_view name, const std::string& text) {
    downloads.push_back(JsonObject{{"title", title}, {"name", name}, {"content", text}});
  };
  const Result& result = progress.result;
  const bool has_rules = std::holds_alternative<RuleFindings>(result.findings);
  const std::string name = has_rules ? "rules.horn" : "learned.concept";
  try {
    offer(has_rules ? "Rules" : "Concept", name, result_as(result, extension_of(name)));
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): not every result has that form.
  }
  offer("Summary", "result.txt", result_text(result));
  offer("Full result", "result.json", result_json(result));
  offer("Your answers", "answers.csv", answers_csv(progress.history, result.schema));
  return downloads;
}

JsonObject ending_json(const Progress& progress, const Wording& wording) {
  const Result& result = progress.result;
  return {{"status", name_of(result.status)},
          {"headline", headline_of(result.status)},
          {"statement", result.guarantee.statement},
          {"assumes", strings(result.guarantee.assumes)},
          {"notes", strings(result.notes)},
          {"clash", strings(lines_about(result.conflict, result.conflict_rules, wording))},
          {"downloads", downloads_json(progress)}};
}

JsonObject progress_json(const Progress& progress, const Wording& wording) {
  constexpr std::array kStages = {"asking", "clash", "review", "ended"};
  JsonObject json{{"stage", kStages.at(std::size_t(progress.stage))},
                  {"asked", progress.asked},
                  {"saved", progress.result.queries.deduced},
                  {"resume", progress.result.resume},
                  {"history", answers_json(progress.history, wording)}};
  if (const auto* rules = std::get_if<RuleFindings>(&progress.result.findings)) {
    json["rules"] = rules_json(*rules, wording);
  } else {
    json["concept"] =
        concept_json(std::get<ConceptFindings>(progress.result.findings), progress, wording);
  }
  if (progress.stage == Stage::kClash) {
    const ClashingFacts& clash = progress.clash;
    json["clash"] = {{"explanation", clash_explanation(progress)},
                     {"answers", answers_json(clash.answers, wording)},
                     {"given", strings(lines_about(clash.given, clash.given_rules, wording))}};
  } else if (progress.stage != Stage::kAsking) {
    json["ending"] = ending_json(progress, wording);
  }
  return json;
}

}  // namespace

std::string page_state(const DeskView& view, const Wording& wording, const std::string& version) {
  JsonObject state{{"version", version},
                   {"conceptName", wording.concept_name()},
                   {"features", array_of(wording.features(), feature_json)},
                   {"learnerHasLeft", view.learner_has_left},
                   {"isSettled", view.is_settled}};
  if (view.question) state["question"] = question_json(view, wording);
  if (view.progress) state["progress"] = progress_json(*view.progress, wording);
  return json_line(state);
}

}  // namespace querist
