// Every constant of the Horn learner, with its reason. None bears on correctness, since only an
// oracle's verdict ends a run. Caps count steps and never time, so that a run repeats.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace querist::horn {

// The main loop

/// HORN1 gets one round in so many per attribute: enough for its bound, too few to cost anything.
inline constexpr std::size_t kRoundsPerAttributeUnguarded = 64;
/// Keeps a round polynomial, and is far above what one takes.
inline constexpr std::size_t kQuestionsPerAttributeAndRound = 256;
/// So many times "cannot tell" may be bad luck; past that, each try has to be earned.
inline constexpr std::size_t kUnansweredOnTrust = 12;
/// Equivalence queries that earn one more try, in case the oracle has begun to answer.
inline constexpr double kRoundsPerTry = 8;
/// Without an oracle the basis may be exponential, and nobody reads more rules.
inline constexpr std::size_t kMostRulesFromExamples = 100'000;
/// Likewise, in the steps of SearchLimits: some seconds.
inline constexpr std::uint64_t kMostWorkOnExamples = 5'000'000'000;
/// Conditions times conclusions, over the guessed rules of a stopped run: a fraction of a second.
inline constexpr std::size_t kLargestGuessShown = 200'000;
/// One proves that the target is not Horn, and a few show where.
inline constexpr std::size_t kWitnessesShown = 10;
/// Bounds the work of sorting witnesses by their causes, which each result does.
inline constexpr std::size_t kWitnessesCompared = 200;
/// Each takes questions to recheck. An oracle that excuses all such negatives needs no more.
inline constexpr std::size_t kMostWitnessesKept = 100;
/// Bounds the quadratic search for a witness of just two positives.
inline constexpr std::size_t kMostPairsTried = 1'000'000;

/// A guess can have a rule for each attribute, each as long as a positive. With more attributes in
/// all than this, it would take a second to send.
inline constexpr std::size_t kLargestGuess = 4'000'000;

// The teacher's profile

/// A positive's extras show only against a later one, mostly within a few rounds.
inline constexpr std::size_t kRefutationsKept = 16;
/// Later counterexamples to an envelope are near copies, which would bias the likelihood.
inline constexpr std::size_t kSamplesFromEnvelopes = 16;

// Explaining a negative

/// Negatives taken whole before the first spot check; most targets are finished by then.
inline constexpr std::size_t kTrustedPerAttribute = 8;
/// Hardly any premise is longer, so such a negative probably has extras.
inline constexpr std::size_t kLongestTrusted = 12;
/// Where the target is not Horn, shrinking may end in a negative that no rule explains, each time.
inline constexpr std::size_t kMostAttemptsUnlessHorn = 3;
/// A wrong premise costs a query and a new start, so more doubt than this is worth a question.
inline constexpr double kDoubtWorthAQuestion = 0.07;
/// The weights are too rough to tell higher chances apart.
inline constexpr double kHighestConfidence = 0.98;

// techniques/envelope_guess

/// Tables mostly have fewer characteristic models per attribute.
inline constexpr std::size_t kRoundsPerAttribute = 5;
/// Nearly full positives say little each, so they get fewer rounds.
inline constexpr std::size_t kRoundsPerMeanLacking = 8;
/// Many rules speak for a table, so they earn more rounds.
inline constexpr std::size_t kRoundsPerRuleFound = 6;
/// Caps a guess, since the basis of a few positives may be exponential.
inline constexpr std::size_t kRulesPerAttribute = 8;
/// Lets the guess grow as a table's basis does with each row.
inline constexpr std::size_t kRulesPerRound = 16;
/// Lets a paused guess come back where the target has proved large.
inline constexpr std::size_t kRulesPerRuleFound = 32;
/// In the steps of SearchLimits: about 10 ms, which nobody notices between questions.
inline constexpr std::uint64_t kWorkOnGuess = 3'000'000;
/// Rules found lift that cap, but not beyond a tenth of a second.
inline constexpr std::size_t kMostWorkLift = 10;
/// Rounds before the first test of the long rules, so that small tables never pay for one.
inline constexpr std::size_t kRoundsPerLackingAttribute = 4;
/// A test needs some new positives to come out otherwise.
inline constexpr std::size_t kLeastRoundsBetweenTests = 6;

// techniques/long_rule_test

/// More yeses than noes that end the guesses; a table seldom gives so many.
inline constexpr int kLongRuleTestLead = 3;
/// An even score for so long decides nothing.
inline constexpr int kMostLongRuleQuestions = 12;
/// If so many draws find no new combination, hardly any is left.
inline constexpr int kDrawsPerQuestion = 8;
/// Bounds a draw, which is quadratic in the attributes.
inline constexpr std::size_t kMostPairsPerDraw = 20'000;

// techniques/positive_collection

/// What full positives lack grows with the rules, and so does the worth of one more.
inline constexpr std::size_t kSamplesPerLackingAttribute = 12;
/// Otherwise positives get a third of the questions, so they can never cost much.
inline constexpr std::size_t kQuestionsPerSample = 2;
/// Enough that the teacher picks one of these, and not a missing rule, to refute.
inline constexpr std::size_t kImprobableRulesPerAttribute = 8;
/// Keeps the query small.
inline constexpr std::size_t kMostImprobableRules = 1000;
/// A teacher that answers with more negatives than that prefers them.
inline constexpr std::size_t kNegativesForgiven = 4;

// techniques/few_rules_test

/// Past so many attributes even a table takes so many questions that the test is always worth it.
inline constexpr std::size_t kAlwaysTestedWidth = 64;
/// Guesses cost more over more attributes, so past this many the instances get sparser, and more
/// rules count as few.
inline constexpr double kWidthOfDensities = 16;
/// Under few rules some positive has this share of the attributes; a table's rows seldom do.
inline constexpr double kLeastFullness = 0.6;
/// If the emptiest positive is nearer to the fullest, the teacher gives maximal ones.
inline constexpr double kMostLikeness = 0.8;
/// Each rule then rejects about one random instance in twelve.
inline constexpr double kFirstDensity = 0.4;
/// Stricter, since the first test may have erred.
inline constexpr double kLaterDensity = 0.5;
/// New rules that put "few" in doubt again.
inline constexpr std::size_t kRulesPerTest = 8;
/// In noes, as the likelihood ratio has it.
inline constexpr int kWorthOfYes = 2;
/// Two yeses or three noes: a wrong verdict costs only some questions.
inline constexpr int kDecisiveScore = 3;
/// An even score for so long decides nothing.
inline constexpr int kMostFewRulesQuestions = 12;

// techniques/negative_intersection

/// The prior on the number of conditions, from 0: people write short rules.
inline constexpr std::array kShareOfSize = {0.02, 0.2, 0.3, 0.25, 0.13, 0.07, 0.05};
/// A match saves about ten questions.
inline constexpr double kLeastOddsWorthAQuestion = 0.1;
/// Each intersection takes an equivalence query, and tells about two bits.
inline constexpr double kDearestIntersection = 2;
/// As a share of the fullest positive; counterexamples that are all larger hardly cut each other.
inline constexpr double kFullestNegativeIntersected = 0.7;

/// With more rules, finding the one that a negative belongs to costs more than splitting it.
inline constexpr std::size_t kMostRulesIntersected = 16;

// techniques/premise_splitting

/// Longer premises are rare, and are left to group testing.
inline constexpr std::size_t kLongestCandidate = 6;
/// Where rules are few so are the positives, and they rule out next to none of a wider negative's
/// premises. Group testing then asks about as much, and takes no time.
inline constexpr std::size_t kWidestSplitAmongFew = 256;
/// Weights of the numbers of conditions, from 0, before any rule is found.
inline constexpr std::array kPriorOfSize = {0.2, 1.2, 1.4, 1.0, 0.5, 0.25, 0.12};
/// What a rule that is found adds to them: less than 1, since it may be wrong.
inline constexpr double kSizeEvidence = 0.3;
/// Less than half, since an instance may also be negative for a reason that is no candidate.
inline constexpr double kShareAsked = 0.35;
/// A part with this much of that share is not grown further, as it would overshoot.
inline constexpr double kNearEnough = 0.9;
/// So many yeses in a row are a surprise, and then a question has half of the negative.
inline constexpr std::size_t kYesesBeforeHalving = 3;
/// Candidates that stand for all, which gives a share to about 3%.
inline constexpr std::size_t kParticles = 200;
/// Bounds the work on one question, whatever the negative's size.
inline constexpr std::size_t kMostGrowthSteps = 64;
/// After so many times "cannot tell", group testing takes over.
inline constexpr std::size_t kMostUnanswered = 4;

// techniques/candidate_premises

/// The prior weight of `false` as a conclusion, where all the attributes together have 1.
inline constexpr double kFalseWeight = 0.2;
/// For a conclusion that the first negative had, so that this one must break a second rule.
inline constexpr double kSecondRuleWeight = 0.2;
/// For each size; listing more would take milliseconds a question.
inline constexpr double kMostCandidatesListed = 4000;
/// For each size that is not listed: as many as there are particles.
inline constexpr std::size_t kCandidatesSampled = 200;
/// Finds the few long premises that the positives leave, which samples miss.
inline constexpr std::size_t kGreedyTries = 64;
/// Tries times attributes: over a wide negative a few tries take as long as all the rest.
inline constexpr std::size_t kMostGreedyWork = 16'384;
/// Words of 64 positives by which a greedy try picks a condition; more would seldom change its
/// pick.
inline constexpr std::size_t kGreedyWords = 8;
/// Positives that strike out a premise's conclusions one by one, before their columns are read.
inline constexpr std::size_t kRowsBeforeColumns = 8;
/// A premise that leaves more conclusions open is weighed by so many, evenly spaced.
inline constexpr std::size_t kMostConclusionsWeighed = 64;
/// Keeps sums of odds finite.
inline constexpr double kMostLogOdds = 300;

// techniques/premise_likelihood

/// Four words a column; more positives change the ranking little.
inline constexpr std::size_t kMostSamples = 256;
/// How many values' worth of "no different from the rest" each fitted rate starts with.
inline constexpr double kPriorValues = 2;
/// Without this cap, a long premise that fits a few freak values would outscore the true one.
inline constexpr double kLongestOdds = 3;
/// Dividing by a rule's length corrects too much for evidence that is counted twice.
inline constexpr double kLikelihoodWeight = 1.6;

// techniques/random_probes

/// Below this price of an equivalence query, a probe that hits saves too little.
inline constexpr double kLeastCostForProbing = 3;
/// However dear equivalence is, a try that fails this often in a row is not worth repeating.
inline constexpr double kHighestPrice = 200;
/// A longer premise from a probe speaks of a wrong "no".
inline constexpr std::size_t kLongestUsualPremise = 6;
/// If so many draws find no open instance, hardly any is left.
inline constexpr std::size_t kDrawsPerProbe = 32;
/// Fewer, since they are made for each rule.
inline constexpr std::size_t kDrawsPerBreach = 4;
/// A rule that withstands so many probes is probably right.
inline constexpr std::size_t kMostFailuresPerRule = 8;
/// In equivalence queries: less than 1, since a probe has to be shrunk.
inline constexpr double kWorthOfNegative = 0.6;
/// Likewise: it takes several random positives to settle a conclusion.
inline constexpr double kWorthOfPositive = 0.15;
/// Likewise: all that probes cost where they never hit.
inline constexpr double kGrantPerRound = 0.02;
/// Likewise: early luck must not pay for a long search at the end.
inline constexpr double kMostCredit = 2;
/// With the next two, it settles a probe's size where about a third of the probes hit.
inline constexpr double kExtrasAfterHit = 0.8;
/// Slower than the fall, since a smaller negative is cheaper to shrink.
inline constexpr double kExtrasAfterMiss = 1.05;
/// Lets the size rise from nothing.
inline constexpr double kExtraPerMiss = 0.25;

}  // namespace querist::horn
