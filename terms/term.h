#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace querist {

/// The most symbols that a computed term or substitution may have. A unifier can be exponentially
/// larger than its terms.
inline constexpr std::size_t kMostTermSymbols = 1'000'000;

/// A list is a chain of these cells, each with a head and a tail, that ends in the atom `[]`.
inline constexpr std::string_view kListCell = "[|]";
inline constexpr std::string_view kEmptyList = "[]";

/// An atom is a functor with no arguments. A number's name is its canonical text.
enum class SymbolKind : std::uint8_t { kVariable, kFunctor, kNumber, kString };

struct Symbol {
  [[nodiscard]] bool is_variable() const { return kind == SymbolKind::kVariable; }
  [[nodiscard]] bool is(std::string_view functor, std::size_t arguments) const {
    return kind == SymbolKind::kFunctor && arity == arguments && name == functor;
  }
  /// Whether the two are the same but for their arguments.
  [[nodiscard]] bool agrees_with(const Symbol& other) const {
    return kind == other.kind && arity == other.arity && name == other.name;
  }
  auto operator<=>(const Symbol&) const = default;

  SymbolKind kind = SymbolKind::kFunctor;
  std::string name;
  std::size_t arity = 0;
  std::size_t extent = 1;  ///< The symbols of the subterm that starts here.
};

/// A first-order term as its symbols in prefix order. Nothing recurses over one, so a list may be
/// of any length.
class Term {
 public:
  /// `prefix` must spell one term; its extents are worked out here.
  explicit Term(std::vector<Symbol> prefix);
  static Term leaf(SymbolKind kind, std::string name);
  static Term compound(std::string functor, std::vector<Term> arguments = {});
  static Term list(const std::vector<Term>& items, const Term& tail);

  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }
  [[nodiscard]] const Symbol& operator[](std::size_t at) const { return symbols_[at]; }
  [[nodiscard]] std::size_t size() const { return symbols_.size(); }
  /// Where the arguments of the symbol at `at` start.
  [[nodiscard]] std::vector<std::size_t> arguments_of(std::size_t at) const;
  [[nodiscard]] Term subterm(std::size_t at) const;
  auto operator<=>(const Term&) const = default;

 private:
  std::vector<Symbol> symbols_;
};

struct Binding {
  bool operator==(const Binding&) const = default;

  std::string variable;
  Term value;
};

/// Applied all at once: a value's own variables are not replaced.
using Substitution = std::vector<Binding>;

Term substituted(const Term& term, const Substitution& substitution);

/// In the order of their first occurrence.
std::vector<std::string> variables_of(std::span<const Term> terms);

/// Hands out A, B, ..., Z, A1, B1, ..., skipping the names that are taken.
class VariableNames {
 public:
  explicit VariableNames(const std::vector<std::string>& taken = {})
      : taken_(taken.begin(), taken.end()) {}
  std::string next();

 private:
  std::unordered_set<std::string> taken_;
  std::size_t used_ = 0;
};

}  // namespace querist
