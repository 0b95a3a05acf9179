#include "querist/logic/constraints/relation.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "querist/formats/constraints_file.h"
#include "querist/logic/constraints/arithmetic/smt_solver.h"
#include "querist/logic/constraints/conversion.h"
#include "querist/logic/constraints/counting.h"
#include "querist/logic/constraints/covering/matrix.h"
#include "querist/logic/constraints/implication.h"
#include "querist/logic/constraints/out_of_reach.h"
#include "querist/logic/constraints/repair.h"
#include "querist/logic/constraints/simplify.h"
#include "querist/logic/constraints/solver.h"
#include "querist/logic/constraints/spelling_out.h"
#include "querist/logic/constraints/wording.h"
#include "querist/tests/support/mixed_systems.h"

namespace querist::testing {
namespace {

struct StatedSystem {
  explicit StatedSystem(std::string_view text) : file(parse_constraints(text, "test")) {}

  ConstraintsFile file;
  Schema schema = file.schema;
  Constraints constraints = forbidden_by(file.constraints);
};

std::vector<Interval> any_box(MixedSystem& system) {
  const Instance a = system.any_instance();
  const Instance b = system.any_instance();
  std::vector<Interval> box;
  box.reserve(a.size());
  for (std::size_t i = 0; i < a.size(); ++i)
    box.push_back({std::min(a[i], b[i]), std::max(a[i], b[i])});
  return box;
}

std::vector<Instance> instances_in(const std::vector<Interval>& box, const MixedSystem& system) {
  std::vector<Instance> inside = system.instances;
  for (std::size_t i = 0; i < box.size(); ++i) {
    std::erase_if(inside,
                  [&](const Instance& x) { return x[i] < box[i].min || x[i] > box[i].max; });
  }
  return inside;
}

TEST(Relation, IsJudgedExactlyOnAnInstanceAndSoundlyOnABox) {
  std::set<Label> seen;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(seed);
    MixedSystem system = MixedSystem::with_relations(seed, 5, 2);
    const Relation relation = any_relation(system.schema, system.random);
    const std::vector<Interval> box = any_box(system);
    const Label of_box = classify(relation, box);
    seen.insert(of_box);
    for (const Instance& x : instances_in(box, system)) {
      const Label expected = label_of(meets_exactly(relation, x));
      ASSERT_EQ(classify(relation, x), expected);
      ASSERT_TRUE(of_box == Label::kUnknown || of_box == expected);
    }
  }
  EXPECT_EQ(seen.size(), 3U);
}

TEST(Relation, MeansTheSameToZ3) {
  arithmetic::SmtSolver smt;
  int settled = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    MixedSystem system = MixedSystem::with_relations(seed, 3, 2);
    const Relation relation = any_relation(system.schema, system.random);
    const std::vector<std::size_t> features = relation.features();
    const std::vector<arithmetic::Demand> demands = {{&relation, &features, seed % 2 == 0}};
    const std::vector<Interval> box = any_box(system);
    std::vector<Value> point(box.size());
    const arithmetic::Finding finding = smt.solve(demands, box, point);
    if (finding == arithmetic::Finding::kGaveUp) continue;
    ++settled;
    EXPECT_EQ(finding == arithmetic::Finding::kFound,
              std::ranges::any_of(instances_in(box, system), [&](const Instance& x) {
                return meets_exactly(relation, x) == demands[0].is_met;
              }));
  }
  EXPECT_GT(settled, 110);
}

TEST(SolverWithRelations, FindsAnInstanceJustWhereOneExists) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    MixedSystem system = MixedSystem::with_relations(seed);
    ConstraintSolver solver(system.schema, system.constraints);
    for (int question = 0; question < 8; ++question) {
      const Conjunction within = system.any_conjunction();
      const Instance wanted = system.any_instance();
      const auto fits = [&](const Instance& x) {
        return MixedSystem::meets(within, x) && MixedSystem::obeys(system.constraints, x);
      };
      const std::optional<Instance> found = solver.find_near(wanted, within);
      ASSERT_EQ(found.has_value(), std::ranges::any_of(system.valid, fits));
      ASSERT_TRUE(!found || fits(*found));
      ASSERT_TRUE(!fits(wanted) || found == wanted);
    }
  }
}

void expect_same_positives(const Constraints& other, const MixedSystem& system) {
  for (const Instance& x : system.instances) {
    ASSERT_EQ(MixedSystem::obeys(other, x), MixedSystem::obeys(system.constraints, x));
  }
}

TEST(Relations, KeepTheirPositivesWhenSimplifiedSpeltOutOrWrittenAndRead) {
  for (std::uint64_t seed = 0; seed < 250; ++seed) {
    SCOPED_TRACE(seed);
    const MixedSystem system = MixedSystem::with_relations(seed);
    const std::vector<Constraint> all = annotated(system.constraints, true);
    expect_same_positives(forbidden_by(simplified(all, system.schema)), system);
    const Constraints plain = without_relations(system.constraints, system.schema, "");
    EXPECT_FALSE(has_relations(plain));
    expect_same_positives(plain, system);
    EXPECT_FALSE(find_difference(plain, system.constraints, system.schema));
    if (std::ranges::any_of(all, [](const Constraint& each) {
          return std::ranges::any_of(each.never.relations,
                                     [](auto& r) { return r.features().empty(); });
        })) {
      continue;  // The notation has no comparison of two numbers.
    }
    const StatedSystem read(constraints_text(all, system.schema));
    ASSERT_EQ(read.schema, system.schema);
    expect_same_positives(read.constraints, system);
  }
}

TEST(CountWithRelations, NumbersJustTheValidInstancesOfLongSweeps) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const MixedSystem system = MixedSystem::with_relations(seed, 80, 2);
    SearchBudget budget;
    const ValidInstances valid =
        ValidInstances::of(system.constraints, system.schema, budget).value_or(ValidInstances());
    ASSERT_EQ(valid.count(), system.valid.size());
    std::set<std::vector<Value>> numbered;
    for (std::size_t i = 0; i < system.valid.size(); ++i) numbered.insert(valid.at(i).values());
    std::vector<std::vector<Value>> occurring(system.schema.size());
    for (const Instance& x : system.valid) {
      ASSERT_TRUE(numbered.contains(x.values()));
      for (std::size_t i = 0; i < x.size(); ++i) occurring[i].push_back(x[i]);
    }
    for (std::size_t i = 0; i < occurring.size(); ++i) {
      EXPECT_EQ(valid.occurring_values()[i], ValueSet::of(occurring[i]));
    }
  }
}

TEST(CountWithRelations, FindsEachInstanceOfNestedSweeps) {
  const StatedSystem chain("a: 1..90\nb: 1..90\nc: 1..90\nd: 1..90\na <= b <= c <= d");
  SearchBudget budget;
  const ValidInstances valid =
      ValidInstances::of(chain.constraints, chain.schema, budget).value_or(ValidInstances());
  ASSERT_EQ(valid.count(), 93 * 92 * 91 * 90 / 24);
  std::set<std::vector<Value>> drawn;
  for (mpz_class number = 0; number < valid.count(); number += 997) {
    const std::vector<Value> values = valid.at(number).values();
    ASSERT_TRUE(std::ranges::is_sorted(values));
    ASSERT_TRUE(drawn.insert(values).second);
  }
}

TEST(CountWithRelations, SharesWorkBetweenEqualPartialSums) {
  std::string features;
  std::string sum = "0";
  for (int i = 0; i < 30; ++i) {
    features += "x" + std::to_string(i) + ": 0..9\n";
    sum += " + x" + std::to_string(i);
  }
  const StatedSystem few(features + sum + " <= 9");
  EXPECT_EQ(count_valid(few.constraints, few.schema), 211'915'132);  // 39 choose 9
}

TEST(CountWithRelations, PassesOverValuesThatMakeNoDifferenceAndRefusesWhatIsOutOfReach) {
  const std::string wide = "x: 1..1000000000000\ny: 1..1000000000000\n";
  const StatedSystem product(wide + "x * y <= 1000");
  EXPECT_EQ(count_valid(product.constraints, product.schema), 7069);
  const StatedSystem order(wide + "x <= y");
  EXPECT_THROW(count_valid(order.constraints, order.schema), OutOfReach);
}

TEST(WideRelations, AreComparedAndRepairedWithoutListingValues) {
  const std::string wide =
      "a: 0..1000000000000000000\nb: 0..1000000000000000000\nc: 0..1000000000000000000\n";
  const StatedSystem chain(wide + "a < b < c\nc % 8 = 0");
  const StatedSystem claims(wide + "a + 2 <= c\nc % 4 = 0\na + 3 <= c");
  EXPECT_EQ(not_implied(claims.constraints, chain.constraints, chain.schema),
            std::vector<std::size_t>{2});
  const Repairs repairs =
      smallest_repairs({5, 900'000'000'001, 16}, chain.constraints, chain.schema, 9);
  EXPECT_EQ(repairs.smallest, (std::vector<Repair>{{{1, 15}}, {{2, 900'000'000'008}}}));
}

TestMatrix small_matrix(const Constraints& constraints, const Schema& schema,
                        std::uint64_t most_values) {
  SearchBudget budget;
  return covering_matrix(constraints, schema, {}, {.most_values = most_values, .effort = 0.002},
                         budget)
      .value_or(TestMatrix());
}

/// Whether a valid instance under the guard would break `never` after one step of a feature.
bool lies_on_edge(const Instance& x, const Conjunction& never, std::size_t feature, Value step,
                  const Schema& schema) {
  return MixedSystem::meets({never.conditions}, x) && schema[feature].number_of(x[feature]) &&
         schema[feature].has(x[feature] + step) &&
         MixedSystem::meets(never, x.with(feature, x[feature] + step));
}

void expect_edges_in(const std::vector<Instance>& rows, const Conjunction& never,
                     const MixedSystem& system) {
  for (const std::size_t feature : querist::features_of({.relations = never.relations})) {
    if (system.schema[feature].kind == FeatureKind::kNominal) continue;
    for (const Value step : {-1, 1}) {
      const auto is_edge = [&](const Instance& x) {
        return lies_on_edge(x, never, feature, step, system.schema);
      };
      EXPECT_EQ(std::ranges::any_of(rows, is_edge), std::ranges::any_of(system.valid, is_edge));
    }
  }
}

TEST(MatrixWithRelations, HasEachEdgeAndMissesNothingWhereRangesAreWide) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    const MixedSystem system = MixedSystem::with_relations(seed, 11, 3);
    const TestMatrix matrix = small_matrix(system.constraints, system.schema, 4);
    for (const Instance& row : matrix.rows)
      ASSERT_TRUE(MixedSystem::obeys(system.constraints, row));
    for (const Conjunction& never : system.constraints.forbidden)
      expect_edges_in(matrix.rows, never, system);
    SearchBudget budget;
    const auto held_by = [&](const std::vector<Instance>& rows) {
      return find_missing(system.constraints, system.schema, rows, {.most_values = 4}, budget,
                          [](const Conjunction&) { ADD_FAILURE() << "a pair is missing"; });
    };
    EXPECT_EQ(held_by(matrix.rows), matrix.combinations);
    EXPECT_EQ(held_by(system.valid), matrix.combinations);
  }
}

TEST(MatrixWithRelations, DoesNotGrowWithTheRanges) {
  const auto rows_for = [](const std::string& max) {
    const StatedSystem system("lo: 0.." + max + "\nhi: 0.." + max + "\nfast\nlo <= hi");
    return small_matrix(system.constraints, system.schema, 100).rows.size();
  };
  EXPECT_EQ(rows_for("1000"), rows_for("1000000000000000000"));
}

TEST(Relations, ReadAsAnAuthorWouldSayThem) {
  const StatedSystem system(
      "lo: 0..9\nhi: 0..9\nfast\nFrom: Oslo, Rome\nTo: Rome, Oslo\n"
      "never: lo > hi + 1\nlo is a multiple of 2 * hi\nhi is a power of two\nFrom != To\n"
      "fast -> lo * (hi - 1) < 40 | lo = hi");
  std::vector<std::string> phrases;
  for (const Conjunction& never : system.constraints.forbidden)
    phrases.push_back(phrase_of(never, system.schema));
  EXPECT_EQ(phrases, (std::vector<std::string>{
                         "lo is at most hi + 1", "lo is a multiple of 2 * hi", "hi is a power of 2",
                         "From differs from To",
                         "with fast, lo equals hi, or lo * (hi - 1) is less than 40"}));
}

}  // namespace
}  // namespace querist::testing
