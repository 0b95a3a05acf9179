#pragma once

#include <vector>

#include "querist/logic/instance.h"

namespace querist {

/// Counts through the instances of a schema, which must outlive it. Each call gives the next.
class InstanceList {
 public:
  enum class Fastest : std::uint8_t { kLastFeature, kFirstFeature };

  explicit InstanceList(const Schema& schema, Fastest fastest = Fastest::kLastFeature)
      : schema_(schema), fastest_(fastest) {
    for (const Feature& feature : schema) values_.push_back(feature.min);
  }

  std::optional<Instance> operator()() {
    if (is_done_) return std::nullopt;
    Instance instance(values_);
    is_done_ = true;
    for (std::size_t step = 0; is_done_ && step < schema_.size(); ++step) {
      const std::size_t i = fastest_ == Fastest::kFirstFeature ? step : schema_.size() - 1 - step;
      is_done_ = values_[i] == schema_[i].max;
      values_[i] = is_done_ ? schema_[i].min : values_[i] + 1;
    }
    return instance;
  }

 private:
  const Schema& schema_;
  Fastest fastest_;
  std::vector<Value> values_;
  bool is_done_ = false;
};

/// For as long as `visit` returns true.
template <typename Visit>
void for_each_instance(const Schema& schema, Visit visit) {
  InstanceList next(schema);
  for (auto instance = next(); instance && visit(*instance);) instance = next();
}

}  // namespace querist
