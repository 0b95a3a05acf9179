#include "querist/oracles/human/page_actions.h"

#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/formats/json.h"
#include "querist/formats/text.h"
#include "querist/oracles/human/counterexample.h"

namespace querist {
namespace {

const boost::json::value& field_of(const boost::json::value& body, std::string_view key,
                                   boost::json::kind kind) {
  const boost::json::value* field = body.is_object() ? body.get_object().if_contains(key) : nullptr;
  if (field == nullptr || field->kind() != kind) {
    throw InputError(fmt::format("\"{}\" is missing, or of the wrong type", key));
  }
  return *field;
}

Label label_field(const boost::json::value& body) {
  const std::string name = text_field(body, "label");
  for (const Label label : {Label::kPositive, Label::kNegative, Label::kUnknown}) {
    if (name == name_of(label)) return label;
  }
  throw InputError("\"label\" must be yes, no or unknown");
}

Instance values_field(const boost::json::value& body) {
  std::vector<Value> values;
  for (const auto& item : field_of(body, "values", boost::json::kind::array).get_array()) {
    const std::optional<Value> value =
        item.is_null() ? kUnknownValue
                       : number_in<Value>(item.is_string() ? item.get_string().subview() : "");
    if (!value) throw InputError("each of \"values\" must be a whole number in a string, or null");
    values.push_back(*value);
  }
  return Instance(std::move(values));
}

HttpResponse outcome_of(bool is_done) { return {.status = is_done ? 200U : 409U}; }

}  // namespace

std::string text_field(const boost::json::value& body, std::string_view key) {
  return std::string(field_of(body, key, boost::json::kind::string).get_string());
}

HttpResponse take_answer(const boost::json::value& body, Desk& desk) {
  const std::string id = text_field(body, "question");
  const Label label = label_field(body);
  const DeskView view = desk.view();
  if (!view.question || view.question->id != id) return outcome_of(false);
  const auto* rule = std::get_if<Rule>(&view.question->subject);
  if (rule == nullptr) return outcome_of(desk.answer(id, label));
  if (label != Label::kNegative) {
    const Verdict verdict = label == Label::kPositive ? Verdict::kHolds : Verdict::kUnknown;
    return outcome_of(desk.answer(id, Finding{verdict}));
  }
  const Instance written = values_field(body);
  if (const auto objection = objection_to(written, *rule, view, desk.wording())) {
    boost::json::object refusal{{"reason", objection->reason}};
    if (objection->answer_id) refusal["answerId"] = *objection->answer_id;
    return {422, "application/json", json_line(refusal)};
  }
  return outcome_of(desk.answer(id, refutation(written, text_field(body, "name"), desk.wording())));
}

HttpResponse take_wish(const boost::json::value& body, Desk& desk) {
  const std::string kind = text_field(body, "kind");
  if (kind == "stop") return outcome_of(desk.wish({Wish::Kind::kStop}));
  if (kind == "stand") return outcome_of(desk.wish({Wish::Kind::kStand}));
  const std::int64_t id = field_of(body, "answerId", boost::json::kind::int64).get_int64();
  if (kind == "retract") return outcome_of(desk.wish({Wish::Kind::kRetract, id}));
  if (kind == "change") return outcome_of(desk.wish({Wish::Kind::kChange, id, label_field(body)}));
  throw InputError("\"kind\" must be retract, change, stand or stop");
}

}  // namespace querist
