#include "querist/oracles/human/page_actions.h"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/formats/json.h"
#include "querist/oracles/human/counterexample.h"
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
HttpResponse too_late(const boost::json::value& body, const Desk& desk) {
  const std::optional<Desk::Reply> first = desk.reply_to(text_field(body, "question"));
  if (!first) return outcome_of(false);
  const auto* judgement = std::get_if<Judgement>(&*first);
  bool is_same = judgement == nullptr ? std::get<Label>(*first) == label_field(body)
                                      : judgement->verdict == verdict_on_rule(label_field(body));
  if (is_same && judgement != nullptr && judgement->counterexample) {
    is_same = desk.wording().as_written(judgement->counterexample->instance) == values_field(body);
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
  if (const auto objection = objection_to(written, *old->rule, view, desk.wording())) {
    return objecting(422, *objection);
  }
  const Judgement edited = refutation(written, text_field(body, "name"), desk.wording());
  return outcome_of(desk.wish(
      {.kind = Wish::Kind::kEdit, .answer_id = old->id, .counterexample = *edited.counterexample}));
}

HttpResponse take_statement(const boost::json::value& body, Desk& desk) {
  const Conjunction never = ranges_field(body, desk.wording().features());
  if (never.conditions.empty()) return objecting(422, {"Pick the values that never go together."});
  return outcome_of(desk.wish({.kind = Wish::Kind::kState, .never = never}));
}

}  // namespace

HttpResponse take_answer(const boost::json::value& body, Desk& desk) {
  const std::string id = text_field(body, "question");
  const Label label = label_field(body);
  const DeskView view = desk.view();
  if (!view.question || view.question->id != id) return too_late(body, desk);
  const auto* rule = std::get_if<Rule>(&view.question->subject);
  if (rule == nullptr) return outcome_of(desk.answer(id, label));
  if (label != Label::kNegative)
    return outcome_of(desk.answer(id, Judgement{verdict_on_rule(label)}));
  const Instance written = values_field(body);
  if (const auto objection = objection_to(written, *rule, view, desk.wording())) {
    return objecting(422, *objection);
  }
  return outcome_of(desk.answer(id, refutation(written, text_field(body, "name"), desk.wording())));
}

HttpResponse take_wish(const boost::json::value& body, Desk& desk) {
  const std::string kind = text_field(body, "kind");
  if (kind == "stop") return outcome_of(desk.wish({Wish::Kind::kStop}));
  if (kind == "stand") return outcome_of(desk.wish({Wish::Kind::kStand}));
  if (kind == "undo") return outcome_of(desk.undo());
  if (kind == "state") return take_statement(body, desk);
  if (kind == "edit") return take_edit(body, desk);
  const std::int64_t id = number_field(body, "answerId");
  if (kind == "retract") return outcome_of(desk.wish({Wish::Kind::kRetract, id}));
  if (kind == "change") return outcome_of(desk.wish({Wish::Kind::kChange, id, label_field(body)}));
  throw InputError("\"kind\" must be retract, change, edit, state, undo, stand or stop");
}

HttpResponse recall_example(const boost::json::value& body, const Desk& desk) {
  const DeskView view = desk.view();
  const Answer* old = editable_answer(view, number_field(body, "answerId"));
  if (old == nullptr) return outcome_of(false);
  return {200, "application/json", example_form(*old, view, desk.wording())};
}

}  // namespace querist
