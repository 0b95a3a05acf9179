#include "querist/dialogue/pool_labels.h"

#include <functional>
#include <memory>
#include <set>
#include <unordered_map>

#include "querist/logic/concepts/version_space/classifier.h"
#include "querist/logic/error.h"
#include "querist/logic/form.h"

namespace querist {
namespace {

using RowLabeller = std::function<Label(const Instance&)>;

RowLabeller labeller_of(const Result& result) {
  const auto open = [](const Instance& /*row*/) { return Label::kUnknown; };
  if (result.status == Status::kInconsistent ||
      (result.status == Status::kStopped && form_of(result) != Form::kConcept)) {
    return open;
  }
  try {
    return [classifier = std::make_shared<Classifier>(result)](const Instance& row) {
      return classifier->label(row);
    };
  } catch (const InputError&) {
    return open;  // The answers so far clash.
  }
}

}  // namespace

std::vector<Example> labelled_rows(std::vector<Example> pool, const std::deque<Example>& examples,
                                   const Result& result) {
  std::unordered_map<Instance, Label> answered;
  for (const Example& example : examples) {
    if (example.label != Label::kUnknown) answered[example.instance] = example.label;
  }
  const RowLabeller labeller = labeller_of(result);
  for (Example& row : pool) {
    const auto answer = answered.find(row.instance);
    row.label = answer != answered.end() ? answer->second : labeller(row.instance);
    row.note = kRowIsInferred;
    if (answer != answered.end()) row.note = kRowWasGiven;
    if (row.label == Label::kUnknown) row.note = kRowIsOpen;
  }
  return pool;
}

std::vector<Example> labelled_rows(const Context& context, const std::deque<Answer>& log,
                                   const Result& result) {
  std::unordered_map<Instance, std::set<std::string>> names_seen;
  for (const Answer& answer : log) {
    if (answer.is_retracted || !answer.example || answer.example->label == Label::kUnknown)
      continue;
    names_seen[answer.example->instance].insert(answer.example->name);
  }
  std::vector<Example> rows = labelled_rows(context.pool, context.examples, result);
  for (Example& row : rows) {
    const auto seen = names_seen.find(row.instance);
    if (seen == names_seen.end()) continue;
    row.note = seen->second.erase(row.name) > 0 ? kRowWasAnswered : kRowIsLikeAnAnswer;
  }
  return rows;
}

}  // namespace querist
