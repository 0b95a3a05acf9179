// A learner of one's own: it flips one feature of a positive at a time, and keeps those that
// matter.

#include <cstdio>

#include "querist/learner/session/session.h"
#include "querist/logic/notation.h"
#include "querist/oracles/simulated/simulated_oracle.h"

namespace {

using namespace querist;

class OneAtATime final : public Learner {
 public:
  explicit OneAtATime(Context& context) : context_(context) {}

  void run() override {
    const Instance positive = context_.examples.front().instance;
    for (std::size_t i = 0; i < positive.size(); ++i) {
      if (context_.ask(positive.with(i, 1 - positive[i])) == Label::kPositive) continue;
      needed_.conditions.push_back({i, ValueSet::of({positive[i]})});
    }
    status_ = Status::kApproximate;
  }

  [[nodiscard]] Result result() const override {
    return {.learner = "one-at-a-time",
            .status = status_,
            .findings = ConceptFindings{.specific = needed_}};
  }
  [[nodiscard]] std::vector<std::string> outline() const override { return {progress()}; }
  [[nodiscard]] std::string progress() const override { return to_text(needed_, context_.schema); }

 private:
  Context& context_;
  Conjunction needed_;
  Status status_ = Status::kStopped;
};

Result learn_dolphins() {
  const Schema schema = boolean_schema({"Gills", "Beak", "Short"});
  const Conjunction dolphin{{{0, ValueSet::of({0})}, {1, ValueSet::of({1})}}};
  Session session(
      {.schema = schema,
       .learner = [](Context& context) { return std::make_unique<OneAtATime>(context); },
       .membership = concept_oracle(schema, dolphin),
       .examples = {{{0, 1, 1}, Label::kPositive}}});
  return session.run();
}

}  // namespace

int main() try {
  const Result result = learn_dolphins();
  std::printf("%s, after %s\n",
              to_text(std::get<Conjunction>(hypothesis_of(result)), result.schema).c_str(),
              counted(result.queries.asked(), "question").c_str());
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
