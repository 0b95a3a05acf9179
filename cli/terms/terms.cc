#include <fmt/core.h>

#include <algorithm>
#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/cli/timed_search.h"
#include "querist/formats/json.h"
#include "querist/logic/error.h"
#include "querist/system/text.h"
#include "querist/terms/anti_unification.h"
#include "querist/terms/clause.h"
#include "querist/terms/prolog.h"
#include "querist/terms/unification.h"

namespace querist::cli {
namespace {

/// What the three commands share: their arguments, and a result as lines and as JSON.
class TermsCommand : public Command {
 public:
  void declare(Options& options) override {
    options.texts("TERM", "", typed_, "In Prolog's syntax, quoted for the shell").required();
    options.flag("--textbook", style_.is_textbook,
                 "Read terms such as Knows(John, x): the variables are u to z, x1 and so on");
    options.add("--variables", "NAME,...", "As --textbook, with just these names as variables",
                [this](const std::string& typed) { style_ = {true, trimmed_parts(typed, ',')}; });
    options.flag("--json", wants_json_, "Print the result as JSON");
  }

  int run() override {
    terms_ = read_terms(typed_, style_);
    if (!style_.is_textbook && look_like_textbook(terms_)) {
      fmt::print(stderr,
                 "These terms were read as Prolog, where x and y are constants and X is a "
                 "variable. If x and y are the variables, add --textbook.\n");
    }
    const int code = work_on(terms_);
    fmt::print("{}", wants_json_ ? json_text(json_) : text_);
    return code;
  }

 protected:
  virtual int work_on(const std::vector<Term>& terms) = 0;

  void say(const std::string& line) { text_ += line + "\n"; }
  void set(const char* key, boost::json::value value) { json_[key] = std::move(value); }

  template <typename Written>
  [[nodiscard]] std::string written(const Written& what) const {
    return to_text(what, style_);
  }

  [[nodiscard]] boost::json::object substitution_json(const Substitution& substitution) const {
    boost::json::object json;
    for (const auto& [variable, value] : substitution) json[variable] = written(value);
    return json;
  }

  [[nodiscard]] Generalisation in_style(const Generalisation& found) const {
    return style_.is_textbook ? with_textbook_variables(found, terms_) : found;
  }

 private:
  std::vector<std::string> typed_;
  TermStyle style_;
  std::vector<Term> terms_;
  bool wants_json_ = false;
  std::string text_;
  boost::json::object json_ = {{"format_version", kJsonFormatVersion}, {"term", nullptr}};
};

class UnifyCommand : public TermsCommand {
  int work_on(const std::vector<Term>& terms) override {
    if (terms.size() < 2) throw InputError("give two or more terms to unify");
    const auto outcome = unify(terms);
    if (const auto* unifier = std::get_if<Unifier>(&outcome)) {
      say(fmt::format("{}\nby {}", written(unifier->term), written(unifier->substitution)));
      set("term", boost::json::string(written(unifier->term)));
      set("substitution", substitution_json(unifier->substitution));
      return 0;
    }
    const auto& [left, right, fails_occurs_check] = std::get<TermClash>(outcome);
    const std::string reason =
        fmt::format("{} would have to equal {}{}", written(left), written(right),
                    fails_occurs_check ? ", and so contain itself (the occurs check)" : "");
    say("No unifier: " + reason + ".");
    set("substitution", nullptr);
    set("reason", boost::json::string(reason));
    return 0;
  }
};

/// A command whose terms may be clauses.
class ClausesCommand : public TermsCommand {
 public:
  void declare(Options& options) override {
    TermsCommand::declare(options);
    options.choice("--as", reading_, {"terms", "clauses"},
                   "How to read them; by default as clauses if any has a :-");
    TimedSearch::declare(options, seconds_);
  }

 protected:
  virtual void work_on_terms(const std::vector<Term>& terms) = 0;
  virtual void work_on_clauses(const std::vector<TermClause>& clauses, TimedSearch& timed) = 0;

 private:
  int work_on(const std::vector<Term>& terms) override {
    const bool are_clauses =
        reading_.empty() ? std::ranges::any_of(terms, is_written_as_clause) : reading_ == "clauses";
    set("as", are_clauses ? "clauses" : "terms");
    TimedSearch timed(seconds_);
    if (are_clauses) {
      std::vector<TermClause> clauses;
      for (const Term& term : terms) clauses.push_back(clause_of(term));
      work_on_clauses(clauses, timed);
    } else {
      work_on_terms(terms);
    }
    set("truncated", timed.cut().has_value());
    return timed.exit_code();
  }

  std::string reading_;
  double seconds_ = TimedSearch::kDefaultSeconds;
};

class GeneraliseCommand : public ClausesCommand {
  void work_on_terms(const std::vector<Term>& terms) override {
    report(in_style(anti_unify(terms)));
  }

  void work_on_clauses(const std::vector<TermClause>& clauses, TimedSearch& timed) override {
    auto [clause, substitutions] = generalise_clauses(clauses, timed.budget());
    report(in_style({term_of(clause), std::move(substitutions)}));
    if (timed.cut())
      say("Some literals may be redundant, as the search was cut: " + *timed.cut() + ".");
  }

  void report(const Generalisation& found) {
    say(written(found.term));
    set("term", boost::json::string(written(found.term)));
    boost::json::array substitutions;
    for (const Substitution& substitution : found.substitutions) {
      substitutions.push_back(substitution_json(substitution));
      say(fmt::format("to {} by {}", substitutions.size(), written(substitution)));
    }
    set("substitutions", std::move(substitutions));
  }
};

class SubsumesCommand : public ClausesCommand {
  void work_on_terms(const std::vector<Term>& terms) override {
    require_pair(terms.size());
    report(terms[0], match(terms[0], terms[1]));
  }

  void work_on_clauses(const std::vector<TermClause>& clauses, TimedSearch& timed) override {
    require_pair(clauses.size());
    const auto theta = theta_subsumption(clauses[0], clauses[1], timed.budget());
    if (theta || !timed.cut()) {
      report(term_of(clauses[0]), theta);
      return;
    }
    say("Unknown, as the search was cut: " + *timed.cut() + ".");
    set("subsumes", nullptr);
    set("substitution", nullptr);
  }

  static void require_pair(std::size_t count) {
    if (count != 2) throw InputError("give two terms: the general one, then the specific one");
  }

  void report(const Term& general, const std::optional<Substitution>& theta) {
    set("subsumes", theta.has_value());
    if (!theta) {
      say("The first does not subsume the second.");
      set("substitution", nullptr);
      return;
    }
    const std::string image = written(substituted(general, *theta));
    say(fmt::format("The first subsumes the second: it becomes {}\nby {}", image, written(*theta)));
    set("term", boost::json::string(image));
    set("substitution", substitution_json(*theta));
  }
};

const Registration<CommandInfo> kTermsGroup({
    .path = "terms",
    .summary = "Unify, generalise and compare first-order terms and clauses",
    .example = "querist terms unify 'part(X, pair(gill))' 'part(dolphin42, pair(Y))'",
});
const Registration<CommandInfo> kUnifyCommand({
    .path = "terms unify",
    .summary = "The most general common instance of some terms, with the occurs check",
    .example = "querist terms unify 'part(X, pair(gill))' 'part(dolphin42, pair(Y))'",
    .make = make<UnifyCommand>,
});
const Registration<CommandInfo> kGeneraliseCommand({
    .path = "terms generalise",
    .summary = "The least general generalisation of some terms or clauses",
    .example = "querist terms generalise '2 * 2 = 2 + 2' '2 * 3 = 3 + 3'",
    .make = make<GeneraliseCommand>,
});
const Registration<CommandInfo> kSubsumesCommand({
    .path = "terms subsumes",
    .summary =
        "Whether a substitution turns one term into another, or one clause into part of another",
    .example = "querist terms subsumes 'p(X) :- q(X, Y)' 'p(a) :- q(a, b), r(b)'",
    .make = make<SubsumesCommand>,
});

}  // namespace
}  // namespace querist::cli
