// From the top down, by lower neighbours, as in Lindig's "Fast concept analysis" (2000). Adding an
// attribute to a concept and closing gives a neighbour just if every attribute that comes along
// would give the same concept.

#include "querist/logic/concepts/formal_lattice.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "querist/logic/basis/columns.h"

namespace querist {
namespace {

/// The concepts right below `upper`, with no labels yet.
std::vector<FormalConcept> lower_neighbours(const FormalConcept& upper,
                                            std::span<const AttributeSet> rows,
                                            const Columns& columns) {
  const std::size_t attributes = upper.intent.universe();
  std::vector<FormalConcept> closed(attributes, {AttributeSet::full(attributes)});
  for (const std::size_t row : columns.rows_with(upper.intent)) {
    for (const std::size_t added : rows[row] - upper.intent) {
      closed[added].intent &= rows[row];
      ++closed[added].support;
    }
  }
  std::vector<FormalConcept> neighbours;
  for (const std::size_t added : ~upper.intent) {
    bool is_neighbour = true;
    for (const std::size_t other : closed[added].intent - upper.intent) {
      is_neighbour = other >= added && closed[other].support == closed[added].support;
      if (!is_neighbour) break;
    }
    if (is_neighbour) neighbours.push_back(closed[added]);
  }
  return neighbours;
}

void add_reduced_labels(FormalLattice& lattice, std::size_t attributes,
                        std::span<const AttributeSet> rows) {
  AttributeSet above(attributes);
  std::unordered_map<AttributeSet, FormalConcept*> by_intent;
  for (FormalConcept& each : lattice.concepts) {
    // Of the concepts with an attribute, the one above all others comes first.
    each.own_attributes = (each.intent - above).members();
    above |= each.intent;
    by_intent.emplace(each.intent, &each);
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (const auto own = by_intent.find(rows[row]); own != by_intent.end())
      own->second->own_rows.push_back(row);
  }
}

}  // namespace

FormalLattice formal_lattice(std::size_t attributes, std::span<const AttributeSet> rows,
                             std::size_t min_support, std::size_t most, SearchBudget& budget) {
  const Columns columns(attributes, rows);
  // By the rows that a concept lacks, and its intent: the concepts right above it.
  std::map<std::pair<std::size_t, AttributeSet>, std::vector<std::size_t>> waiting;
  if (rows.size() >= min_support) {
    waiting[{0, columns.close(AttributeSet(attributes)).value_or(AttributeSet::full(attributes))}] =
        {};
  }
  FormalLattice lattice;
  while (!waiting.empty() && lattice.concepts.size() < most && !budget.is_spent()) {
    const auto next = waiting.extract(waiting.begin());
    const std::size_t place = lattice.concepts.size();
    lattice.concepts.push_back({next.key().second, rows.size() - next.key().first});
    for (const std::size_t upper : next.mapped()) lattice.edges.push_back({upper, place});
    for (FormalConcept& lower : lower_neighbours(lattice.concepts[place], rows, columns)) {
      if (lower.support >= min_support)
        waiting[{rows.size() - lower.support, std::move(lower.intent)}].push_back(place);
    }
    // One that waits is kept to show that there are more.
    while (!waiting.empty() && waiting.size() - 1 > most - lattice.concepts.size())
      waiting.erase(std::prev(waiting.end()));
    budget.spend((lattice.concepts[place].support + attributes) * attributes);
  }
  lattice.truncated = !waiting.empty();
  std::ranges::sort(lattice.edges);
  add_reduced_labels(lattice, attributes, rows);
  return lattice;
}

}  // namespace querist
