// Bayes' rule over the premises of the rule that a negative breaks. Sizes with few premises are
// listed, and the others sampled, so the work is bounded whatever the negative's size. Where the
// positives leave few long premises, samples miss them, so a greedy search adds those that it
// finds.

#include "querist/learner/horn/techniques/candidate_premises.h"

#include <cmath>
#include <set>

#include "querist/learner/horn/tuning.h"
#include "querist/logic/limits.h"

namespace querist::horn {
namespace {

static_assert(limits::kFeatures <= UINT16_MAX);

double subsets(std::size_t n, std::size_t k) {
  double ways = 1;
  for (std::size_t i = 0; i < k; ++i) {
    ways *= static_cast<double>(n - i) / static_cast<double>(i + 1);
  }
  return ways;
}

double odds_of(double log_odds) { return std::exp(std::min(log_odds, kMostLogOdds)); }

class CandidateSearch {
 public:
  CandidateSearch(const Case& open, const Positives& positives, const PremiseLikelihood& likelihood)
      : positives_(positives),
        likelihood_(likelihood),
        absent_(~open.negative),
        heads_(absent_),
        candidates_((open.negative - open.given).members()),
        weight_(absent_.universe()) {
    rows_above_.fill(AttributeSet::full(positives.size()));
    for (const std::size_t head : absent_) {
      weight_[head] = (open.origin.contains(head) ? kSecondRuleWeight : 1) /
                      static_cast<double>(weight_.size());
      all_heads_ += weight_[head];
    }
    // A rare attribute is less likely than a common one to be in the negative by chance.
    double usual = 0;
    for (const std::size_t a : candidates_) usual += likelihood.frequency(a);
    for (const std::size_t a : candidates_) {
      weight_[a] = usual / static_cast<double>(width()) / likelihood.frequency(a);
    }
  }

  [[nodiscard]] std::size_t width() const { return candidates_.size(); }

  void list(std::size_t from, std::size_t longest, const SizeWeights& each) {
    weigh(each[premise_.size]);
    if (premise_.size == longest) return;
    for (std::size_t i = from; i < width(); ++i) {
      push(candidates_[i]);
      list(i + 1, longest, each);
      --premise_.size;
    }
  }

  /// Tries for short premises that no positive has without `head`, or has at all.
  void cover(std::optional<std::size_t> head, std::size_t listed, const SizeWeights& each,
             Random& random) {
    std::set<std::size_t> chosen;
    for (Refuters left = refuters(head); premise_.size < std::min(width(), kLongestCandidate);) {
      std::pair<double, std::size_t> best{HUGE_VAL, 0};
      for (const std::size_t a : candidates_) {
        if (chosen.contains(a)) continue;
        int staying = 0;
        for (const auto& [word, rows] : left)
          staying += std::popcount(rows & positives_.column(a)[word]);
        best = std::min(best, {(staying + 0.1) * (2 + random.fraction()), a});
      }
      chosen.insert(best.second);
      push(best.second);
      left = refuters(head);
      if (left.empty()) break;
    }
    if (premise_.size > listed && covers_.insert(chosen).second) weigh(each[premise_.size]);
    premise_.size = 0;
  }

  void sample(std::size_t size, std::size_t count, double each, Random& random) {
    premise_.is_sampled = true;
    for (std::size_t drawn = 0; drawn < count; ++drawn) {
      for (std::size_t i = 0; i < size; ++i) {
        std::swap(candidates_[i], candidates_[i + random.below(width() - i)]);
        push(candidates_[i]);
      }
      weigh(each);
      premise_.size = 0;
    }
  }

  std::vector<CandidatePremise> found() && {
    double total = 0;
    for (const CandidatePremise& candidate : found_) total += candidate.weight;
    for (CandidatePremise& candidate : found_) candidate.weight /= total;
    return std::move(found_);
  }

 private:
  /// Some rows, as words of a column with their places.
  using Refuters = std::vector<std::pair<std::size_t, AttributeSet::Word>>;

  /// The latest of the positives that have the premise, and lack `head` if there is one.
  [[nodiscard]] Refuters refuters(std::optional<std::size_t> head) const {
    const auto rows = rows_above_[premise_.size].words();
    Refuters found;
    for (std::size_t i = rows.size(); i-- > 0 && found.size() < kGreedyWords;) {
      const AttributeSet::Word lacking = rows[i] & ~(head ? positives_.column(*head)[i] : 0);
      if (lacking != 0) found.emplace_back(i, lacking);
    }
    return found;
  }

  /// Leaves in `heads_` the conclusions that none of `rows` lacks. A row strikes out many of them
  /// at first; for the few that are left, a column is quicker.
  void strike_out_heads(const AttributeSet& rows) {
    heads_ = absent_;
    auto row = rows.begin();
    for (std::size_t seen = 0; row != AttributeSet::end() && seen < kRowsBeforeColumns;
         ++row, ++seen) {
      heads_ &= positives_[*row].possible;
      if (heads_.empty()) return;
    }
    if (row == AttributeSet::end()) return;
    const auto words = rows.words();
    for (const std::size_t head : heads_) {
      const auto column = positives_.column(head);
      std::size_t i = 0;
      while (i < words.size() && (words[i] & ~column[i]) == 0) ++i;
      if (i < words.size()) heads_.erase(head);
    }
  }

  void push(std::size_t attribute) {
    const auto column = positives_.column(attribute);
    const auto before = rows_above_[premise_.size].words();
    const auto after = rows_above_[premise_.size + 1].words();
    for (std::size_t i = 0; i < after.size(); ++i) after[i] = before[i] & column[i];
    premise_.attributes[premise_.size++] = static_cast<std::uint16_t>(attribute);
  }

  /// Summed over the conclusions that the negative lacks and no positive refutes.
  double conclusion_odds() {
    const AttributeSet& rows = rows_above_[premise_.size];
    if (rows.empty()) {
      // About half of the samples that speak for `false` also speak for any one attribute.
      const double odds = odds_of(likelihood_.log_odds(premise_.conditions(), std::nullopt));
      return (kFalseWeight * odds) + (all_heads_ * std::sqrt(odds));
    }
    strike_out_heads(rows);
    if (heads_.empty()) return 0;
    double odds = 0;
    const std::size_t open = heads_.count();
    const std::size_t stride = 1 + (open / (kMostConclusionsWeighed + 1));
    std::size_t weighed = 0;
    for (std::size_t place = 0; const std::size_t head : heads_) {
      if (place++ % stride != 0) continue;
      odds += weight_[head] * odds_of(likelihood_.log_odds(premise_.conditions(), head));
      ++weighed;
    }
    odds *= static_cast<double>(open) / static_cast<double>(weighed);
    return odds;
  }

  void weigh(double prior) {
    premise_.weight = prior * conclusion_odds();
    if (premise_.weight == 0) return;
    for (const std::size_t a : premise_.conditions()) premise_.weight *= weight_[a];
    found_.push_back(premise_);
  }

  const Positives& positives_;
  const PremiseLikelihood& likelihood_;
  AttributeSet absent_;
  AttributeSet heads_;
  std::vector<std::size_t> candidates_;
  std::vector<double> weight_;  // As a condition, or for an absent attribute as the conclusion.
  double all_heads_ = 0;
  CandidatePremise premise_;
  std::array<AttributeSet, kLongestCandidate + 1> rows_above_;  // For each prefix of the premise.
  std::set<std::set<std::size_t>> covers_;
  std::vector<CandidatePremise> found_;
};

}  // namespace

std::vector<CandidatePremise> candidate_premises(const Case& open, const SizeWeights& prior,
                                                 const Positives& positives,
                                                 const PremiseLikelihood& likelihood,
                                                 Random& random) {
  CandidateSearch search(open, positives, likelihood);
  const std::size_t longest = std::min(search.width(), kLongestCandidate);
  SizeWeights each{};
  for (std::size_t size = 0; size <= longest; ++size) {
    each[size] = prior[size] / subsets((open.origin - open.given).count(), size);
  }
  std::size_t listed = std::min<std::size_t>(1, longest);
  while (listed < longest && subsets(search.width(), listed + 1) <= kMostCandidatesListed) ++listed;
  search.list(0, listed, each);
  const std::vector<std::size_t> heads = (~open.origin).members();
  const std::size_t tries = std::min(kGreedyTries, 1 + (kMostGreedyWork / (search.width() + 1)));
  for (std::size_t i = 0; i < tries && listed < longest; ++i) {
    const std::size_t pick = random.below(heads.size() + 1);
    search.cover(pick < heads.size() ? std::optional(heads[pick]) : std::nullopt, listed, each,
                 random);
  }
  for (std::size_t size = listed + 1; size <= longest; ++size) {
    search.sample(size, kCandidatesSampled,
                  each[size] * subsets(search.width(), size) / kCandidatesSampled, random);
  }
  return std::move(search).found();
}

}  // namespace querist::horn
