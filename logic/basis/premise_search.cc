// Close-by-One over the sets that obey the rules, as in LinCbO (Janostik, Konecny and Krajca,
// 2021). A node is a closed set with the attributes that may still be added to it. A child adds one
// of them and may go on to add those of the children before it, so subsets come first whatever the
// order of the children is. Three things make it quick:
//
// - A node keeps just the rows and rules that matter below it, and merges the rows that are alike
//   there, as LCM does (Uno, Kiyomi and Arimura, 2004).
// - It orders its children by their support, so that few closures leave the subtree.
// - It tracks which attributes could still be concluded below it, and is cut once rows refute them
//   all. Branching first on what one large row lacks brings that about early, as a pivot does in
//   clique search. Most closed sets are then never visited where rules are few.

#include "querist/logic/basis/premise_search.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <tuple>
#include <type_traits>
#include <utility>

#include "querist/logic/basis/fixed_set.h"

namespace querist {
namespace {

constexpr std::uint64_t kWorkBetweenPolls = 1 << 18;
/// A step over a wider set takes as long as several.
constexpr std::size_t kAttributesPerStep = 512;
/// Fewer rows are counted sooner than merged.
constexpr std::size_t kLeastRowsMerged = 64;

template <typename Set>
class CloseByOne final : public PremiseSearch {
 public:
  CloseByOne(std::size_t attributes, SearchLimits limits, SearchOrder order)
      : attributes_(attributes),
        limits_(std::move(limits)),
        order_(order),
        none_(AttributeSet(attributes)),
        all_(AttributeSet::full(attributes)),
        current_{.premise = none_, .unrefuted = all_},
        scratch_(attributes) {
    path_.push_back({.base = none_, .allowed = all_, .goals = all_});
  }

  void add_row(const AttributeSet& certain, const AttributeSet& possible) override {
    has_partial_rows_ = has_partial_rows_ || certain != possible;
    rows_.push_back({Set(certain), Set(possible)});
    const Row& row = rows_.back();
    for (std::size_t i = 0; i < depth_ && path_[i].base.is_subset_of(row.certain); ++i) {
      path_[i].rows.push_back(&row);
      for (Child& child : path_[i].children) {
        if (!child.is_uncounted && child.premise.is_subset_of(row.certain)) child.count(row);
      }
    }
    if (current_.premise.is_subset_of(row.certain)) current_.count(row);
  }

  void add_rule(const Rule& rule) override {
    premises_.emplace_back(rule.premise);
    effects_.push_back({Set(rule.conclusion), rule.impossible});
    if (!premises_.back().is_subset_of(current_.premise)) return;
    current_.premise |= effects_.back().conclusion;
    current_.has_grown = true;
    if (rule.impossible) has_current_ = false;
  }

  void pass() override {
    descend();
    has_current_ = false;
  }

  std::optional<Rule> next() override {
    if (!advance_fastest()) return std::nullopt;
    const AttributeSet premise = as_attributes(current_.premise);
    if (current_.support == 0) return Rule::forbidding(premise);
    return Rule{premise, as_attributes(current_.unrefuted - current_.premise)};
  }

  [[nodiscard]] bool gave_up() const override { return gave_up_; }

 private:
  using Index = std::uint32_t;

  static constexpr bool kIsWide = std::is_same_v<Set, AttributeSet>;

  struct Row {
    Set certain;
    Set possible;
    Index weight = 1;  // How many rows were merged into this one.
  };

  struct Effect {
    Set conclusion;
    bool impossible;
  };

  struct Child {
    void count(const Row& row) {
      unrefuted &= row.possible;
      support += row.weight;
    }
    [[nodiscard]] bool is_settled() const { return support > 0 && unrefuted.is_subset_of(premise); }

    Set premise;
    Set unrefuted;  // What all the rows with the premise may have.
    Index support = 0;
    Index attribute = 0;
    bool has_grown = false;  // Rules added to the premise, so more of them may apply.
    bool is_in_pivot = false;
    bool is_uncounted = false;  // `unrefuted` is worked out only if the child is ever looked at.
  };

  struct Node {
    Set base;
    Set allowed;  // The base, and the attributes of the children begun so far.
    Set goals;    // What a premise below may yet conclude.
    bool is_false_a_goal = true;
    std::vector<Child> children;  // The next one is last.
    std::vector<const Row*> rows;
    std::vector<Row> merged;  // Never grows past its capacity, since `rows` points into it.
    std::vector<Index> rules;
    Index rules_seen = 0;
  };

  bool advance_fastest() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) return advance_with_avx2();
#endif
    return advance();
  }

#ifdef __x86_64__
  [[gnu::target("avx2,bmi,popcnt"), gnu::flatten]] bool advance_with_avx2() { return advance(); }
#endif

  /// Returns whether there is an unsettled premise, which is then the current one.
  bool advance() {
    for (; has_current_ || take_next_child(); has_current_ = false) {
      if (work_ >= next_poll_ && must_give_up()) return false;
      if (!close_current() || current_.support < limits_.min_support ||
          current_.premise.count() > limits_.max_premise) {
        continue;
      }
      if (!current_.is_settled()) return true;
      descend();
    }
    return false;
  }

  bool must_give_up() {
    gave_up_ = work_ >= limits_.max_work || (limits_.should_stop && limits_.should_stop());
    if (!gave_up_)
      next_poll_ = std::min(work_ + (kWorkBetweenPolls / (1 + (attributes_ / kAttributesPerStep))),
                            limits_.max_work);
    return gave_up_;
  }

  bool take_next_child() {
    while (depth_ > 0 && path_[depth_ - 1].children.empty()) --depth_;
    if (depth_ == 0) return false;
    Node& node = path_[depth_ - 1];
    current_ = std::move(node.children.back());
    node.children.pop_back();
    node.allowed.insert(current_.attribute);
    has_current_ = true;
    return true;
  }

  const std::vector<Index>& rules_at(Node& node) {
    while (node.rules_seen < premises_.size()) node.rules.push_back(node.rules_seen++);
    work_ += node.rules.size();
    return node.rules;
  }

  /// Closes the premise under the rules. Returns whether it stays within its subtree.
  bool close_current() {
    Node& node = path_[depth_ - 1];
    while (current_.premise.is_subset_of(node.allowed)) {
      if (std::exchange(current_.is_uncounted, false)) recount_current(node);
      if (!std::exchange(current_.has_grown, false)) return true;
      if (has_partial_rows_) recount_current(node);
      if (current_.is_settled()) return true;
      Set closed = current_.premise;
      for (const Index i : rules_at(node)) {
        if (!premises_[i].is_subset_of(closed)) continue;
        if (effects_[i].impossible) return false;
        closed |= effects_[i].conclusion;
      }
      current_.has_grown = !closed.is_subset_of(current_.premise);
      current_.premise = std::move(closed);
    }
    return false;
  }

  /// A row with unknown values may have a premise for certain, and not what rules add to it.
  void recount_current(const Node& node) {
    current_.unrefuted = all_;
    current_.support = 0;
    for (const Row* row : node.rows) {
      if (current_.premise.is_subset_of(row->certain)) current_.count(*row);
    }
    work_ += node.rows.size();
  }

  void descend() {
    Set candidates = path_[depth_ - 1].allowed - current_.premise;
    if (candidates.empty() || current_.premise.count() >= limits_.max_premise) return;
    if (depth_ == path_.size()) path_.emplace_back();
    Node& parent = path_[depth_ - 1];
    Node& node = path_[depth_];
    node.base = node.allowed = current_.premise;
    for_each_member(candidates, [&](std::size_t a) {
      scratch_[a] = {.premise = node.base, .unrefuted = all_, .attribute = static_cast<Index>(a)};
      scratch_[a].premise.insert(a);
    });
    candidates -= inherit_rules(parent, node, candidates);
    if (candidates.empty()) return;
    inherit_rows(parent, node, candidates);
    if (!node.is_false_a_goal && node.goals.empty()) return;
    make_children(node, candidates);
    ++depth_;
  }

  /// Also applies the rules that one candidate sets off. Returns the candidates that they rule out.
  Set inherit_rules(Node& parent, Node& node, const Set& candidates) {
    Set ruled_out = none_;
    keep_if(rules_at(parent), node.rules,
            [&, allowed = parent.allowed](Index i) { return premises_[i].is_subset_of(allowed); });
    node.rules_seen = parent.rules_seen;
    std::erase_if(node.rules, [&](Index i) {
      const Set missing = premises_[i] - node.base;
      const std::size_t count = missing.count();
      if (count != 1) return count == 0;
      const Effect& effect = effects_[i];
      if (effect.impossible || !effect.conclusion.is_subset_of(parent.allowed)) {
        ruled_out |= missing;
        return true;
      }
      if (effect.conclusion.is_subset_of(node.base)) return true;
      for_each_member(missing & candidates, [&](std::size_t a) {
        scratch_[a].premise |= effect.conclusion;
        scratch_[a].has_grown = true;
      });
      return false;
    });
    return ruled_out;
  }

  /// Also strikes out the goals that one row refutes for the whole subtree.
  void inherit_rows(const Node& parent, Node& node, const Set& candidates) {
    keep_if(parent.rows, node.rows,
            [&, base = node.base](const Row* row) { return base.is_subset_of(row->certain); });
    work_ += parent.rows.size();
    if (!kIsWide && node.rows.size() >= kLeastRowsMerged) merge_rows(node, candidates);
    node.goals = parent.goals - node.base;
    node.is_false_a_goal = parent.is_false_a_goal;
    for (const Row* row : node.rows) {
      const std::size_t lacking = (candidates - row->certain).count();
      if (lacking == 0) {
        node.goals &= row->possible;
        node.is_false_a_goal = false;
      } else if (lacking == 1) {
        node.goals -= candidates - row->possible;
      }
    }
  }

  /// Rows with the same candidates lie in the same nodes below, so one can stand for them all.
  void merge_rows(Node& node, const Set& candidates) {
    constexpr AttributeSet::Word kOdd = 0x9e3779b97f4a7c15;
    const int bits = std::bit_width(2 * node.rows.size());
    alike_.assign(std::size_t{1} << bits, nullptr);
    node.merged.clear();
    node.merged.reserve(node.rows.size());
    for (const Row* row : node.rows) {
      Set key = row->certain & candidates;
      AttributeSet::Word hash = 0;
      for (const AttributeSet::Word word : key.words()) hash = (hash ^ word) * kOdd;
      Row*& slot = alike_[hash >> (AttributeSet::kWordBits - bits)];
      if (slot != nullptr && slot->certain == key) {
        slot->possible &= row->possible;
        slot->weight += row->weight;
      } else {
        node.merged.push_back({std::move(key), row->possible, row->weight});
        slot = &node.merged.back();
      }
    }
    node.rows.resize(node.merged.size());
    for (std::size_t i = 0; i < node.rows.size(); ++i) {
      node.merged[i].certain |= node.base;
      node.rows[i] = &node.merged[i];
    }
  }

  /// Of the rows that lack a goal, the one that lacks the fewest candidates.
  [[nodiscard]] const Set& pivot_of(const Node& node, const Set& candidates) const {
    const Set* pivot = &none_;
    std::size_t fewest = attributes_ + 1;
    for (const Row* row : node.rows) {
      const std::size_t lacking = (candidates - row->certain).count();
      if (lacking < fewest && (node.is_false_a_goal || !node.goals.is_subset_of(row->possible))) {
        fewest = lacking;
        pivot = &row->certain;
      }
    }
    return *pivot;
  }

  /// Children that rules have grown mostly leave their subtree at once, as all but one do in a
  /// chain of rules. Over many attributes it is then dear to intersect the rows of each.
  [[nodiscard]] bool are_mostly_doomed(const Set& candidates) const {
    if (!kIsWide) return false;
    std::size_t grown = 0;
    for_each_member(candidates, [&](std::size_t a) { grown += scratch_[a].has_grown ? 1 : 0; });
    return 2 * grown > candidates.count();
  }

  /// Adds the rows up as binary numbers, with one digit of 64 attributes' counts in each word.
  void count_support_only(const Node& node, const Set& candidates) {
    const auto digits = static_cast<std::size_t>(std::bit_width(node.rows.size()));
    std::vector<AttributeSet::Word> counts(digits * candidates.words().size());
    for (const Row* row : node.rows) {
      for (std::size_t word = 0; const AttributeSet::Word bits : row->certain.words()) {
        AttributeSet::Word* digit = &counts[digits * word++];
        for (AttributeSet::Word carry = bits; carry != 0; ++digit) {
          carry &= std::exchange(*digit, *digit ^ carry);
        }
      }
    }
    for_each_member(candidates, [&](std::size_t a) {
      scratch_[a].is_uncounted = true;
      for (std::size_t digit = 0; digit < digits; ++digit) {
        const AttributeSet::Word bits = counts[(digits * (a / AttributeSet::kWordBits)) + digit];
        scratch_[a].support |= static_cast<Index>((bits >> (a % AttributeSet::kWordBits)) & 1)
                               << digit;
      }
    });
  }

  void make_children(Node& node, const Set& candidates) {
    const Set& pivot = pivot_of(node, candidates);
    if (are_mostly_doomed(candidates)) {
      count_support_only(node, candidates);
    } else {
      for (const Row* row : node.rows) {
        for_each_member(row->certain & candidates, [&](std::size_t a) { scratch_[a].count(*row); });
      }
    }
    work_ += node.rows.size() + candidates.count();
    for_each_member(candidates, [&](std::size_t a) {
      scratch_[a].is_in_pivot = pivot.contains(a);
      if (scratch_[a].support >= limits_.min_support) node.children.push_back(scratch_[a]);
    });
    std::ranges::sort(node.children, {},
                      [quick = order_ == SearchOrder::kQuickest](const Child& child) {
                        return quick ? std::tuple(child.is_in_pivot, child.support, child.attribute)
                                     : std::tuple(false, ~child.support, child.attribute);
                      });
  }

  /// As std::copy_if, without a branch that the processor cannot predict.
  template <typename Item, typename Test>
  static void keep_if(const std::vector<Item>& from, std::vector<Item>& to, Test test) {
    to.resize(from.size());
    Item* end = to.data();
    for (const Item& item : from) {
      *end = item;
      end += test(item) ? 1 : 0;
    }
    to.resize(static_cast<std::size_t>(end - to.data()));
  }

  [[nodiscard]] AttributeSet as_attributes(const Set& set) const {
    AttributeSet copy(attributes_);
    std::copy_n(set.words().begin(), copy.words().size(), copy.words().begin());
    return copy;
  }

  std::size_t attributes_;
  SearchLimits limits_;
  SearchOrder order_;
  Set none_;
  Set all_;
  std::deque<Row> rows_;
  std::vector<Set> premises_;  // These two have an entry for each rule.
  std::vector<Effect> effects_;
  bool has_partial_rows_ = false;

  std::vector<Node> path_;  // Those past `depth_` are kept for their buffers.
  std::size_t depth_ = 1;
  Child current_;
  bool has_current_ = true;
  std::vector<Child> scratch_;  // By attribute: the children of the node being made.
  std::vector<Row*> alike_;     // By hash: the latest merged row. A collision only costs a merger.

  std::uint64_t work_ = 0;
  std::uint64_t next_poll_ = 0;
  bool gave_up_ = false;
};

}  // namespace

std::unique_ptr<PremiseSearch> PremiseSearch::make(std::size_t attributes, SearchLimits limits,
                                                   SearchOrder order) {
  const std::size_t words = AttributeSet::words_for(attributes);
  const auto with = [&]<typename Set>(std::type_identity<Set>) -> std::unique_ptr<PremiseSearch> {
    return std::make_unique<CloseByOne<Set>>(attributes, std::move(limits), order);
  };
  if (words <= 1) return with(std::type_identity<FixedSet<1>>());
  if (words <= 2) return with(std::type_identity<FixedSet<2>>());
  if (words <= 4) return with(std::type_identity<FixedSet<4>>());
  return with(std::type_identity<AttributeSet>());
}

}  // namespace querist
