#pragma once

#include <atomic>
#include <cstdint>

#include "querist/oracles/interfaces/oracle.h"

namespace querist::cli {

/// The questions that an oracle has answered. A batch counts once for each of its instances.
struct QuestionTally {
  std::atomic<std::uint64_t> membership = 0;
  std::atomic<std::uint64_t> equivalence = 0;
  std::atomic<std::uint64_t> implication = 0;
};

/// `oracle`, with each answer counted in `tally`, which must outlive it.
Oracle tallied(Oracle oracle, QuestionTally& tally);

}  // namespace querist::cli
