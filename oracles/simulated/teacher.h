#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "querist/oracles/interfaces/oracle.h"

namespace querist {

/// One object that answers every kind of question exactly.
class Teacher : public MembershipOracle, public EquivalenceOracle, public ImplicationOracle {
 public:
  std::vector<Classification> classify(std::span<const Instance> instances,
                                       const Request& request) final;

 private:
  virtual Label label(const Instance& instance, const Request& request) = 0;
};

/// `content` is a digest of the target; with the features it makes the oracle's id.
Oracle oracle_of(const std::shared_ptr<Teacher>& teacher, const Schema& schema,
                 std::string_view kind, std::uint64_t content);
std::string oracle_id_of(const Schema& schema, std::string_view kind, std::uint64_t content);

inline Judgement holding() { return {.verdict = Verdict::kHolds}; }
inline Judgement refuted_by(Example example) { return {Verdict::kRefuted, std::move(example)}; }
inline Judgement refuted_by(AttributeSet x, Label label) {
  return refuted_by({Instance(std::move(x)), label});
}

std::uint64_t hash_of(const Rule& rule);

}  // namespace querist
