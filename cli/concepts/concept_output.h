#pragma once

#include <boost/json/fwd.hpp>
#include <cstddef>
#include <functional>
#include <string>

#include "querist/cli/options.h"
#include "querist/logic/concepts/closed_concepts.h"

namespace querist::cli {

/// --json and --max-names, and the forms in which the `concepts` commands show a concept.
class ConceptOutput {
 public:
  void declare(Options& options);

  [[nodiscard]] bool wants_json() const { return wants_json_; }
  /// "p1, p2, p3 and 7 more".
  [[nodiscard]] std::string names_text(const RowSet& rows, const ExampleIndex& index) const;
  [[nodiscard]] boost::json::array names_json(const RowSet& rows, const ExampleIndex& index) const;

  /// The heading for line(), and a line with the counts of `cover`, `what` and the names of `rows`.
  static std::string heading(const ExampleIndex& index, const std::string& what = "concept: rows");
  [[nodiscard]] std::string line(const Cover& cover, const std::string& what, const RowSet& rows,
                                 const ExampleIndex& index) const;
  [[nodiscard]] std::string line(const Conjunction& conjunction, const ExampleIndex& index) const;
  [[nodiscard]] boost::json::object json(const Conjunction& conjunction,
                                         const ExampleIndex& index) const;
  /// The keys that every result starts with.
  static boost::json::object json_head(const ExampleIndex& index);
  /// Prints one concept as the whole result, with `more` keys or a last `remark`.
  void print_alone(const Conjunction& conjunction, const ExampleIndex& index,
                   const boost::json::object& more, const std::string& remark) const;

 private:
  bool wants_json_ = false;
  std::size_t most_names_ = 10;
};

/// --limit and --max-time, and the printing of concepts as a search finds them.
class ConceptListing {
 public:
  /// Returns whether it visited all.
  using Search = std::function<bool(SearchBudget&, const ConceptVisitor&)>;

  void declare(Options& options);
  /// Returns the exit code.
  [[nodiscard]] int print(const Search& search, const ExampleIndex& index,
                          const ConceptOutput& output) const;

 private:
  std::size_t limit_ = 10'000;
  double seconds_ = 0;
};

/// --min-support: a number of rows, or a share of them.
class LeastSupport {
 public:
  explicit LeastSupport(std::size_t rows) : rows_(rows) {}
  void declare(Options& options, const std::string& of_what);
  [[nodiscard]] std::size_t among(std::size_t rows) const;

 private:
  std::size_t rows_;
  double share_ = 0;
};

}  // namespace querist::cli
