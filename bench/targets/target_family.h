#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "querist/bench/targets/known_target.h"

namespace querist {

/// A generated kind of target, with a value for each parameter that was given.
struct FamilyMember {
  std::string family;
  std::map<std::string, std::uint64_t> parameters;
};

struct TargetFamily {
  std::string_view name;
  std::vector<std::string_view> parameters;  ///< The first must be given.
  /// Throws InputError where the parameters describe no target.
  KnownTarget (*generate)(const FamilyMember& member, std::uint64_t seed) = nullptr;
};

const std::vector<TargetFamily>& target_families();

}  // namespace querist
