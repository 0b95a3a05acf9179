#include <gtest/gtest.h>

#include "querist/logic/concepts/consistent_concepts.h"
#include "querist/logic/concepts/coverage.h"
#include "querist/logic/concepts/generality.h"
#include "querist/logic/concepts/lattice.h"
#include "small_worlds.h"

namespace querist {
namespace {

using testing::SmallWorld;
using Known = SmallWorld::Known;

template <typename Check>
void for_small_worlds(Check check, std::uint64_t count = 200) {
  for (std::uint64_t seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    SmallWorld world(seed);
    check(world, ExampleIndex(world.table, world.language));
  }
}

template <typename Enumerate, typename Query>
std::vector<Conjunction> listed(Enumerate enumerate, const ExampleIndex& index,
                                const Query& query) {
  std::vector<Conjunction> all;
  SearchBudget budget;
  EXPECT_TRUE(enumerate(index, query, budget, [&](const Conjunction& next) {
    all.push_back(next);
    return true;
  }));
  return all;
}

std::multiset<Conjunction> unordered(const std::vector<Conjunction>& list) {
  return {list.begin(), list.end()};
}

TEST(Generality, JoinAndMeetObeyTheLatticeLaws) {
  for_small_worlds([](SmallWorld& world, const ExampleIndex& index) {
    const auto join = [&](const Conjunction& x, const Conjunction& y) {
      return generalised(x, y, index.schema(), world.language);
    };
    const auto both = [&](const Conjunction& x, const Conjunction& y) {
      return meet(x, y, index.schema());
    };
    const Conjunction a = world.any_concept().conjunction;
    const Conjunction b = world.any_concept().conjunction;
    const Conjunction c = world.any_concept().conjunction;
    EXPECT_EQ(join(a, a), a);
    EXPECT_EQ(both(a, a), a);
    EXPECT_EQ(join(a, b), join(b, a));
    EXPECT_EQ(both(a, b), both(b, a));
    EXPECT_EQ(join(a, join(b, c)), join(join(a, b), c));
    EXPECT_EQ(both(a, both(b, c)), both(both(a, b), c));
    EXPECT_EQ(join(a, both(a, b)), a);
    EXPECT_EQ(both(a, join(a, b)), a);
    for (const Known& d : world.concepts) {
      const Conjunction& x = d.conjunction;
      EXPECT_EQ(subsumes(x, join(a, b)), subsumes(x, a) && subsumes(x, b));
      EXPECT_EQ(subsumes(both(a, b), x), subsumes(a, x) && subsumes(b, x));
    }
  });
}

TEST(Generality, AComparisonFollowsTheInstancesAndHasWitnesses) {
  for_small_worlds([](SmallWorld& world, const ExampleIndex& index) {
    const Known& a = world.any_concept();
    const Known& b = world.any_concept();
    const auto [relation, only_a, only_b] =
        compare_concepts(a.conjunction, b.conjunction, index.schema());
    const auto if_below = b.is_within(a) ? Generality::kEqual : Generality::kMoreSpecific;
    const auto if_not = b.is_within(a) ? Generality::kMoreGeneral : Generality::kIncomparable;
    EXPECT_EQ(relation, a.is_within(b) ? if_below : if_not);
    const auto separates = [](const std::optional<Instance>& x, const Known& in, const Known& out) {
      return x && classify(in.conjunction, *x) == Label::kPositive &&
             classify(out.conjunction, *x) == Label::kNegative;
    };
    EXPECT_EQ(separates(only_a, a, b), !a.is_within(b));
    EXPECT_EQ(separates(only_b, b, a), !b.is_within(a));
  });
}

TEST(Closure, IsTheLeastConceptThatCoversTheSameRows) {
  for_small_worlds([](SmallWorld& world, const ExampleIndex& index) {
    const Known& c = world.any_concept();
    const auto closed = world.those([&](const Known& d) {
      return d.positives == c.positives && d.negatives == c.negatives && world.is_closed(d);
    });
    ASSERT_EQ(closed.size(), 1U);
    EXPECT_EQ(index.closure(c.conjunction), closed[0].conjunction);
  });
}

TEST(Closure, AnAbridgedConceptCoversTheSameRowsAndNeedsEachCondition) {
  for_small_worlds([](SmallWorld& world, const ExampleIndex& index) {
    const Conjunction& whole = world.any_concept().conjunction;
    const Conjunction shorter = index.abridged(whole);
    EXPECT_TRUE(subsumes(shorter, whole));
    EXPECT_EQ(index.extent(shorter), index.extent(whole));
    for (const Condition& condition : shorter.conditions) {
      Conjunction rest = shorter;
      std::erase(rest.conditions, condition);
      EXPECT_NE(index.extent(rest), index.extent(whole));
    }
  });
}

TEST(ClosedConcepts, AreThoseOfBruteForceByFallingSupport) {
  for_small_worlds(
      [](SmallWorld& world, const ExampleIndex& index) {
        const ClosedQuery query{world.random.below(3), world.random.chance(0.2),
                                world.random.chance(0.3), world.random.chance(0.3)};
        auto expected = world.those([&](const Known& c) {
          return c.support() >= query.min_support && (!query.only_consistent || c.negatives == 0) &&
                 (!query.only_complete || c.positives == world.positives) && world.is_closed(c);
        });
        if (query.only_most_general) expected = SmallWorld::most_general(expected);
        const auto found = listed(for_each_closed_concept, index, query);
        EXPECT_EQ(unordered(found), SmallWorld::as_set(expected));
        EXPECT_TRUE(std::ranges::is_sorted(found, std::greater{},
                                           [&](const auto& c) { return index.extent(c).count(); }));
      },
      400);
}

TEST(ClosedConcepts, OfAFeatureWithManyValuesAreItsIntervals) {
  Table table{{Feature::integer("x", -1'000'000'000'000, 1'000'000'000'000)}};
  for (Value x = 0; x < 40; ++x) table.rows.push_back({Instance{x * x * 1000}, label_of(x != 20)});
  const ExampleIndex index(table, Language::kConjunctions);
  EXPECT_EQ(listed(for_each_closed_concept, index, ClosedQuery{}).size(), 40U * 41 / 2);
  const auto half = [](Value min, Value max) {
    return Conjunction{{{0, ValueSet::between(min, max)}}};
  };
  EXPECT_EQ(unordered(listed(for_each_consistent_concept, index, ConsistentQuery{})),
            unordered({half(-1'000'000'000'000, 399'999), half(400'001, 1'000'000'000'000)}));
}

TEST(ClosedConcepts, CostFollowsTheOutputAndNotTheLanguage) {
  constexpr std::size_t kFeatures = 200;
  Table table{testing::numbered_schema(kFeatures)};
  Random random(1);
  for (int row = 0; row < 5; ++row) {
    std::vector<Value> values(kFeatures);
    for (Value& value : values) value = random.between(0, 1);
    table.rows.push_back({Instance(values), Label::kPositive});
  }
  SearchBudget budget(1'000'000);
  std::size_t count = 0;
  EXPECT_TRUE(for_each_closed_concept(ExampleIndex(table, Language::kConjunctions), {}, budget,
                                      [&](const Conjunction&) { return ++count > 0; }));
  EXPECT_EQ(count, 31U);
}

TEST(ConsistentConcepts, AreTheMostGeneralOfBruteForceEachOnce) {
  for_small_worlds(
      [](SmallWorld& world, const ExampleIndex& index) {
        const Known& from = world.random.chance(0.6) ? world.concepts.front() : world.any_concept();
        const Known& above = world.random.chance(0.7) ? world.concepts.back() : world.any_concept();
        const ConsistentQuery query{from.conjunction, above.conjunction, world.random.below(4) / 3};
        const auto expected = SmallWorld::most_general(world.those([&](const Known& c) {
          return c.negatives == 0 && c.instances != 0 && c.is_within(from) && above.is_within(c) &&
                 c.support() >= query.min_positives;
        }));
        EXPECT_EQ(unordered(listed(for_each_consistent_concept, index, query)),
                  SmallWorld::as_set(expected));
      },
      600);
}

TEST(ConsistentConcepts, ASpentBudgetEndsAnExponentialList) {
  Table table{testing::numbered_schema(80)};
  const AttributeSet all = AttributeSet::full(80);
  for (std::size_t i = 0; i < 80; i += 2) {
    table.rows.push_back({Instance(all.without(i).without(i + 1)), Label::kNegative});
  }
  const ExampleIndex index(table, Language::kConjunctions);
  const ConsistentQuery query{.above = generalised(Conjunction::nothing(), Instance(all),
                                                   table.schema, Language::kConjunctions)};
  SearchBudget budget(1'000'000);
  std::size_t count = 0;
  EXPECT_FALSE(for_each_consistent_concept(index, query, budget, [&](const Conjunction& next) {
    EXPECT_EQ(next.conditions.size(), 40U);
    return ++count > 0;
  }));
  EXPECT_GT(count, 50U);
}

/// Twice the greatest area under any chain of concepts.
int best_doubled_area(const SmallWorld& world) {
  std::vector<Known> upward = world.concepts;
  std::ranges::sort(upward, {}, &Known::instances);
  std::vector<int> area(upward.size());
  for (std::size_t j = 0; j < upward.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (!upward[i].is_within(upward[j])) continue;
      const int width = std::popcount(upward[j].negatives) - std::popcount(upward[i].negatives);
      const int sides = std::popcount(upward[j].positives) + std::popcount(upward[i].positives);
      area[j] = std::max(area[j], area[i] + (width * sides));
    }
  }
  return area.back();
}

TEST(Coverage, TheBestPathHasTheGreatestAucWhichCountsTheRankedPairs) {
  for_small_worlds([](SmallWorld& world, const ExampleIndex& index) {
    const auto pairs = static_cast<double>(index.positives().count() * index.negatives().count());
    if (pairs == 0) return;
    SearchBudget budget;
    const UpwardPath path = best_path(find_candidates(index, 1, budget), index);
    EXPECT_DOUBLE_EQ(area_under_curve(path), best_doubled_area(world) / (2 * pairs));
    double right = 0;
    RowSet later = index.negatives();
    for (const RowSet& rank : ranking_of(path)) {
      const auto tied = static_cast<double>((rank & later).count());
      later -= rank;
      right += static_cast<double>((rank & index.positives()).count()) *
               (static_cast<double>(later.count()) + (tied / 2));
    }
    EXPECT_DOUBLE_EQ(area_under_curve(path), right / pairs);
  });
}

double best_gain(const SmallWorld& world, double cost) {
  double best = 0;
  for (const Known& c : world.concepts) {
    best = std::max(best, std::popcount(c.positives) - (cost * std::popcount(c.negatives)));
  }
  return best;
}

TEST(Coverage, TheCompromisesAreTheBestOfTheirKinds) {
  for_small_worlds([](SmallWorld& world, const ExampleIndex& index) {
    SearchBudget budget;
    const CandidateConcepts candidates = find_candidates(index, 0.3, budget);
    ASSERT_TRUE(candidates.is_exhaustive);
    EXPECT_DOUBLE_EQ(best_for_cost(candidates.concepts, 0.3)[0].gain(0.3), best_gain(world, 0.3));
    const auto offered = compromises_among(candidates, index);
    const int positives = std::popcount(world.positives);
    for (const Known& c :
         world.those([&](const Known& d) { return d.positives == world.positives; })) {
      EXPECT_TRUE(subsumes(c.conjunction, offered[0].conjunction));
    }
    EXPECT_EQ(offered[0].missed_positives, 0U);
    EXPECT_EQ(offered[1].covered_negatives, 0U);
    EXPECT_EQ(offered[1].missed_positives, positives - best_gain(world, 100));
    EXPECT_EQ(offered[2].missed_positives + offered[2].covered_negatives,
              positives - best_gain(world, 1));
  });
}

TEST(Coverage, TheBeamSearchAlmostAlwaysFindsTheBestOfASmallTable) {
  int misses = 0;
  for_small_worlds([&](SmallWorld& world, const ExampleIndex& index) {
    SearchBudget budget;
    const CandidateConcepts found = find_candidates(index, 1, budget, 0);
    ASSERT_FALSE(found.is_exhaustive);
    for (const CoveringConcept& c : found.concepts) {
      EXPECT_EQ(c.conjunction, index.lgg(c.cover.positives));
    }
    EXPECT_EQ(best_for_cost(found.concepts, 100)[0].gain(100) > 0, best_gain(world, 100) > 0);
    misses += best_for_cost(found.concepts, 1)[0].gain(1) < best_gain(world, 1) ? 1 : 0;
  });
  EXPECT_LE(misses, 2);
}

std::set<std::pair<Conjunction, Conjunction>> covering_pairs(const std::vector<Known>& nodes) {
  std::set<std::pair<Conjunction, Conjunction>> pairs;
  for (const Known& upper : nodes) {
    std::vector<Known> below;
    std::ranges::copy_if(nodes, std::back_inserter(below),
                         [&](const Known& c) { return c.is_within(upper) && !upper.is_within(c); });
    for (const Known& lower : SmallWorld::most_general(below)) {
      pairs.emplace(upper.conjunction, lower.conjunction);
    }
  }
  return pairs;
}

TEST(Lattice, HasTheNodesEdgesAndBoundariesOfBruteForce) {
  for_small_worlds(
      [](SmallWorld& world, const ExampleIndex& index) {
        const auto view = static_cast<LatticeView>(world.random.below(3));
        const auto fits = [&](const Known& c) {
          return c.positives == world.positives && c.negatives == 0;
        };
        const auto expected = world.those([&](const Known& c) {
          return view == LatticeView::kClosed ? world.is_closed(c)
                                              : view == LatticeView::kHypotheses || fits(c);
        });
        SearchBudget budget;
        const Lattice lattice = concept_lattice(index, {.view = view}, budget);
        const auto space = world.those(fits);
        const auto general = SmallWorld::as_set(SmallWorld::most_general(space));
        std::multiset<Conjunction> nodes;
        for (const LatticeNode& node : lattice.nodes) {
          nodes.insert(node.conjunction);
          EXPECT_EQ(node.is_general, general.contains(node.conjunction));
          const auto is_above = [&](const Known& c) {
            return subsumes(c.conjunction, node.conjunction);
          };
          EXPECT_EQ(node.is_specific, SmallWorld::as_set(space).contains(node.conjunction) &&
                                          std::ranges::all_of(space, is_above));
        }
        EXPECT_FALSE(lattice.truncated);
        EXPECT_EQ(nodes, SmallWorld::as_set(expected));
        std::set<std::pair<Conjunction, Conjunction>> edges;
        for (const auto& [upper, lower] : lattice.edges) {
          edges.emplace(lattice.nodes[upper].conjunction, lattice.nodes[lower].conjunction);
        }
        EXPECT_EQ(edges, covering_pairs(expected));
      },
      120);
}

TEST(Lattice, OfFindingsComesFromSAndTheNegativesAndSaysWhenItIsCut) {
  const Schema schema = testing::numbered_schema(3);
  const ConceptFindings findings{.specific = generalised(Conjunction::nothing(), Instance{1, 1, 1},
                                                         schema, Language::kConjunctions),
                                 .version_space_size = "6",
                                 .negatives = {Instance{0, 0, 1}}};
  const Lattice whole = version_space_lattice(findings, schema, 6);
  EXPECT_EQ(whole.nodes.size(), 6U);
  EXPECT_EQ(std::ranges::count(whole.nodes, true, &LatticeNode::is_general), 2);
  EXPECT_FALSE(whole.truncated);
  const Lattice cut = version_space_lattice(findings, schema, 5);
  EXPECT_EQ(cut.nodes.size(), 5U);
  EXPECT_TRUE(cut.truncated);
  EXPECT_TRUE(cut.nodes[0].is_specific);
}

}  // namespace
}  // namespace querist
