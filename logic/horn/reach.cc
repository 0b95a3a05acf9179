#include "querist/logic/horn/reach.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace querist {

std::string rules_out_of_reach(const Schema& declared) {
  std::vector<std::string> starts;
  const auto first_of = [&](bool is_ordered) {
    return std::ranges::find_if(declared, [&](const Feature& feature) {
      return feature.is_ordered() == is_ordered && feature.value_count() > 2;
    });
  };
  if (const auto nominal = first_of(false); nominal != declared.end()) {
    starts.push_back(fmt::format("a feature's first value (“{} is {}”)", nominal->name,
                                 nominal->value_name(nominal->min)));
  }
  if (const auto ordered = first_of(true); ordered != declared.end()) {
    starts.push_back(fmt::format("a low value (“{} is below …”)", ordered->name));
  }
  std::string any = "rules such as “this needs that or the other”";
  if (starts.empty()) return any;
  return fmt::format("{}, nor many that start from {}", any, fmt::join(starts, " or "));
}

}  // namespace querist
