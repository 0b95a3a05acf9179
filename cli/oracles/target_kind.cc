#include "querist/cli/command.h"
#include "querist/cli/oracles/oracle_kind.h"
#include "querist/cli/oracles/table_kind.h"
#include "querist/formats/exchange.h"
#include "querist/formats/model_file.h"
#include "querist/formats/table_file.h"
#include "querist/logic/scaling.h"
#include "querist/oracles/simulated/constraint_teacher.h"
#include "querist/oracles/simulated/partial_oracle.h"
#include "querist/oracles/simulated/simulated_oracle.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

/// A file that an oracle answers from: a target, or a table.
class TargetKind final : public OracleKind {
 public:
  void declare(Options& options) override {
    options.group("A target or a table as the oracle");
    options.choice("--counterexamples", policy_, {"smallest", "random", "largest"},
                   "Which counterexamples it gives (default random)");
    options
        .text("--script", "TABLE", script_,
              "Give the first row of this table that is a counterexample, if one is")
        .path();
    options.flag("--messages", gives_reasons_,
                 "With each no, a target gives the message of the first constraint that is broken");
    options.flag("--partial", answers_partial_,
                 "A target also says whether a few values can go together, as a person can");
    options.number("--noise", "P", noise_, "The chance that a membership answer is wrong", 0, 1);
    options.number("--unknown", "P", unknown_,
                   "The share of instances on which membership says \"cannot tell\"", 0, 1);
  }

  [[nodiscard]] bool matches(const OracleSpec& spec) const override {
    if (spec.name.starts_with("unix:")) return false;  // A socket's path may end in anything.
    const ModelFormat* format = model_format(extension_of(spec.name));
    return format != nullptr ? format->is_target
                             : is_pict_file(spec.name) || is_table_file(spec.name);
  }

  [[nodiscard]] bool is_costly() const override { return false; }

  Oracle open(const OracleSpec& spec) override {
    const Simulation simulation{
        .policy = *policy_named(policy_), .seed = spec.seed, .gives_reasons = gives_reasons_};
    if (gives_reasons_ && is_table_file(spec.name)) {
      throw InputError("--messages needs a target with constraints, and a table has none");
    }
    Oracle oracle =
        is_table_file(spec.name) ? open_table(spec, simulation) : open_target(spec, simulation);
    if (answers_partial_) oracle.combination = open_partial(spec);
    return finished(std::move(oracle), spec, simulation);
  }

 private:
  /// With the noise, the script and the names.
  [[nodiscard]] Oracle finished(Oracle oracle, const OracleSpec& spec,
                                Simulation simulation) const {
    const std::function<Oracle()> exact_view = std::exchange(oracle.over_attributes, {});
    simulation.noise = noise_;
    simulation.unknown = unknown_;
    if (script_) {
      if (!oracle.equivalence) {
        throw InputError(
            "--script needs an oracle that gives counterexamples, and a table with "
            "--label gives none");
      }
      simulation.script = read_table(*script_, {.schema = oracle.description.schema}).table.rows;
    }
    oracle.name = spec.name;
    oracle.description.concept_name = spec.concept_name;
    oracle = simulated(std::move(oracle), simulation);
    if (exact_view)
      oracle.over_attributes = [=, this] { return finished(exact_view(), spec, simulation); };
    return oracle;
  }

  [[nodiscard]] std::shared_ptr<CombinationOracle> open_partial(const OracleSpec& spec) const {
    if (is_table_path(spec.name) || noise_ > 0 || unknown_ > 0) {
      throw InputError(
          "--partial is for `learn constraints` on a target file, without --noise or --unknown");
    }
    const ConstraintsFile file = read_constraints(spec.name);
    return partial_oracle(file.schema, forbidden_by(file.constraints));
  }

  static Oracle open_target(const OracleSpec& spec, const Simulation& simulation) {
    const Model model = read_model(spec.name);
    if (const auto* file = std::get_if<HornFile>(&model))
      return horn_oracle(file->schema, file->rules, simulation);
    if (const auto* cnf = std::get_if<Cnf>(&model)) return cnf_oracle(*cnf, simulation);
    if (const auto* file = std::get_if<ConceptFile>(&model)) {
      return with_attributes(
          concept_oracle(file->schema, file->conjunction, simulation), simulation,
          [one = file->conjunction](const Scaling& scaling) { return scaling.encode(one); });
    }
    const ConstraintsFile file = as_constraints_file(model);
    return with_attributes(constraints_oracle(file.schema, file.constraints, simulation),
                           simulation,
                           [all = forbidden_by(file.constraints)](const Scaling& scaling) {
                             return scaled_clauses(all, scaling);
                           });
  }

  /// `clauses` gives the same target over the attributes of a scaling.
  static Oracle with_attributes(Oracle target, const Simulation& simulation,
                                const std::function<Cnf(const Scaling&)>& clauses) {
    if (is_boolean(target.description.schema)) return target;
    target.over_attributes = [=, declared = target.description] {
      const Scaling scaling = Scaling::with_defaults(declared.schema);
      return over_attributes_of(cnf_oracle(clauses(scaling), simulation), scaling,
                                declared.oracle_id);
    };
    return target;
  }

  bool gives_reasons_ = false;
  bool answers_partial_ = false;
  std::string policy_ = "random";
  std::optional<std::string> script_;
  double noise_ = 0;
  double unknown_ = 0;
};

const Registration<OracleKindInfo> kTargetKind{
    {"a target (.constraints, .horn, .dimacs, .cnf, .concept, .pict) or a table (.csv, .tsv, "
     ".xlsx, .arff, .cxt, .cex)",
     make<TargetKind>}};

}  // namespace
}  // namespace querist::cli
