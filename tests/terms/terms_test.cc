#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "querist/logic/error.h"
#include "querist/logic/limits.h"
#include "querist/logic/random.h"
#include "querist/terms/anti_unification.h"
#include "querist/terms/clause.h"
#include "querist/terms/prolog.h"
#include "querist/terms/unification.h"

namespace querist {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Texts = std::vector<std::string>;

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

Term random_term(Random& random, int depth, const Texts& functors = {"f", "g"}) {
  if (depth == 0 || random.chance(0.3)) {
    if (random.chance(0.4)) return Term::compound(functors[random.below(functors.size())]);
    return Term::leaf(SymbolKind::kVariable, {static_cast<char>('X' + random.below(3))});
  }
  const std::size_t which = random.below(functors.size());
  std::vector<Term> arguments;
  for (std::size_t i = functors.size() > 2 ? random.below(3) : which; i-- > 0;) {
    arguments.push_back(random_term(random, depth - 1, functors));
  }
  arguments.push_back(random_term(random, depth - 1, functors));
  return Term::compound(functors[which], arguments);
}

TEST(Prolog, ReadsOperatorsListsAndLiterals) {
  const std::vector<std::pair<const char*, const char*>> kSame = {
      {"1 + 2 * 3 - 4", "-(+(1, *(2, 3)), 4)"},
      {"a :- b, \\+ c ; d.", "':-'(a, ;(','(b, \\+(c)), d))"},
      {"2 ^ 3 ^ 4", "^(2, ^(3, 4))"},
      {"[a, b | T]", "'[|]'(a, '[|]'(b, T))"},
      {"[a]", "[a|[]]"},
      {"{a, b}", "'{}'((a, b))"},
      {"- 1", "-(1)"},
      {"a-1", "-(a, 1)"},
      {"X = \\+ a", "=(X, \\+(a))"},
      {"'it''s\\x41\\\\n'", "'it\\'sA\\12\\'"},
      {"f(007, 0x1f, 0b11, 0'a, 1.50, 1e3)", "f(7, 31, 3, 97, 1.5, 1000.0)"},
      {"f(a, /* b */ c) % d", "'f'(a,c)"},
      {"f(_, _, _1)", "f(_2, _3, _1)"},
  };
  for (const auto& [one, other] : kSame) EXPECT_EQ(read_term(one), read_term(other)) << one;
  for (const char* other : {"1.0", "'1'", "\"1\""}) EXPECT_NE(read_term("1"), read_term(other));
  EXPECT_NE(read_term("-1"), read_term("- 1"));
}

TEST(Prolog, WritesNoMoreBracketsAndQuotesThanNeeded) {
  for (const char* text :
       {"part(dolphin42, pair(gill))", "(1 + 2) * 3 - -4", "1 - (2 - 3)", "[a, 'B c', [], \"s\"|T]",
        "p(X) :- q(X), \\+ r", "f((a, b), -, 1.0e+30)", "café('')"}) {
    EXPECT_EQ(to_text(read_term(text)), text);
  }
}

TEST(Prolog, ReadsBackWhateverItWrites) {
  const Texts awkward = {"-", "\\+", ",",   ":-",  "=", "^", "mod", "[]", "{}", "[|]",
                         "|", ".",   "a b", "\n'", "",  ";", "/*",  "f",  "!"};
  Random random(1);
  for (int round = 0; round < 1000; ++round) {
    const Term term = random_term(random, 3, awkward);
    ASSERT_EQ(read_term(to_text(term)), term) << to_text(term);
  }
}

TEST(Prolog, KnowsCapitalsAndLettersOfEveryScript) {
  for (const char* variable : {"Élan", "Łódź", "Ж1", "Σ"}) {
    EXPECT_TRUE(read_term(variable)[0].is_variable()) << variable;
  }
  for (const char* atom : {"élan", "犬", "'Łódź'", "'a→b'", "'a\u00a0b'", "'∅'"}) {
    EXPECT_EQ(to_text(read_term(atom)), atom);
    EXPECT_FALSE(read_term(atom)[0].is_variable()) << atom;
  }
  EXPECT_EQ(read_term("f(e\u0301,\u00a0∅)"), read_term("f('é', '∅')"));
}

TEST(Textbook, TakesLateLettersOrTheGivenNamesForVariables) {
  const auto variables = [](const char* text, const TermStyle& style) {
    const Term term = read_term(text, style);
    EXPECT_EQ(to_text(term, style), text);
    return variables_of({&term, 1});
  };
  EXPECT_EQ(variables("Knows(John, x, y2, c, w(z), 'u', yes)", {true}), Texts({"x", "y2", "z"}));
  EXPECT_EQ(variables("At(p, x)", {true, {"p"}}), Texts({"p"}));
}

TEST(Prolog, NamesThePlaceOfAFault) {
  const std::vector<std::pair<const char*, const char*>> kFaults = {
      {"", "character 1: expected a term"},
      {"f(é", "character 4: expected \",\" or \")\""},
      {"f (a)", "character 3: expected an operator"},
      {"a = b = c", "needs brackets"},
      {"'abc", "never closed"},
      {"'\\q'", "escape is unknown"},
      {"'\\xd800\\'", "not a Unicode character"},
      {"a. b", "nothing may follow"},
      {"1e999", "out of range"},
      {"f(\xff)", "not UTF-8"},
      {"[a|b, c]", "character 5"},
  };
  for (const auto& fault : kFaults) {
    EXPECT_THAT([&] { read_term(fault.first); },
                ThrowsMessage<InputError>(HasSubstr(fault.second)));
  }
}

TEST(Prolog, LimitsNestingButNotTheLengthOfAList) {
  const std::size_t most = limits::kTermDepth;
  const std::string deepest = repeated("f(", most) + "a" + repeated(")", most);
  EXPECT_EQ(to_text(read_term(deepest)), deepest);
  for (const std::string& text : {"f(" + deepest + ")", repeated("(", 5000), repeated("[", 5000),
                                  repeated("- ", 5000), "1" + repeated("+1", most + 1)}) {
    EXPECT_THAT([&] { read_term(text); }, ThrowsMessage<InputError>(HasSubstr("limit of 1000")));
  }
  const auto lists =
      read_terms(Texts{"[" + repeated("a, ", 5000) + "X]", "[" + repeated("Y, ", 5000) + "b]"});
  EXPECT_EQ(to_text(std::get<Unifier>(unify(lists)).term), "[" + repeated("a, ", 5000) + "b]");
}

TEST(Unification, HasTheOccursCheckAlsoThroughOtherVariables) {
  for (const Texts& texts : {Texts{"X", "f(X)"}, Texts{"p(X, Y)", "p(f(Y), g(X))"},
                             Texts{"f(X)", "f(f(X))"}, Texts{"p(X, f(X))", "p(Y, Y)"}}) {
    EXPECT_TRUE(std::get<TermClash>(unify(read_terms(texts))).fails_occurs_check) << texts[1];
  }
}

TEST(Unification, RefusesAnExponentialResult) {
  std::string variables = "p(a";
  std::string pairs = "p(a";
  for (int i = 0; i < 60; ++i) {
    const std::string earlier = "X" + std::to_string(i);
    variables += ", X" + std::to_string(i + 1);
    pairs.append(", f(").append(earlier).append(", ").append(earlier).append(")");
  }
  EXPECT_THROW(unify(read_terms(Texts{variables + ")", pairs + ")"})), InputError);
}

/// Every substitution of `values` for X, Y and Z.
std::vector<Substitution> substitutions_of(const Texts& texts) {
  const std::vector<Term> values = read_terms(texts);
  std::vector<Substitution> all;
  for (const Term& x : values) {
    for (const Term& y : values) {
      for (const Term& z : values) all.push_back({{"X", x}, {"Y", y}, {"Z", z}});
    }
  }
  return all;
}

TEST(Unification, FindsAUnifierThatEveryOtherIsAnInstanceOf) {
  const auto others = substitutions_of({"f", "g", "f(f)", "g(f, f)"});
  Random random(2);
  int unified = 0;
  for (int round = 0; round < 300; ++round) {
    const std::vector terms = {random_term(random, 2), random_term(random, 2)};
    const auto outcome = unify(terms);
    const auto* unifier = std::get_if<Unifier>(&outcome);
    for (const Substitution& other : others) {
      const Term instance = substituted(terms[0], other);
      if (instance != substituted(terms[1], other)) continue;
      ASSERT_TRUE(unifier && match(unifier->term, instance)) << to_text(instance);
    }
    if (unifier == nullptr) continue;
    ++unified;
    for (const Term& term : {terms[0], terms[1], unifier->term}) {
      EXPECT_EQ(substituted(term, unifier->substitution), unifier->term);
    }
  }
  EXPECT_GT(unified, 50);
}

TEST(AntiUnification, GivesEachTermBackAndIsLeast) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    const Term common = random_term(random, 3);
    std::vector<Term> terms;
    for (std::uint64_t i = 1 + random.below(4); i > 0; --i) {
      terms.push_back(
          substituted(common, {{"X", random_term(random, 1)}, {"Y", random_term(random, 1)}}));
    }
    const auto [lgg, substitutions] = anti_unify(terms);
    EXPECT_TRUE(match(common, lgg)) << to_text(common) << " and " << to_text(lgg);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      EXPECT_EQ(substituted(lgg, substitutions[i]), terms[i]);
    }
  }
}

TEST(AntiUnification, NewVariablesAvoidTheNamesInUse) {
  EXPECT_EQ(to_text(anti_unify(read_terms(Texts{"f(A, x, y, x)", "f(A, y, x, y)"})).term),
            "f(A, B, C, B)");
}

TermClause random_clause(Random& random) {
  const Texts arguments = {"X", "Y", "Z", "a"};
  std::string text = "h";
  for (std::uint64_t i = 0, count = 1 + random.below(4); i < count; ++i) {
    text += i == 0 ? " :- " : ", ";
    text += random.chance(0.7) ? "p(" : "q(";
    text += arguments[random.below(4)] + ", ";
    text += arguments[random.below(4)] + ")";
  }
  return clause_of(read_term(text));
}

bool maps_into(const TermClause& general, const Substitution& theta, const TermClause& specific) {
  return std::ranges::all_of(general, [&](const Literal& literal) {
    const Literal image{substituted(literal.atom, theta), literal.is_positive};
    return std::ranges::find(specific, image) != specific.end();
  });
}

TEST(ThetaSubsumption, AgreesWithTryingEverySubstitution) {
  const auto thetas = substitutions_of({"X", "Y", "Z", "a"});
  Random random(4);
  SearchBudget budget;
  for (int round = 0; round < 400; ++round) {
    const TermClause a = random_clause(random);
    const TermClause b = random_clause(random);
    const auto theta = theta_subsumption(a, b, budget);
    ASSERT_EQ(theta.has_value(),
              std::ranges::any_of(thetas, [&](const auto& t) { return maps_into(a, t, b); }));
    EXPECT_TRUE(!theta || maps_into(a, *theta, b));
  }
}

TEST(ClauseGeneralisation, IsTheLeastUpperBoundAndReduced) {
  Random random(5);
  SearchBudget budget;
  for (int round = 0; round < 100; ++round) {
    std::vector<TermClause> clauses(1 + random.below(3));
    for (TermClause& clause : clauses) clause = random_clause(random);
    const auto [lgg, thetas] = generalise_clauses(clauses, budget);
    SCOPED_TRACE(to_text(term_of(lgg)));
    for (std::size_t i = 0; i < clauses.size(); ++i)
      EXPECT_TRUE(maps_into(lgg, thetas[i], clauses[i]));
    for (const Literal& literal : lgg) {
      TermClause rest = lgg;
      std::erase(rest, literal);
      EXPECT_FALSE(theta_subsumption(lgg, rest, budget));
    }
    for (int tries = 0; tries < 5; ++tries) {
      const TermClause other = random_clause(random);
      const auto is_below = [&](const TermClause& c) {
        return theta_subsumption(other, c, budget).has_value();
      };
      EXPECT_EQ(is_below(lgg), std::ranges::all_of(clauses, is_below));
    }
  }
}

TEST(ClauseGeneralisation, IsStillAGeneralisationWhenTheBudgetIsSpent) {
  const std::vector clauses = {clause_of(read_term("h(a) :- p(a, b), p(a, c)")),
                               clause_of(read_term("h(d) :- p(d, e), p(d, f)"))};
  SearchBudget none(0);
  const auto [unreduced, thetas] = generalise_clauses(clauses, none);
  EXPECT_EQ(unreduced.size(), 5U);
  EXPECT_TRUE(maps_into(unreduced, thetas[1], clauses[1]));
  SearchBudget plenty;
  EXPECT_EQ(to_text(term_of(generalise_clauses(clauses, plenty).clause)), "h(A) :- p(A, B)");
}

}  // namespace
}  // namespace querist
