#pragma once

#include <boost/json/value.hpp>
#include <initializer_list>
#include <string>
#include <unordered_map>
#include <vector>

#include "querist/logic/concepts/conjunction.h"
#include "querist/logic/constraints/constraints.h"
#include "querist/logic/horn/horn.h"

namespace querist {

/// A JSON value that knows where it is, so that a fault can be named as `rules[3].if`. It must not
/// outlive the value.
class JsonNode {
 public:
  explicit JsonNode(const boost::json::value& value) : value_(&value) {}

  /// A key that is absent gives null, and null reads as an empty list or text, as 0 and as false.
  JsonNode operator[](std::string_view key) const;
  [[nodiscard]] JsonNode required(std::string_view key) const;
  [[nodiscard]] bool is_null() const { return value_->is_null(); }
  [[nodiscard]] const boost::json::value& value() const { return *value_; }

  [[nodiscard]] const boost::json::object& object() const;
  [[nodiscard]] std::vector<JsonNode> items() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::vector<std::string> texts() const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;

  /// The one of `choices` that name_of() calls so.
  template <typename Enum>
  [[nodiscard]] Enum choice(std::initializer_list<Enum> choices) const {
    std::vector<std::string> names;
    for (const Enum each : choices) {
      if (names.emplace_back(name_of(each)) == text()) return each;
    }
    fail_as_none_of(names);
  }

  template <typename Read>
  [[nodiscard]] auto list(Read read) const {
    std::vector<decltype(read(*this))> all;
    for (const JsonNode& item : items()) all.push_back(read(item));
    return all;
  }

  /// Throws InputError.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_as_none_of(const std::vector<std::string>& names) const;

 private:
  JsonNode(const boost::json::value& value, std::string path)
      : value_(&value), path_(std::move(path)) {}

  const boost::json::value* value_;
  std::string path_;
};

Schema schema_at(const JsonNode& node);
Value value_at(const JsonNode& node, const Feature& feature);

/// Reads what names features. The schema must outlive it.
class JsonReader {
 public:
  explicit JsonReader(const Schema& schema);

  [[nodiscard]] Instance instance(const JsonNode& node) const;
  [[nodiscard]] Example example(const JsonNode& node) const;
  [[nodiscard]] Rule rule(const JsonNode& node) const;
  [[nodiscard]] Conjunction conjunction(const JsonNode& node) const;
  /// The conditions of a concept as they stand, even one that allows every value.
  [[nodiscard]] std::vector<Condition> conditions(const JsonNode& node) const;
  [[nodiscard]] Constraint constraint(const JsonNode& node) const;

  [[nodiscard]] std::vector<Instance> instances(const JsonNode& node) const;
  [[nodiscard]] std::vector<Example> examples(const JsonNode& node) const;
  [[nodiscard]] HornTheory rules(const JsonNode& node) const;

  [[nodiscard]] const Schema& schema() const { return schema_; }
  /// `node` is where the fault lies if there is no such feature.
  [[nodiscard]] std::size_t place_of(std::string_view name, const JsonNode& node) const;

 private:
  [[nodiscard]] AttributeSet attributes(const JsonNode& node) const;

  const Schema& schema_;
  std::unordered_map<std::string_view, std::size_t> places_;
};

}  // namespace querist
