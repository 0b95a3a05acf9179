#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// Every number that steers the constraint learner. They change which questions are asked, and
/// never what a result may claim.
namespace querist::constraints::tuning {

// When to stop.

/// In the rule for stopping, a run counts as this many questions longer than it is.
inline constexpr double kShortestRun = 150;
/// If no value has worked, it counts as this many longer for each. That falls with the square of
/// the share that has not worked.
inline constexpr double kQuestionsToCome = 70;
/// A search that has asked N questions in vain gives the next one this chance, divided by N. These
/// are for longer combinations, where messages are absent, shared between constraints, and
/// distinct. The more they say, the shorter the run, and so the greater the share of it that is
/// due.
inline constexpr std::array kSurprisesInLonger = {0.08, 0.12, 0.21};
/// Likewise for coincidences, and for the edges of relations.
inline constexpr std::array kSurprisesInCoincidences = {0.13, 0.08, 0.0};
inline constexpr double kSurprisesAtEdges = 0.12;
/// Likewise for forbidden cases, where no better estimate is lower. Below 1, every search ends.
inline constexpr double kMostSurprisesExpected = 0.7;
/// After this many questions in vain, a stage that runs to its end waits for the others.
inline constexpr double kLongInVain = 500;
/// After this many refusals in a row, one question is asked that should get a yes.
inline constexpr std::size_t kRefusalsBeforeRelief = 9;
/// A search for one question is tried this often, and so is a question that gets "cannot tell".
inline constexpr int kTries = 3;

// What is expected of a constraint before any answer.

/// The share of constraints with 0, 1, 2, ... conditions: most are short.
inline constexpr std::array kShareOfLength = {0.0, 0.12, 0.5, 0.2, 0.08, 0.04};
/// Each further condition makes a constraint this much rarer.
inline constexpr double kShareOfLonger = 0.6;
/// The chance that a constraint is about just the features of another one.
inline constexpr double kSameFeatures = 0.3;
/// The share of the suspicion that falls on the features which a message names.
inline constexpr double kNamedShare = 0.8;
/// How many constraints are taken to be still unknown, when a refusal may be a new one's.
inline constexpr double kUnknownConstraints = 6;

// The search for the suspects of some refusals.

/// Steps of one search: a few milliseconds.
inline constexpr std::size_t kMostSearchSteps = 4000;
/// Suspects that are weighed, and those that are kept.
inline constexpr std::size_t kMostSuspectsWeighed = 1500;
inline constexpr std::size_t kMostSuspectsKept = 250;

// Sorting refusals by their cause.

/// A cause that is this likely to cover a refusal gets it without a look at the others' suspects.
inline constexpr double kLikelyCause = 0.3;
/// A second cause with this share of the first one's weight leaves a refusal undecided.
inline constexpr double kRivalCause = 0.3;
/// A positive that leaves a cause less than this share of its weight has its refusals sorted anew.
inline constexpr double kSurprise = 0.2;
/// Messages are ignored while, after this many refusals, more than this share of them differ.
inline constexpr std::size_t kRefusalsToJudgeMessages = 24;
inline constexpr double kMostDistinctMessages = 0.85;

/// They are ignored for good once this many causes only repeat the constraint of a cause with
/// another message.
inline constexpr std::size_t kLeastRepeatedCauses = 6;
/// A message that more than this share of the causes have is as good as none.
inline constexpr double kShareOfAUselessMessage = 0.75;

// Narrowing a cause down.

/// A question is worth asking if the rarer answer has this chance.
inline constexpr double kLeastDoubt = 0.2;
/// After this many yeses in a row, the constraint is taken to be longer than its suspects.
inline constexpr std::size_t kYesesToDoubtSuspects = 6;
/// The positives that are tried as the start of one question.
inline constexpr std::size_t kBases = 6;
/// A cause without a question is looked at again once the positives have grown by this factor.
inline constexpr double kRetryGrowth = 1.1;

// Relations.

/// The share of relations whose guard has 0, 1, 2, ... conditions.
inline constexpr std::array kShareOfGuards = {0.7, 0.22, 0.06, 0.015, 0.005};
/// A shape is tried on this many of the most suspected numbers, or on more while it has no more
/// terms than the second number times its prior.
inline constexpr std::size_t kNumbersInFocus = 9;
inline constexpr double kTermsForAPrior = 10'000;
/// Suspects with a term that are kept, and the least share of the weight that one must have.
inline constexpr std::size_t kMostTermsKept = 100;
inline constexpr double kLeastTermWeight = 1e-4;
/// A constraint is tested against its rivals while they have this share of the weight.
inline constexpr double kLeastRivalry = 0.001;
/// The refusals with one message to whose amounts a formula is fitted.
inline constexpr std::size_t kMostAmountsFitted = 90;
/// The most refusals that are wanted just over one border.
inline constexpr std::size_t kRefusalsAlongABorder = 8;
/// A formula is looked for once this many constraints seem to follow one border, with this many
/// coolings of some thousand formulas each.
inline constexpr std::size_t kStepsToSearch = 3;
inline constexpr std::size_t kCoolingsOfASearch = 4;
/// The cases near its limit that such a formula must then get right.
inline constexpr std::size_t kTrialsOfAFormula = 40;
/// This many constraints on the same two numbers are a staircase along a border that no term fits.
/// Where its numbers have more combinations than the second, it gets no more questions than the
/// third.
inline constexpr std::size_t kStepsOfAStaircase = 8;
inline constexpr double kMostCasesOfAStaircase = 4096;
inline constexpr std::size_t kQuestionsForAStaircase = 300;

// Covering.

/// How many features a question changes at first, and the factors for a yes and for a no.
inline constexpr double kFirstReach = 3;
inline constexpr double kReachAfterYes = 1.6;
inline constexpr double kReachAfterNo = 0.7;
/// Combinations that are listed at once. With more of them any varied question does about as well.
inline constexpr std::size_t kMostListed = 12'000;
/// Sizes of combinations past this count are not listed unless the user asks for them.
inline constexpr double kMostCombinations = 3e7;
/// An ordered feature with more values is covered by ranges; the second where a strength is given.
inline constexpr std::uint64_t kMostValuesCovered = 12;
inline constexpr std::uint64_t kMostValuesCoveredOnRequest = 128;
/// Each value is tried of a range of up to this many, and of a stretch that seems never to work.
inline constexpr std::uint64_t kMostValuesTried = 64;
/// The even parts of such a feature, and those that are tried in pairs.
inline constexpr std::uint64_t kParts = 6;
inline constexpr std::uint64_t kPartsInPairs = 3;
/// Where relations are looked for, longer combinations take a list of more numbers as a range.
inline constexpr std::uint64_t kMostNumbersInTriples = 4;

// Challenging a constraint, in case it forbids too much.

/// A feature that a cause has shown with this many values is taken to be no part of it.
inline constexpr std::uint64_t kValuesToTrust = 16;
/// A challenge may break another constraint too, if no more than this many have that one's message.
inline constexpr std::size_t kMostAlikeToBreak = 2;
/// About this many in vain end the challenges that break several constraints, however long the run
/// is.
inline constexpr double kMostChallengesInVain = 2000;

// Exceptions to the constraints.

/// The chance that a case with N pairs that no positive has shows a coincidence is this, divided by
/// the square of N.
inline constexpr double kChanceOfACoincidence = 0.1;
/// The weight of the exceptions to one value that never worked, to a pair, and to a longer one.
inline constexpr double kDoubtOfAValue = 21;
inline constexpr double kDoubtOfAPair = 1.25;
inline constexpr double kDoubtOfALonger = 3.6;
/// Of one feature's values that never worked, no more than this many add to the weight.
inline constexpr std::uint64_t kMostValuesDoubted = 6;
/// Each is divided by this power of the number of such constraints.
inline constexpr double kDilutionOfDoubt = 0.78;
/// The share that is left where messages are absent, shared between constraints, and distinct.
inline constexpr std::array kDoubtByMessages = {0.85, 0.58, 0.055};
/// How often an exception grows by: values of a few related features, values of features declared
/// in a row, untried values, the breach of another constraint, what the feature's other values
/// need, and nothing.
inline constexpr std::array kWaysToGrow = {4.0, 2.5, 3.5, 0.6, 1.0, 0.3};
inline constexpr double kChanceToGrowFurther = 0.35;
/// How often those values are: ones that never worked, ones that a constraint leaves free, the
/// last, the first, ones that are spelt alike, and any.
inline constexpr std::array kChoicesOfValues = {0.27, 0.21, 0.12, 0.07, 0.35, 0.22};
/// The share of a group that gets any value all the same.
inline constexpr double kStrayValues = 0.18;
/// Half of the groups have fewer features than twice this.
inline constexpr double kLengthOfAGroup = 1.4;
/// An exception that lifts both a value that never worked and a longer constraint is this much
/// rarer.
inline constexpr double kChanceOfBothWrong = 0.15;
/// The chance of a question is trusted once it holds this many draws.
inline constexpr std::size_t kDrawsToTrust = 4;
/// The draws double from the first number up to the second.
inline constexpr std::size_t kFirstDraws = 1500;
inline constexpr std::size_t kMostDraws = 200'000;
/// The draws that one question is built from.
inline constexpr std::size_t kMostExceptionsPacked = 100;
/// The questions that are built, times their features, before one that is good enough is asked.
inline constexpr std::size_t kMostPackingWork = 30'000;

// Other stages.

/// A space is listed if it has at most this many instances, or few beside those already asked.
inline constexpr double kSmallSpace = 128;
inline constexpr double kShareLeftToList = 0.25;
/// Likewise where messages are absent or shared, and the constraints are therefore less sure.
inline constexpr double kShareLeftToListInDoubt = 1;
/// The work spent on counting the instances that a background allows: a fraction of a second.
inline constexpr std::uint64_t kMostCountingSteps = 2'000'000;
/// The search for a first positive gives up after this many questions, and some for each value.
inline constexpr std::size_t kLeastFirstSearch = 100;
inline constexpr std::size_t kFirstSearchForAValue = 3;
/// A re-check tries this many instances that the earlier result allows, before that search.
inline constexpr std::size_t kTriesOfEarlierResult = 8;
/// A lone refusal that takes this many conditions to explain is asked again: it may be a wrong
/// answer.
inline constexpr std::size_t kSuspiciousLength = 6;
/// So are the refusals behind the few longest constraints, each time that the constraints have
/// doubled from this many: a flaky oracle shows as ever more of them.
inline constexpr std::size_t kCausesToSuspectFlakes = 16;
inline constexpr std::size_t kFlakesSuspected = 3;
/// The examples among which a gap in a table looks for its nearest neighbour.
inline constexpr std::size_t kMostNeighbours = 2000;
/// An equivalence query that costs this many membership queries waits until pairs are covered.
inline constexpr double kCostlyEquivalence = 5;
/// A typical run takes this many times the questions of its covering, besides those that narrow its
/// constraints down; the second where relations are looked for. Only the forecast uses them.
inline constexpr double kCoverings = 4;
inline constexpr double kCoveringsWithNumbers = 2;
/// A re-check that finds no change spends about this share of the questions that learning took.
inline constexpr double kRecheckShare = 0.3;

}  // namespace querist::constraints::tuning
