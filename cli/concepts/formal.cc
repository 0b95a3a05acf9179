#include <fmt/core.h>

#include <boost/json.hpp>

#include "querist/cli/command.h"
#include "querist/cli/concepts/concept_output.h"
#include "querist/cli/concepts/diagram_file.h"
#include "querist/cli/table_options.h"
#include "querist/formats/cross_table.h"
#include "querist/formats/json.h"
#include "querist/formats/plots/line_diagram.h"
#include "querist/logic/basis/columns.h"
#include "querist/logic/notation.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

class FormalCommand : public Command {
 public:
  void declare(Options& options) override {
    options.text("TABLE", "", path_, "A table of objects and their attributes").required();
    flags_.declare(options);
    options.group("Concepts");
    support_.declare(options, "objects");
    options.count("--limit", limit_, "Give at most this many (default 10000, or 300 in an .svg)",
                  1);
    TimedSearch::declare(options, seconds_);
    options.group("Output");
    options.flag("--json", wants_json_, "Print the result as JSON");
    options.count("--max-names", most_names_,
                  "Name at most this many objects for a concept (default 10)");
    options.text("--output", "FILE", file_, "Draw the lattice in an .svg or .dot file");
  }

  int run() override {
    if (file_) check_diagram_path(*file_);
    read();
    TimedSearch timed(seconds_);
    const std::size_t limit =
        limit_.value_or(file_ && extension_of(*file_) == ".svg" ? 300 : 10'000);
    const FormalLattice lattice = formal_lattice(
        attributes_.size(), rows_, support_.among(rows_.size()), limit, timed.budget());
    if (wants_json_) {
      fmt::print("{}", json_of(lattice));
    } else {
      if (!file_) print_concepts(lattice);
      fmt::print("{} and {}{}.\n", counted(lattice.concepts.size(), "concept"),
                 counted(lattice.edges.size(), "edge"),
                 lattice.truncated ? ", and the lattice is cut: " +
                                         timed.cut().value_or("there are more; raise --limit")
                                   : "");
    }
    if (!file_) return timed.exit_code();
    const auto name = [&](std::size_t row) { return names_[row]; };
    return write_diagram(*file_, line_diagram_dot(lattice, attributes_, name, most_names_), timed);
  }

 private:
  void read() {
    const PackedTable table = load_packed_table(path_, flags_.options());
    const CrossTable crosses(table);
    if (const auto note = unknown_values_note(crosses.incomplete_rows()))
      fmt::print(stderr, "{}\n", *note);
    attributes_ = crosses.attributes();
    for (std::size_t row = 0; row < table.size(); ++row) {
      if (table.label(row) != Label::kPositive) continue;
      rows_.push_back(crosses.crosses(row));
      names_.push_back(table.name(row));
    }
  }

  template <typename Members>
  [[nodiscard]] std::vector<std::string> objects(const Members& rows) const {
    std::vector<std::string> names;
    for (const std::size_t row : rows) {
      if (names.size() == most_names_) break;
      names.push_back(names_[row]);
    }
    return names;
  }

  template <typename Members>
  [[nodiscard]] std::vector<std::string> attributes(const Members& members) const {
    std::vector<std::string> names;
    for (const std::size_t i : members) names.push_back(attributes_[i].name);
    return names;
  }

  void print_concepts(const FormalLattice& lattice) const {
    const Columns columns(attributes_.size(), rows_);
    fmt::print("size  {{objects}}  {{attributes}}\n");
    for (const FormalConcept& each : lattice.concepts) {
      std::vector<std::string> names = objects(columns.rows_with(each.intent));
      if (names.size() < each.support)
        names.push_back(fmt::format("{} more", each.support - names.size()));
      fmt::print("{:4}  {{{}}}  {{{}}}\n", each.support, printable(joined(names, ", ")),
                 printable(joined(attributes(each.intent), ", ")));
    }
  }

  [[nodiscard]] std::string json_of(const FormalLattice& lattice) const {
    const Columns columns(attributes_.size(), rows_);
    const auto list = [](const std::vector<std::string>& names) {
      return boost::json::array(names.begin(), names.end());
    };
    boost::json::array concepts;
    for (const FormalConcept& each : lattice.concepts) {
      concepts.push_back(
          boost::json::object{{"intent", list(attributes(each.intent))},
                              {"extent", list(objects(columns.rows_with(each.intent)))},
                              {"support", each.support},
                              {"extent_truncated", each.support > most_names_},
                              {"own_attributes", list(attributes(each.own_attributes))},
                              {"own_objects", list(objects(each.own_rows))}});
    }
    boost::json::array edges;
    for (const auto& [upper, lower] : lattice.edges)
      edges.push_back(boost::json::object{{"upper", upper}, {"lower", lower}});
    boost::json::object json = {{"format_version", kJsonFormatVersion}, {"count", concepts.size()}};
    json["concepts"] = std::move(concepts);
    json["edges"] = std::move(edges);
    json["truncated"] = lattice.truncated;
    return json_text(json);
  }

  std::string path_;
  TableFlags flags_;
  LeastSupport support_{0};
  std::optional<std::size_t> limit_;
  double seconds_ = TimedSearch::kDefaultSeconds;
  bool wants_json_ = false;
  std::size_t most_names_ = 10;
  std::optional<std::string> file_;

  Schema attributes_;
  std::vector<AttributeSet> rows_;
  std::vector<std::string> names_;
};

const Registration<CommandInfo> kFormalCommand({
    .path = "concepts formal",
    .summary = "List or draw the concept lattice of a cross table, as in formal concept analysis",
    .example = "querist concepts formal examples/shapes/quadrilaterals.csv --output lattice.svg",
    .make = make<FormalCommand>,
});

}  // namespace
}  // namespace querist::cli
