#include "querist/learner/constraints/relations/amounts.h"

#include <algorithm>

#include "querist/learner/constraints/relations/polynomial_fit.h"
#include "querist/learner/constraints/tuning.h"

namespace querist::constraints {
namespace {

constexpr std::size_t kMostAmountsInAMessage = 6;

/// A dash after a digit or a letter, as in "5-3", is no sign.
std::vector<Value> amounts_in(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  std::vector<Value> amounts;
  for (std::size_t at = 0; (at = text.find_first_of(kDigits, at)) != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(kDigits, at), text.size());
    const bool is_negative =
        at > 0 && text[at - 1] == '-' &&
        (at == 1 || std::isalnum(static_cast<unsigned char>(text[at - 2])) == 0);
    const Value amount = whole_number_in(text.substr(at, end - at)).value_or(0);
    amounts.push_back(is_negative ? -amount : amount);
    at = end;
  }
  // Paths and times come first, and what went wrong last.
  if (amounts.size() > kMostAmountsInAMessage)
    amounts.erase(amounts.begin(), amounts.end() - kMostAmountsInAMessage);
  return amounts;
}

}  // namespace

void QuotedAmounts::add(MessageKinds::Kind kind, std::string_view message,
                        const Instance& refused) {
  if (numbers_.features.empty()) return;
  const std::vector<Value> amounts = amounts_in(message);
  if (amounts.empty()) return;
  Quotes& quotes = quotes_[kind];
  if (quotes.points.empty()) quotes.series.resize(amounts.size());
  if (quotes.series.size() != amounts.size()) return;
  std::vector<Value> point = numbers_.row_of(refused);
  std::ranges::replace(point, kUnknownValue, 0);
  bool is_news = quotes.points.size() < tuning::kMostAmountsFitted;
  for (std::size_t i = 0; i < amounts.size(); ++i) {
    std::optional<Polynomial>& formula = quotes.series[i].formula;
    if (!formula || gives_amount(*formula, point, amounts[i])) continue;
    formula.reset();
    quotes.fitted = 0;
    is_news = true;
  }
  if (!is_news) return;
  quotes.points.push_back(std::move(point));
  for (std::size_t i = 0; i < amounts.size(); ++i) quotes.series[i].amounts.push_back(amounts[i]);
}

void QuotedAmounts::add_term(Quotes& quotes, const Polynomial& left,
                             const std::optional<Polynomial>& right) {
  const std::vector<std::size_t> features = (left + (-1 * right.value_or(0))).variables();
  const std::vector<std::size_t> all = (left + right.value_or(0)).variables();
  if (features != all || features.size() < 2 || features.size() > TermShape::kMostVariables) return;
  std::vector<std::size_t> names(numbers_.of.size());
  for (std::size_t i = 0; i < features.size(); ++i) names[features[i]] = i;
  TermShape shape{.left = left.renamed(names),
                  .right = right.value_or(0).renamed(names),
                  .prior = right ? 1 : 0.2,
                  .origin = right ? TermShape::Origin::kTwoAmounts : TermShape::Origin::kAmount};
  for (int side = 0; side < 2; ++side) {
    NumberTerm term{std::make_shared<TermShape>(shape), features};
    if (term.is_sound(numbers_)) quotes.terms.push_back(std::move(term));
    std::swap(shape.left, shape.right);
  }
}

std::vector<MessageKinds::Kind> QuotedAmounts::fit() {
  std::vector<MessageKinds::Kind> changed;
  for (auto& [kind, quotes] : quotes_) {
    if (quotes.points.size() <= quotes.fitted + (quotes.fitted / 10)) continue;
    quotes.fitted = quotes.points.size();
    bool has_news = false;
    for (Series& each : quotes.series) {
      if (each.formula) continue;
      each.formula = fitted_polynomial(quotes.points, each.amounts);
      has_news = has_news || each.formula;
    }
    if (!has_news) continue;
    quotes.terms.clear();
    for (auto a = quotes.series.begin(); a != quotes.series.end(); ++a) {
      if (!a->formula) continue;
      add_term(quotes, *a->formula, std::nullopt);
      for (auto b = quotes.series.begin(); b != a; ++b) {
        if (b->formula) add_term(quotes, *b->formula, a->formula);
      }
    }
    if (!quotes.terms.empty()) changed.push_back(kind);
  }
  return changed;
}

const std::vector<NumberTerm>& QuotedAmounts::terms(MessageKinds::Kind kind) const {
  static const std::vector<NumberTerm> kNoTerms;
  const auto found = quotes_.find(kind);
  return found != quotes_.end() ? found->second.terms : kNoTerms;
}

bool QuotedAmounts::wants_refusals(MessageKinds::Kind kind) const {
  const auto found = quotes_.find(kind);
  return found != quotes_.end() && found->second.points.size() < tuning::kMostAmountsFitted &&
         std::ranges::any_of(
             found->second.series, [](const Series& each) { return !each.formula; });
}

}  // namespace querist::constraints
