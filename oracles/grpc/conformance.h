#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "querist/oracles/grpc/client.h"

namespace querist {

/// One clause of the contract, and how an oracle fared.
struct ConformanceCheck {
  enum class Conformity : std::uint8_t {
    kPassed,
    kSkipped,
    kWarning,  ///< A learner can work with it, but it may cost questions or hide a fault.
    kFailed,
  };

  std::string clause;
  Conformity outcome = Conformity::kPassed;
  std::string detail;
};

/// "ok", "skipped", "warning" or "failed".
std::string_view name_of(ConformanceCheck::Conformity outcome);

/// Tries the oracle at `address` against the contract, with a few dozen questions, or none where it
/// is a person. One fault does not hide the next.
std::vector<ConformanceCheck> check_conformance(const Address& address, ClientOptions options);

}  // namespace querist
