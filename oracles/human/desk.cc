#include "querist/oracles/human/desk.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "querist/logic/constraints/disagreement.h"
#include "querist/logic/random.h"

namespace querist {
namespace {

constexpr auto kTimeToListen = std::chrono::seconds(2);

std::string question_id_for(const Request& request, std::uint64_t content) {
  if (request.id.empty()) return unguessable_token();
  return fmt::format("{:016x}", mix_text(content, request.id));
}

}  // namespace

HornTheory certain_rules_of(const DeskView& view, const Wording& wording) {
  return view.progress ? view.progress->certain_rules : wording.background();
}

Label as_shown(const Conjunction& combination, PutAs put_as, Label label) {
  if (label == Label::kUnknown || !reads_as_a_rule(combination, put_as)) return label;
  return label_of(label == Label::kNegative);
}

const char* undo_words(const Progress& progress) {
  switch (progress.last_action) {
    case Action::kAnswer: return progress.history.empty() ? nullptr : "your last answer";
    case Action::kTakingBack: return "the taking back";
    case Action::kChange: return "the change";
    case Action::kStatement: return "the rule you stated";
    case Action::kSettlement: return "the decision on a rule";
    case Action::kNothing: break;
  }
  return nullptr;
}

std::string unguessable_token() {
  std::random_device source("/dev/urandom");
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

std::vector<Classification> DeskCaller::classify(std::span<const Instance> instances,
                                                 const Request& request) {
  std::vector<Classification> answers;
  for (const Instance& instance : instances) {
    if (!wording_->as_written(instance)) {
      answers.push_back({Label::kNegative, "it gives a feature two values at once"});
      continue;
    }
    const Desk::Reply reply =
        desk_->ask(wording_, instance, mix(instance.hash(), answers.size()), request);
    answers.push_back({std::get<Label>(reply)});
  }
  return answers;
}

Judgement DeskCaller::confirm(const Rule& rule, const Request& request) {
  // No exception to such a rule can be described.
  if (entails(wording_->background(), rule)) return {Verdict::kHolds};
  return std::get<Judgement>(desk_->ask(wording_, rule, digest_of(HornTheory{rule})[0], request));
}

Label DeskCaller::can_occur(const Conjunction& combination, const Request& request) {
  if (combination.empty) return Label::kNegative;
  const Desk::Reply reply = desk_->ask(wording_, combination, digest_of(combination)[0], request);
  return as_shown(combination, request.put_as, std::get<Label>(reply));
}

Desk::Reply Desk::ask(const SharedWording& wording, DeskQuestion::Subject subject,
                      std::uint64_t content, const Request& request) {
  Waiting call{{question_id_for(request, content), std::move(subject), request.put_as}};
  std::unique_lock lock(mutex_);
  adopt(wording);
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

// One person follows one run at a time.
void Desk::require_no_run() const {
  if (!view_.progress || view_.progress->stage == Stage::kEnded) return;
  if (is_listened_to_ || std::chrono::steady_clock::now() < reserved_until_) {
    throw OracleError(
        "the person is busy with another run. Wait until that one ends, or start a second "
        "`querist serve human` for this one");
  }
}

// What is over the last learner's schema means nothing over another.
void Desk::adopt(const SharedWording& wording) {
  if (wording->is_scaled() == view_.wording->is_scaled()) return;
  require_no_run();
  for (Waiting* call : waiting_) call->is_dismissed = true;
  instructions_.clear();
  replies_.clear();
  view_ = {
      .version = view_.version, .wording = wording, .progress_version = view_.progress_version};
}

void Desk::admit(const Progress& progress) {
  const Progress* last = view_.progress.get();
  if (last != nullptr && last->stage != Stage::kEnded && last->run == progress.run) return;
  require_no_run();
  reserved_until_ = std::chrono::steady_clock::now() + kTimeToListen;
  if (last == nullptr || last->run == progress.run) return;
  for (Waiting* call : waiting_) call->is_dismissed = true;
  instructions_.clear();
}

void Desk::show(const SharedWording& wording, const Progress& progress) {
  auto copy = std::make_shared<const Progress>(progress);
  std::unique_lock lock(mutex_);
  adopt(wording);
  admit(progress);
  view_.progress = std::move(copy);
  ++view_.progress_version;
  view_.is_settled = true;
  publish(lock);
  lock.unlock();
  if (progress.stage == Stage::kEnded) farewell_();
}

void Desk::listen(const std::function<void(const Instruction&)>& on_instruction,
                  std::stop_token until) {
  std::unique_lock lock(mutex_);
  const std::uint64_t me = ++newest_listener_;
  view_.learner_has_left = false;
  is_listened_to_ = true;
  reserved_until_ = {};
  for (Waiting* call : waiting_) call->is_outdated = call->is_outdated && !instructions_.empty();
  publish(lock);
  while (changed_.wait(lock, until,
                       [&] { return me == newest_listener_ && !instructions_.empty(); })) {
    const Instruction next = instructions_.front();
    instructions_.pop_front();
    lock.unlock();
    on_instruction(next);
    lock.lock();
  }
  if (me != newest_listener_) return;
  view_.learner_has_left = true;
  is_listened_to_ = false;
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

bool Desk::answer(const std::string& question_id, Judgement judgement) {
  return deliver(question_id, std::move(judgement));
}

bool Desk::deliver(const std::string& question_id, Reply reply) {
  std::unique_lock lock(mutex_);
  Waiting* call = on_show();
  if (call == nullptr || call->question.id != question_id ||
      std::holds_alternative<Rule>(call->question.subject) !=
          std::holds_alternative<Judgement>(reply)) {
    return false;
  }
  replies_.insert_or_assign(question_id, reply);
  call->reply = std::move(reply);
  waiting_.pop_back();
  view_.is_settled = false;
  publish(lock);
  return true;
}

std::optional<Desk::Reply> Desk::reply_to(const std::string& question_id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = replies_.find(question_id);
  return found == replies_.end() ? std::nullopt : std::optional(found->second);
}

const Answer* Desk::answer_on_show(std::int64_t id) const {
  for (const auto* answers : {&view_.progress->history, &view_.progress->clash.answers}) {
    const auto found = std::ranges::find(*answers, id, &Answer::id);
    if (found != answers->end()) return &*found;
  }
  return nullptr;
}

bool Desk::can_be_granted(const Instruction& instruction) const {
  if (!view_.progress || view_.progress->stage == Stage::kEnded || view_.learner_has_left) {
    return false;
  }
  if (instruction.kind == Instruction::Kind::kStop) return true;
  if (!view_.is_settled) return false;
  if (instruction.kind == Instruction::Kind::kStand) return view_.progress->stage != Stage::kAsking;
  if (instruction.kind == Instruction::Kind::kState) return view_.progress->takes_statements;
  const bool is_review = view_.progress->stage == Stage::kReview;
  if (instruction.kind == Instruction::Kind::kLookFurther)
    return is_review && view_.progress->can_look_further;
  if (instruction.kind == Instruction::Kind::kLabel)
    return is_review && view_.progress->pool.size > 0 &&
           instruction.counterexample.note != kRowWasGiven;
  if (instruction.kind == Instruction::Kind::kSettle) {
    return is_review ? view_.progress->takes_statements
                     : view_.progress->clash.rule == instruction.never;
  }
  if (instruction.is_undo) return undo_words(*view_.progress) != nullptr;
  const Answer* meant = answer_on_show(instruction.answer_id);
  return meant != nullptr && (instruction.kind != Instruction::Kind::kChange ||
                              meant->kind == QuestionKind::kMembership || meant->combination);
}

bool Desk::undo() {
  // A learner that knows of no undo takes back the last answer.
  const std::shared_ptr<const Progress> progress = view().progress;
  const std::int64_t last =
      progress && !progress->history.empty() ? progress->history.back().id : 0;
  return instruct({.kind = Instruction::Kind::kRetract, .answer_id = last, .is_undo = true});
}

bool Desk::instruct(Instruction instruction) {
  std::unique_lock lock(mutex_);
  if (can_be_granted(instruction)) {
    if (instruction.kind == Instruction::Kind::kChange) {
      const Answer& old = *answer_on_show(instruction.answer_id);
      if (old.combination)
        instruction.label = as_shown(*old.combination, old.put_as, instruction.label);
    }
    instructions_.push_back(instruction);
    view_.is_settled = false;
    for (Waiting* call : waiting_) call->is_outdated = true;
  } else if (instruction.kind == Instruction::Kind::kStop && on_show() != nullptr) {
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
