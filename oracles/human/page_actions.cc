#include "querist/oracles/human/page_actions.h"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/formats/json.h"
#include "querist/oracles/human/counterexample.h"
#include "querist/oracles/human/ending.h"
#include "querist/oracles/human/page_forms.h"
#include "querist/oracles/human/page_state.h"

namespace querist {
namespace {

HttpResponse outcome_of(bool is_done) { return {.status = is_done ? 200U : 409U}; }

HttpResponse objecting(unsigned status, const Objection& objection) {
  boost::json::object refusal{{"reason", objection.reason}};
  if (objection.answer_id) refusal["answerId"] = *objection.answer_id;
  return {status, "application/json", json_line(refusal)};
}

/// A second click or a retry says the same as the first, and needs no word.
HttpResponse too_late(const boost::json::value& body, const Desk& desk, const Wording& wording) {
  const std::optional<Desk::Reply> first = desk.reply_to(text_field(body, "question"));
  if (!first) return outcome_of(false);
  const auto* judgement = std::get_if<Judgement>(&*first);
  bool is_same = judgement == nullptr ? std::get<Label>(*first) == label_field(body)
                                      : judgement->verdict == verdict_on_rule(label_field(body));
  if (is_same && judgement != nullptr && judgement->counterexample) {
    is_same = wording.as_written(judgement->counterexample->instance) == values_field(body);
  }
  if (is_same) return outcome_of(false);
  return objecting(409, {"That question got a different answer first, in another tab, so this one "
                         "was not recorded. You can change it under “Your answers”."});
}

HttpResponse take_edit(const boost::json::value& body, Desk& desk) {
  const DeskView view = desk.view();
  const Answer* old = editable_answer(view, number_field(body, "answerId"));
  if (old == nullptr) return outcome_of(false);
  const Instance written = values_field(body);
  if (const auto objection = objection_to(written, *old->rule, view, *view.wording)) {
    return objecting(422, *objection);
  }
  const Judgement edited = refutation(written, text_field(body, "name"), *view.wording);
  return outcome_of(desk.instruct({.kind = Instruction::Kind::kEdit,
                                   .answer_id = old->id,
                                   .counterexample = *edited.counterexample}));
}

/// Calls `use` with what the form for a rule says, unless that cannot be read.
HttpResponse with_stated_rule(const boost::json::value& body, const Desk& desk,
                              const std::function<HttpResponse(const Conjunction&)>& use) {
  try {
    return use(stated_rule(body, desk.wording().features()));
  } catch (const InputError& error) {
    return objecting(422, {error.what()});
  }
}

/// The rule is named by its words, so that a tab which is out of date settles no other.
HttpResponse take_settlement(const boost::json::value& body, Desk& desk) {
  const DeskView view = desk.view();
  const std::shared_ptr<const Progress> progress = view.progress;
  if (!progress || label_field(body) == Label::kUnknown) return outcome_of(false);
  std::vector<std::optional<Conjunction>> rules{progress->clash.rule};
  for (const ReadableRule& rule : readable_rules(*progress, *view.wording))
    rules.push_back(rule.never);
  for (const std::optional<Conjunction>& never : rules) {
    if (!never || desk.wording().forbidding(*never).sentence() != text_field(body, "rule"))
      continue;
    return outcome_of(desk.instruct(
        {.kind = Instruction::Kind::kSettle, .label = label_field(body), .never = *never}));
  }
  return outcome_of(false);
}

HttpResponse take_label(const boost::json::value& body, Desk& desk) {
  const std::shared_ptr<const Progress> progress = desk.view().progress;
  const auto place = static_cast<std::size_t>(number_field(body, "row"));
  if (!progress || place >= progress->pool.rows.size()) return outcome_of(false);
  Example row = progress->pool.rows[place];
  row.label = label_field(body);
  return outcome_of(desk.instruct({.kind = Instruction::Kind::kLabel, .counterexample = row}));
}

}  // namespace

HttpResponse take_answer(const boost::json::value& body, Desk& desk) {
  const std::string id = text_field(body, "question");
  const Label label = label_field(body);
  const DeskView view = desk.view();
  if (!view.question || view.question->id != id) return too_late(body, desk, *view.wording);
  const auto* rule = std::get_if<Rule>(&view.question->subject);
  if (rule == nullptr) return outcome_of(desk.answer(id, label));
  if (label != Label::kNegative)
    return outcome_of(desk.answer(id, Judgement{verdict_on_rule(label)}));
  const Instance written = values_field(body);
  if (const auto objection = objection_to(written, *rule, view, *view.wording)) {
    return objecting(422, *objection);
  }
  return outcome_of(desk.answer(id, refutation(written, text_field(body, "name"), *view.wording)));
}

HttpResponse take_instruction(const boost::json::value& body, Desk& desk) {
  const std::string kind = text_field(body, "kind");
  if (kind == "stop") return outcome_of(desk.instruct({Instruction::Kind::kStop}));
  if (kind == "stand") return outcome_of(desk.instruct({Instruction::Kind::kStand}));
  if (kind == "undo") return outcome_of(desk.undo());
  if (kind == "further") return outcome_of(desk.instruct({Instruction::Kind::kLookFurther}));
  if (kind == "settle") return take_settlement(body, desk);
  if (kind == "label") return take_label(body, desk);
  if (kind == "state") {
    return with_stated_rule(body, desk, [&](const Conjunction& never) {
      return outcome_of(desk.instruct({.kind = Instruction::Kind::kState, .never = never}));
    });
  }
  if (kind == "edit") return take_edit(body, desk);
  const std::int64_t id = number_field(body, "answerId");
  if (kind == "retract") return outcome_of(desk.instruct({Instruction::Kind::kRetract, id}));
  if (kind == "change")
    return outcome_of(desk.instruct({Instruction::Kind::kChange, id, label_field(body)}));
  throw InputError(
      "\"kind\" must be retract, change, edit, state, settle, label, further, undo, stand or stop");
}

HttpResponse preview_rule(const boost::json::value& body, const Desk& desk) {
  return with_stated_rule(body, desk, [&](const Conjunction& never) {
    const boost::json::object reading{{"sentence", desk.wording().forbidding(never).sentence()}};
    return HttpResponse{200, "application/json", json_line(reading)};
  });
}

HttpResponse recall_example(const boost::json::value& body, const Desk& desk) {
  const DeskView view = desk.view();
  const Answer* old = editable_answer(view, number_field(body, "answerId"));
  if (old == nullptr) return outcome_of(false);
  return {200, "application/json", example_form(*old, view, *view.wording)};
}

}  // namespace querist
