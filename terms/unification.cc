// Huet's unification (1976): merge the classes of subterms that must be equal, then look for a
// cycle once. It takes almost linear time, where Robinson's can take exponential time.

#include "querist/terms/unification.h"

#include <fmt/core.h>

#include <numeric>
#include <unordered_map>

#include "querist/logic/error.h"

namespace querist {
namespace {

/// Classes of equal subterms of one term, each named by the place of a member: one that is not a
/// variable if there is any, and otherwise the first variable.
class SubtermClasses {
 public:
  explicit SubtermClasses(const Term& term) : term_(term), parent_(term.size()) {
    std::iota(parent_.begin(), parent_.end(), 0);
    for (std::size_t at = 0; at < term.size(); ++at) {
      if (term[at].is_variable()) parent_[at] = first_.try_emplace(term[at].name, at).first->second;
    }
  }

  std::optional<TermClash> merge(std::size_t first, std::size_t second) {
    std::vector<std::pair<std::size_t, std::size_t>> pending = {{first, second}};
    while (!pending.empty()) {
      const std::size_t a = find(pending.back().first);
      const std::size_t b = find(pending.back().second);
      pending.pop_back();
      if (a == b) continue;
      if (term_[a].is_variable() && term_[b].is_variable()) {
        parent_[std::max(a, b)] = std::min(a, b);
      } else if (term_[a].is_variable()) {
        parent_[a] = b;
      } else if (term_[b].is_variable()) {
        parent_[b] = a;
      } else if (term_[a].agrees_with(term_[b])) {
        parent_[b] = a;
        const auto left = term_.arguments_of(a);
        const auto right = term_.arguments_of(b);
        for (std::size_t i = left.size(); i-- > 0;) pending.emplace_back(left[i], right[i]);
      } else {
        return TermClash{term_.subterm(a), term_.subterm(b)};
      }
    }
    return std::nullopt;
  }

  /// The occurs check: a variable whose class contains itself, searched depth first from `root`.
  std::optional<TermClash> find_cycle(std::size_t root) {
    enum class Mark : std::uint8_t { kNew, kOpen, kDone };
    struct Visit {
      std::size_t place;
      std::vector<std::size_t> arguments_left;
    };
    std::vector<Mark> marks(term_.size());
    std::vector<Visit> path = {{root, {root}}};
    while (path.size() > 1 || !path.back().arguments_left.empty()) {
      if (path.back().arguments_left.empty()) {
        marks[path.back().place] = Mark::kDone;
        path.pop_back();
        continue;
      }
      const std::size_t next = find(path.back().arguments_left.back());
      path.back().arguments_left.pop_back();
      if (marks[next] == Mark::kOpen) {
        std::vector<bool> on_cycle(term_.size());
        for (; !on_cycle[next]; path.pop_back()) on_cycle[path.back().place] = true;
        return cycle_clash(on_cycle);
      }
      if (marks[next] == Mark::kNew) {
        marks[next] = Mark::kOpen;
        path.push_back({next, term_.arguments_of(next)});
      }
    }
    return std::nullopt;
  }

  /// The subterm at `at` under the unifier, which must have no cycle.
  Term resolved(std::size_t at) {
    std::vector<Symbol> prefix;
    for (std::vector<std::size_t> pending = {at}; !pending.empty();) {
      const std::size_t next = find(pending.back());
      pending.pop_back();
      if (++symbols_made_ > kMostTermSymbols) {
        throw InputError(
            fmt::format("the terms unify, but the result is past the limit of {} "
                        "symbols; give smaller terms",
                        kMostTermSymbols));
      }
      prefix.push_back(term_[next]);
      const auto arguments = term_.arguments_of(next);
      pending.insert(pending.end(), arguments.rbegin(), arguments.rend());
    }
    return Term(std::move(prefix));
  }

  Substitution bindings() {
    Substitution all;
    for (std::size_t at = 0; at < term_.size(); ++at) {
      if (term_[at].is_variable() && first_.at(term_[at].name) == at && find(at) != at) {
        all.push_back({term_[at].name, resolved(at)});
      }
    }
    return all;
  }

 private:
  std::size_t find(std::size_t at) {
    for (; parent_[at] != at; at = parent_[at]) parent_[at] = parent_[parent_[at]];
    return at;
  }

  // Terms are finite, so some class of a cycle holds a variable.
  TermClash cycle_clash(const std::vector<bool>& on_cycle) {
    std::size_t at = 0;
    while (!term_[at].is_variable() || !on_cycle[find(at)]) ++at;
    return {term_.subterm(at), term_.subterm(find(at)), true};
  }

  const Term& term_;
  std::vector<std::size_t> parent_;
  std::unordered_map<std::string_view, std::size_t> first_;
  std::size_t symbols_made_ = 0;
};

}  // namespace

std::variant<Unifier, TermClash> unify(std::span<const Term> terms) {
  const Term all = Term::compound("", {terms.begin(), terms.end()});
  const std::vector<std::size_t> roots = all.arguments_of(0);
  SubtermClasses classes(all);
  for (const std::size_t root : roots) {
    if (auto clash = classes.merge(roots.front(), root)) return *std::move(clash);
  }
  if (auto clash = classes.find_cycle(roots.front())) return *std::move(clash);
  Term common = classes.resolved(roots.front());
  return Unifier{std::move(common), classes.bindings()};
}

std::optional<Substitution> match(const Term& general, const Term& specific) {
  Substitution substitution;
  std::unordered_map<std::string_view, std::size_t> places;
  std::size_t at = 0;
  for (const Symbol& symbol : general.symbols()) {
    if (!symbol.is_variable()) {
      if (!symbol.agrees_with(specific[at++])) return std::nullopt;
      continue;
    }
    Term value = specific.subterm(at);
    at += value.size();
    const auto [place, is_new] = places.try_emplace(symbol.name, substitution.size());
    if (is_new) {
      substitution.push_back({symbol.name, std::move(value)});
    } else if (substitution[place->second].value != value) {
      return std::nullopt;
    }
  }
  return substitution;
}

}  // namespace querist
