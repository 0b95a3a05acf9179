#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "querist/logic/instance.h"

namespace querist::constraints {

/// Sorts the messages that come with refusals into kinds. Two are of one kind if they differ only
/// in what varies from run to run: paths, numbers, and the values of the refused instance.
class MessageKinds {
 public:
  using Kind = std::size_t;
  static constexpr Kind kNone = 0;

  explicit MessageKinds(const Schema& schema);

  Kind kind_of(std::string_view message, const Instance& refused);
  /// The kinds so far, but for kNone.
  [[nodiscard]] std::size_t count() const { return kinds_.size(); }
  /// The features that the first message of this kind named, or whose values it named.
  [[nodiscard]] const std::vector<std::size_t>& named_by(Kind kind) const { return named_[kind]; }

 private:
  const Schema& schema_;
  std::multimap<std::string, std::size_t, std::less<>> features_by_word_;
  std::map<std::string, Kind> kinds_;
  std::vector<std::vector<std::size_t>> named_{{}};
};

}  // namespace querist::constraints
