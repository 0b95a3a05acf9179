#include "querist/formats/json/relations.h"

#include <boost/json/value.hpp>

#include "querist/formats/json.h"
#include "querist/logic/constraints/relation_parts.h"
#include "querist/logic/constraints/relation_text.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"

namespace querist {
namespace {

boost::json::value side_json(const Expression& side, const Schema& schema) {
  if (side.is_feature()) return boost::json::string(schema[side.feature()].name);
  if (!side.is_operation()) return side.constant();
  boost::json::value left = side_json(side.left(), schema);
  const bool goes_on =
      side.left().is_operation() && is_additive(side.left().kind()) == is_additive(side.kind());
  boost::json::array chain;
  if (goes_on) {
    chain = std::move(left.as_array());
  } else {
    chain.push_back(std::move(left));
  }
  chain.emplace_back(symbol_of(side.kind()));
  chain.push_back(side_json(side.right(), schema));
  return chain;
}

boost::json::object relation_json(const Relation& relation, const Schema& schema) {
  boost::json::object json;
  json["left"] = side_json(relation.left, schema);
  json["sign"] = symbol_of(relation.sign);
  if (has_right_side(relation.sign)) json["right"] = side_json(relation.right, schema);
  return json;
}

/// The builder's faults have no place of their own.
template <typename Step>
auto placed_at(const JsonNode& node, const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

void add_side(const JsonNode& node, const JsonReader& reader, RelationBuilder& builder) {
  if (node.value().is_string()) return builder.add_feature(reader.place_of(node.text(), node));
  if (node.is_null()) node.fail("expected a number, a feature or a list");
  if (!node.value().is_array()) return builder.add_constant(node.integer());
  const std::vector<JsonNode> items = node.items();
  if (items.size() % 2 == 0) node.fail("expected operands with an operator between each two");
  add_side(items.front(), reader, builder);
  for (std::size_t i = 1; i < items.size(); i += 2) {
    const auto kind = operation_named(items[i].text());
    if (!kind) items[i].fail("expected +, -, * or %");
    add_side(items[i + 1], reader, builder);
    placed_at(node, [&] { builder.add_operation(*kind); });
  }
}

Relation relation_at(const JsonNode& node, const JsonReader& reader) {
  const auto sign = sign_named(node.required("sign").text());
  if (!sign) node["sign"].fail("expected =, !=, <, <=, >, >= or \"is a power of 2\"");
  RelationBuilder builder(reader.schema());
  add_side(node.required("left"), reader, builder);
  if (has_right_side(*sign)) {
    add_side(node.required("right"), reader, builder);
  } else {
    builder.add_constant(0);
  }
  return placed_at(node, [&] { return builder.finish(*sign); });
}

}  // namespace

boost::json::object forbidden_json(const Conjunction& never, const Schema& schema) {
  boost::json::object json(4);
  if (never.relations.empty()) {
    json["never"] = to_json(never, schema);
    return json;
  }
  json["when"] = to_json(Conjunction{never.conditions}, schema);
  boost::json::array ways;
  for (const Relation& each : never.relations)
    ways.push_back(relation_json(each.negated(), schema));
  if (ways.size() == 1) {
    json["relation"] = std::move(ways.front());
  } else {
    json["relation"].emplace_object()["any"] = std::move(ways);
  }
  json["text"] = constraint_text(never, schema);
  return json;
}

std::vector<Relation> breaches_at(const JsonNode& node, const JsonReader& reader) {
  const auto breach = [&](const JsonNode& way) { return relation_at(way, reader).negated(); };
  return node["any"].is_null() ? std::vector{breach(node)} : node["any"].list(breach);
}

}  // namespace querist
