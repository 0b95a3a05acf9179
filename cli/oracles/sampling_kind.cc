#include <fmt/core.h>

#include <algorithm>

#include "querist/cli/command.h"
#include "querist/cli/learn/stores.h"
#include "querist/cli/oracles/oracle_options.h"
#include "querist/cli/repeat_options.h"
#include "querist/cli/stored_command.h"
#include "querist/cli/test_plan_options.h"
#include "querist/learner/equivalence/service.h"
#include "querist/learner/scaling/scaled_oracle.h"
#include "querist/system/escape.h"

namespace querist::cli {
namespace {

constexpr std::string_view kSamplePrefix = "sample:";
constexpr const char* kSampleStoreOption = "--sample-answers";

/// `sample:X` answers equivalence by testing against X.
class SamplingKind : public OracleKind {
 public:
  void declare(Options& options) override {
    options_ = &options;
    options.group("An oracle that tests whole guesses by asking another: sample:ORACLE");
    plan_options_.declare(options, "--sample-");
    repeats_.declare(options, "--sample-");
    options
        .text(kSampleStoreOption, "STORE", store_path_,
              "Where the answers of ORACLE are kept; those of an existing store are used again")
        .path();
  }

  [[nodiscard]] bool matches(const OracleSpec& spec) const override {
    return spec.name.starts_with(kSamplePrefix);
  }

  // What is behind it may need options that no child is given, such as those for TLS.
  [[nodiscard]] bool is_local() const override { return false; }

  Oracle open(const OracleSpec& spec) override {
    OracleSpec behind_spec = spec;
    behind_spec.name.erase(0, kSamplePrefix.size());
    if (behind_spec.name.empty()) {
      throw InputError("sample: needs an oracle after the colon, as in sample:grpc://HOST:PORT");
    }
    OracleKind& kind = kind_of(behind_spec);
    Oracle behind = kind.open(behind_spec);
    require_sampleable(behind);
    if (spec.is_for_rules) behind = scaled_oracle(std::move(behind));
    TestingServiceOptions service{.plan = plan_options_.plan(behind.description.schema),
                                  .seed = spec.seed,
                                  .jobs = spec.jobs,
                                  .announce = [](const std::string& sentence) {
                                    fmt::print(stderr, "{}\n", printable(sentence));
                                  }};
    follow_learner("--repeat", "--sample-repeat");
    follow_learner("--assume-noise", "--sample-assume-noise");
    repeats_.check("--sample-");
    service.repeat_confidence = repeats_.confidence;
    service.assumed_noise = repeats_.assumed_noise;
    if (store_path_ || kind.is_costly()) {
      service.store = open_store(behind);
      service.announce("Sampling: " + opening_sentence(*service.store));
    }
    return testing_service(std::move(behind), std::move(service));
  }

 private:
  [[nodiscard]] std::shared_ptr<AnswerStore> open_store(const Oracle& behind) const {
    return std::make_shared<AnswerStore>(
        store_path_ ? *store_path_ : new_store_path("sample", "samples", kSampleStoreOption),
        StoreHeader{.schema = behind.description.schema,
                    .concept_name = behind.description.concept_name,
                    .oracles = {identity_of(behind)},
                    .declared = behind.description.declared,
                    .former_oracles = {former_identity_of(behind)},
                    .option = kSampleStoreOption});
  }

  /// A learner that repeats its questions would gain nothing if the sampler did not.
  void follow_learner(std::string_view learners, std::string_view own) const {
    if (options_->was_given(own) || !options_->was_given(learners)) return;
    options_->find(own)->set(*options_->given(learners));
  }

  /// A kind knows no other kinds, so this declares them anew and hands them what was typed.
  OracleKind& kind_of(const OracleSpec& spec) {
    if (copied_options_.rows().empty()) {
      kinds_.declare(copied_options_);
      replay(command_of({}, *options_, [](const Option&) { return true; }), copied_options_);
    }
    return kinds_.kind_of(spec);
  }

  const Options* options_ = nullptr;
  TestPlanOptions plan_options_;
  RepeatOptions repeats_;
  std::optional<std::string> store_path_;
  Options copied_options_;
  OracleOptions kinds_;
};

const Registration<OracleKindInfo> kSamplingKind(
    {"sample:ORACLE, which tests hypotheses against that oracle", make<SamplingKind>});

}  // namespace
}  // namespace querist::cli
