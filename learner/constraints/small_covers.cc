// Iterative deepening that branches on the element which the fewest sets hold, and bans each set
// from its later siblings, so that no choice is met twice (as in Murakami and Uno's MMCS, 2014).
#include "querist/learner/constraints/small_covers.h"

#include <algorithm>

#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {
namespace {

class CoverSearch {
 public:
  CoverSearch(const std::vector<AttributeSet>& sets, std::size_t universe)
      : sets_(sets),
        all_(AttributeSet::full(universe)),
        rarest_first_(all_.members()),
        sets_with_(transposed(sets, universe)),
        is_banned_(sets.size()) {
    for (const AttributeSet& holders : sets_with_) holders_.push_back(holders.count());
    std::ranges::stable_sort(rarest_first_, {}, [&](std::size_t each) { return holders_[each]; });
  }

  std::vector<std::vector<std::size_t>> run() {
    if (std::ranges::count(holders_, 0) > 0) return {};
    if (all_.empty()) return {{}};
    const std::vector<std::size_t> fallback = greedy_cover();
    std::size_t last = fallback.size() + 1;
    for (size_ = 1; size_ <= last && !is_spent(); ++size_) {
      search(all_);
      if (!found_.empty()) last = std::min(last, found_.front().size() + 1);
    }
    if (found_.empty()) found_.push_back(fallback);
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_spent() const {
    return steps_ > tuning::kMostSearchSteps || found_.size() >= tuning::kMostSuspectsWeighed;
  }

  [[nodiscard]] std::size_t rarest_of(const AttributeSet& left) const {
    return *std::ranges::find_if(rarest_first_,
                                 [&](std::size_t each) { return left.contains(each); });
  }

  [[nodiscard]] bool is_needless(const std::vector<std::size_t>& choice, std::size_t place) const {
    AttributeSet own = sets_[choice[place]];
    for (std::size_t i = 0; i < choice.size(); ++i) {
      if (i != place) own -= sets_[choice[i]];
    }
    return own.empty();
  }

  [[nodiscard]] std::vector<std::size_t> greedy_cover() const {
    std::vector<std::size_t> choice;
    for (AttributeSet left = all_; !left.empty(); left -= sets_[choice.back()]) {
      std::size_t most = 0;
      choice.emplace_back();
      for (const std::size_t i : sets_with_[rarest_of(left)]) {
        const std::size_t gain = (sets_[i] & left).count();
        if (gain > most) choice.back() = i;
        most = std::max(most, gain);
      }
    }
    for (std::size_t i = choice.size(); i-- > 0;) {
      if (is_needless(choice, i)) choice.erase(choice.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return choice;
  }

  /// A few of the elements rule out nearly every set, and far sooner than a look at each set.
  void finish(const AttributeSet& left) {
    constexpr int kElementsTried = 10;
    auto element = left.begin();
    last_sets_ = sets_with_[*element];
    for (int i = 1; ++element, element != left.end() && i < kElementsTried && !last_sets_.empty();
         ++i)
      last_sets_ &= sets_with_[*element];
    for (const std::size_t i : last_sets_) {
      if (is_banned_[i] || !left.is_subset_of(sets_[i])) continue;
      chosen_.push_back(i);
      bool is_minimal = true;
      for (std::size_t j = 0; j + 1 < size_ && is_minimal; ++j)
        is_minimal = !is_needless(chosen_, j);
      if (is_minimal) found_.push_back(chosen_);
      chosen_.pop_back();
    }
  }

  void search(const AttributeSet& left) {
    if (left.empty() || is_spent()) return;
    ++steps_;
    if (chosen_.size() + 1 == size_) return finish(left);
    std::vector<std::size_t> banned_here;
    for (const std::size_t i : sets_with_[rarest_of(left)]) {
      if (is_banned_[i]) continue;
      is_banned_[i] = true;
      banned_here.push_back(i);
      chosen_.push_back(i);
      search(left - sets_[i]);
      chosen_.pop_back();
    }
    for (const std::size_t i : banned_here) is_banned_[i] = false;
  }

  const std::vector<AttributeSet>& sets_;
  AttributeSet all_;
  std::vector<std::size_t> holders_;
  std::vector<std::size_t> rarest_first_;
  std::vector<AttributeSet> sets_with_;  // For each element.
  AttributeSet last_sets_;
  std::vector<bool> is_banned_;
  std::vector<std::size_t> chosen_;
  std::vector<std::vector<std::size_t>> found_;
  std::size_t size_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<std::vector<std::size_t>> small_covers(const std::vector<AttributeSet>& sets,
                                                   std::size_t universe) {
  return CoverSearch(sets, universe).run();
}

}  // namespace querist::constraints
