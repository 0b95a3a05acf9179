#include "querist/logic/instance.h"

#include <fmt/core.h>

#include <algorithm>

#include "querist/logic/random.h"

namespace querist {

Instance::Instance(std::vector<Value> values) : ones_(values.size()) {
  using Word = AttributeSet::Word;
  const std::span<Word> words = ones_.words();
  Word all_bits = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    words[i / AttributeSet::kWordBits] |= static_cast<Word>(values[i] == 1)
                                          << (i % AttributeSet::kWordBits);
    all_bits |= static_cast<Word>(values[i]);
  }
  if (all_bits > 1) wide_ = std::move(values);
}

std::vector<Value> Instance::values() const {
  if (!wide_.empty()) return wide_;
  std::vector<Value> all(size());
  for (const std::size_t i : ones_) all[i] = 1;
  return all;
}

Instance Instance::with(std::size_t feature, Value value) const {
  std::vector<Value> changed = values();
  changed[feature] = value;
  return Instance(std::move(changed));
}

AttributeSet Instance::unknown_features() const {
  AttributeSet unknown(size());
  for (std::size_t i = 0; i < wide_.size(); ++i) {
    if (wide_[i] == kUnknownValue) unknown.insert(i);
  }
  return unknown;
}

bool Instance::is_complete() const {
  return std::ranges::find(wide_, kUnknownValue) == wide_.end();
}

std::uint64_t Instance::hash() const {
  std::uint64_t state = ones_.hash();
  for (const Value value : wide_) state = mix(state, static_cast<std::uint64_t>(value));
  return state;
}

std::string_view name_of(Label label) {
  if (label == Label::kUnknown) return "unknown";
  return label == Label::kPositive ? "yes" : "no";
}

std::optional<std::string> instance_problem(const Instance& instance, const Schema& schema) {
  if (instance.size() != schema.size()) {
    return fmt::format("it has {} values for {} features", instance.size(), schema.size());
  }
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (instance[i] != kUnknownValue && !schema[i].has(instance[i])) {
      return fmt::format("the value {} of \"{}\" is outside its range {}..{}", instance[i],
                         schema[i].name, schema[i].min, schema[i].max);
    }
  }
  return std::nullopt;
}

}  // namespace querist
