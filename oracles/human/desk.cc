#include "querist/oracles/human/desk.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "querist/logic/horn/closure_index.h"
#include "querist/logic/random.h"

namespace querist {
namespace {

std::string question_id_for(const Request& request, std::uint64_t content) {
  if (request.id.empty()) return unguessable_token();
  return fmt::format("{:016x}", mix_text(content, request.id));
}

/// Given the certain rules it says the same, and is quicker to read.
Rule without_implied_conditions(Rule rule, const ClosureIndex& certain) {
  for (const std::size_t condition : rule.premise.members()) {
    const AttributeSet others = rule.premise.without(condition);
    const std::optional<AttributeSet> implied = certain.close(others);
    const bool would_say_nothing = rule.impossible && others.empty();
    if (implied && implied->contains(condition) && !would_say_nothing) rule.premise = others;
  }
  return rule;
}

}  // namespace

HornTheory certain_rules_of(const DeskView& view, const Wording& wording) {
  return view.progress ? view.progress->certain_rules : wording.background();
}

std::string unguessable_token() {
  std::random_device source("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

std::vector<Classification> Desk::classify(std::span<const Instance> instances,
                                           const Request& request) {
  std::vector<Classification> answers;
  for (const Instance& instance : instances) {
    if (!wording_.as_written(instance)) {
      answers.push_back({Label::kNegative, "it gives a feature two values at once"});
      continue;
    }
    const Reply reply = ask(instance, mix(instance.hash(), answers.size()), request);
    answers.push_back({std::get<Label>(reply)});
  }
  return answers;
}

Finding Desk::confirm(const Rule& rule, const Request& request) {
  // No exception to such a rule can be described.
  if (entails(wording_.background(), rule)) return {Verdict::kHolds};

  const ClosureIndex certain(rule.premise.universe(), certain_rules_of(view(), wording_));
  const Rule plain = without_implied_conditions(rule, certain);
  Finding finding = std::get<Finding>(ask(plain, digest_of(HornTheory{rule})[0], request));
  if (finding.counterexample) {
    Instance& instance = finding.counterexample->instance;
    for (const std::size_t implied : rule.premise - plain.premise) {
      instance = instance.with(implied, 1);
    }
  }
  return finding;
}

Desk::Reply Desk::ask(std::variant<Instance, Rule> subject, std::uint64_t content,
                      const Request& request) {
  Waiting call{{question_id_for(request, content), std::move(subject)}};
  std::unique_lock lock(mutex_);
  if (view_.progress && view_.progress->stage == Stage::kEnded) {
    view_.progress.reset();  // A learner that shows no progress has taken the last one's place.
    view_.learner_has_left = false;
  }
  waiting_.push_back(&call);
  publish(lock);
  changed_.wait(lock, request.cancellation, [&] { return call.reply || call.is_dismissed; });
  if (call.reply) return *std::move(call.reply);
  waiting_.remove(&call);
  publish(lock);
  throw Interrupted(call.is_dismissed ? "the person will finish later"
                                      : "the question was withdrawn");
}

bool Desk::show(const Progress& progress) {
  auto copy = std::make_shared<const Progress>(progress);
  std::unique_lock lock(mutex_);
  view_.progress = std::move(copy);
  ++view_.progress_version;
  view_.is_settled = true;
  publish(lock);
  lock.unlock();
  if (progress.stage == Stage::kEnded) farewell_();
  return true;
}

void Desk::listen(const std::function<void(const Wish&)>& on_wish, std::stop_token until) {
  std::unique_lock lock(mutex_);
  const std::uint64_t me = ++newest_listener_;
  view_.learner_has_left = false;
  for (Waiting* call : waiting_) call->is_outdated = call->is_outdated && !wishes_.empty();
  publish(lock);
  while (changed_.wait(lock, until, [&] { return me == newest_listener_ && !wishes_.empty(); })) {
    const Wish next = wishes_.front();
    wishes_.pop_front();
    lock.unlock();
    on_wish(next);
    lock.lock();
  }
  if (me != newest_listener_) return;
  view_.learner_has_left = true;
  publish(lock);
}

DeskView Desk::view() const {
  const std::scoped_lock lock(mutex_);
  DeskView view = view_;
  if (const Waiting* call = on_show()) view.question = call->question;
  return view;
}

Desk::Waiting* Desk::on_show() const {
  if (waiting_.empty()) return nullptr;
  Waiting* newest = waiting_.back();
  return newest->is_dismissed || newest->is_outdated ? nullptr : newest;
}

bool Desk::answer(const std::string& question_id, Label label) {
  return deliver(question_id, label);
}

bool Desk::answer(const std::string& question_id, Finding finding) {
  return deliver(question_id, std::move(finding));
}

bool Desk::deliver(const std::string& question_id, Reply reply) {
  std::unique_lock lock(mutex_);
  Waiting* call = on_show();
  if (call == nullptr || call->question.id != question_id ||
      call->question.subject.index() != reply.index()) {
    return false;
  }
  call->reply = std::move(reply);
  waiting_.pop_back();
  view_.is_settled = false;
  publish(lock);
  return true;
}

bool Desk::can_be_granted(const Wish& wish) const {
  if (!view_.progress || view_.progress->stage == Stage::kEnded || view_.learner_has_left) {
    return false;
  }
  if (wish.kind == Wish::Kind::kStop) return true;
  if (!view_.is_settled) return false;
  if (wish.kind == Wish::Kind::kStand) return view_.progress->stage != Stage::kAsking;
  const auto is_meant = [&](const Answer& answer) {
    return answer.id == wish.answer_id &&
           (wish.kind == Wish::Kind::kRetract || answer.kind == QuestionKind::kMembership);
  };
  return std::ranges::any_of(view_.progress->history, is_meant) ||
         std::ranges::any_of(view_.progress->clash.answers, is_meant);
}

bool Desk::wish(const Wish& wish) {
  std::unique_lock lock(mutex_);
  if (can_be_granted(wish)) {
    wishes_.push_back(wish);
    view_.is_settled = false;
    for (Waiting* call : waiting_) call->is_outdated = true;
  } else if (wish.kind == Wish::Kind::kStop && on_show() != nullptr) {
    // Nobody listens, so the only way to tell the learner is to fail its call.
    for (Waiting* call : waiting_) call->is_dismissed = true;
  } else {
    return false;
  }
  publish(lock);
  return true;
}

void Desk::publish(std::unique_lock<std::mutex>& lock) {
  ++view_.version;
  changed_.notify_all();
  lock.unlock();
  on_change_();
  lock.lock();
}

}  // namespace querist
