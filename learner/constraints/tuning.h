#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// Every number that steers the constraint learner. They change which questions are asked, and
/// never what a result may claim.
namespace querist::constraint_tuning {

// What is expected of a constraint before any answer.

/// The share of constraints with 0, 1, 2, ... conditions: most are short.
inline constexpr std::array kShareOfLength = {0.0, 0.12, 0.5, 0.2, 0.08, 0.04};
/// Each further condition makes a constraint this much rarer.
inline constexpr double kShareOfLonger = 0.6;
/// How much more a feature is suspected for each constraint that it is in already.
inline constexpr double kPopularity = 1;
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

/// They are ignored for good once this many causes, and this share of all, only repeat the
/// constraint of a cause with another message.
inline constexpr std::size_t kLeastRepeatedCauses = 6;
inline constexpr double kShareOfRepeatedCauses = 0.25;
/// A message that more than this share of the causes have is as good as none.
inline constexpr double kShareOfMuteMessage = 0.75;

// Narrowing a cause down.

/// A question is worth asking if the rarer answer has this chance.
inline constexpr double kLeastDoubt = 0.2;
/// The positives that are tried as the start of one question.
inline constexpr std::size_t kBases = 6;
/// Without a message, a question keeps the idle features of its refusal but for this many: more
/// would risk a no from another constraint.
inline constexpr std::size_t kMostIdleChanges = 12;
/// A cause without a question is looked at again once the positives have grown by this factor.
inline constexpr double kRetryGrowth = 1.2;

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
/// The most refusals that are wanted just over one border, and the yeses in a row at the edges of
/// what is allowed.
inline constexpr std::size_t kRefusalsAlongABorder = 8;
inline constexpr double kEdgeQuestions = 36;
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
/// A combination is given up after this many answers of "cannot tell".
inline constexpr int kMostUnknowns = 3;
/// By default, the search for longer constraints ends after this many yeses in a row, plus this
/// share of the questions before them.
inline constexpr double kLeastPatience = 60;
inline constexpr double kPatienceShare = 0.4;
/// Questions that lean to the first values, the last values, or the values that constraints name.
inline constexpr std::size_t kLeaningQuestions = 6;

// Challenging a constraint, in case it forbids too much.

/// A feature that a cause has shown with this many values is taken to be no part of it.
inline constexpr std::uint64_t kValuesToTrust = 16;
/// A challenge may break another constraint too, if no more than this many have that one's message.
inline constexpr std::size_t kMostAlikeToBreak = 2;
/// Where messages do not tell constraints apart: the most combinations of one constraint's own
/// values that are tried, and the pairs of values that are drawn to be tried with it.
inline constexpr std::size_t kMostOwnCombinations = 100;
inline constexpr std::size_t kPairsInsideDrawn = 1500;
/// Likewise the refusals wanted of a constraint, and of one that forbids a value outright.
inline constexpr std::size_t kRefusalsWanted = 14;
inline constexpr std::size_t kRefusalsWantedOfAValue = 24;
/// And the most that go to trying its values with those of neighbouring constraints.
inline constexpr std::size_t kRefusalsWithNeighbours = 40;
/// The share of these three, and of the patience below, that is spent where messages say something.
inline constexpr double kEffortWithMessages = 0.125;

// Looking for islands of positives.

/// The search ends after this many refusals in a row, plus this share of the other questions.
inline constexpr double kLeastIslandPatience = 100;
inline constexpr double kIslandPatienceShare = 0.3;
/// The share of that which is spent where messages say something.
inline constexpr double kIslandEffortWithMessages = 0.25;
/// More for each feature with values that never worked, since much may hide behind those.
inline constexpr double kPatienceForAValue = 60;
inline constexpr std::size_t kMostValuesToBePatientFor = 8;
/// A less likely guess is not asked, and the search that found no better counts as some refusals.
inline constexpr double kLeastIslandChance = 0.0006;
inline constexpr double kPatienceForAFailedSearch = 10;
/// The chance that a value never works, and the number of features that it is expected to restrict.
inline constexpr double kPriorOfABan = 0.02;
inline constexpr double kFeaturesTiedToAValue = 0.4;
/// And the further chance for the feature that is declared next to it; it falls with the distance.
inline constexpr double kPriorOfANeighbour = 0.03;
/// The chance of a believed constraint, before its refusals. It is as likely to lack a condition.
inline constexpr double kPriorOfBelievedPair = 0.01;
inline constexpr double kPriorOfBelievedLong = 0.002;
/// A refusal is passed over if the chance that nothing explains it is below this.
inline constexpr double kNegligibleSurprise = 0.05;
/// Past these the search is left out, so that a question takes some milliseconds at most.
inline constexpr std::size_t kMostIslandCells = 256;
inline constexpr std::size_t kMostIslandWork = 150000;
/// The rows that are rated for the first question and for each further one, and those that are
/// kept.
inline constexpr int kFirstIslandDraws = 150;
inline constexpr int kIslandDraws = 30;
inline constexpr std::size_t kGuessesKept = 8;
/// In its group of features, a jump takes one of these shares of the values that never worked.
inline constexpr std::array kSharesOfNewValues = {0.0, 0.2, 1.0, 1.0};
/// The share of scattered groups that hold every feature, and of jumps that give like features the
/// same value.
inline constexpr double kShareOfWholeJumps = 0.25;
inline constexpr double kShareOfJumpsInStep = 0.3;

// Breaking constraints together.

/// Constraints are broken together until this many refusals in a row, plus this share of the
/// questions before them.
inline constexpr double kLeastJointPatience = 40;
inline constexpr double kJointPatienceShare = 0.25;
/// The most that one question breaks, where a value that never worked counts for less than 1.
inline constexpr double kMostBrokenTogether = 3;
inline constexpr double kWeightOfAValue = 0.3;
/// The questions of which the one that breaks least is asked, and the failed searches after which
/// a constraint is left alone.
inline constexpr int kJointCandidates = 3;
inline constexpr int kJointStrikes = 4;
/// The draws of a value that never worked and one more value, in search of a new question.
inline constexpr std::size_t kDrawsOfOneMore = 30;
/// Each further refusal of the same constraints counts as this many more broken ones, by doublings.
inline constexpr double kWeightOfRepeats = 1;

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
/// A lone refusal that takes this many conditions to explain is asked again: it may be a fluke.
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

}  // namespace querist::constraint_tuning
