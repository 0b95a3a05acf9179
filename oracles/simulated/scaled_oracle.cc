#include "querist/oracles/simulated/scaled_oracle.h"

#include "querist/logic/scaling.h"

namespace querist {
namespace {

class ScaledMembership final : public MembershipOracle {
 public:
  ScaledMembership(std::shared_ptr<MembershipOracle> inner, Scaling scaling)
      : inner_(std::move(inner)), scaling_(std::move(scaling)) {}

  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) override {
    std::vector<Classification> answers(
        instances.size(), {Label::kNegative, "a feature cannot have these values at once"});
    std::vector<Instance> decoded;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < instances.size(); ++i) {
      if (auto instance = scaling_.decode(instances[i])) {
        decoded.push_back(std::move(*instance));
        places.push_back(i);
      }
    }
    if (decoded.empty()) return answers;
    std::vector<Classification> given = inner_->classify(decoded, request);
    for (std::size_t i = 0; i < places.size(); ++i) answers[places[i]] = std::move(given.at(i));
    return answers;
  }

 private:
  std::shared_ptr<MembershipOracle> inner_;
  Scaling scaling_;
};

}  // namespace

Oracle scaled_oracle(Oracle oracle) {
  Description& description = oracle.description;
  if (is_boolean(description.schema)) return oracle;
  Scaling scaling = Scaling::with_defaults(description.schema);
  description.schema = scaling.attributes();
  description.background = scaling.background();
  description.pool = scaling.encode(std::move(description.pool));
  description.honours_excusals = description.knows_envelope = false;
  if (oracle.membership) {
    oracle.membership = std::make_shared<ScaledMembership>(oracle.membership, std::move(scaling));
  }
  oracle.equivalence = nullptr;
  oracle.implication = nullptr;
  oracle.constraint_equivalence = nullptr;
  return oracle;
}

}  // namespace querist
