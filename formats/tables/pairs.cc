// A list of pairs, an object and one of its attributes on each line, as a table of crosses.

#include "querist/formats/tables/grid.h"
#include "querist/formats/tables/records.h"
#include "querist/logic/limits.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

bool is_heading_of_pairs(const Record& record) {
  return record.cells.size() > 1 &&
         is_one_of(record.cells[1],
                   {"attribute", "attributes", "property", "properties", "feature", "features",
                    "item", "items", "tag", "tags", "merkmal", "attribut"});
}

class PairReader {
 public:
  explicit PairReader(const std::string& source) : grid_{.source = source} {}

  /// An object with no attribute may stand alone.
  void add(Record& record) {
    if (!record.fault.empty()) fail_at(grid_.source, record.line, record.fault);
    while (record.cells.back().empty()) record.cells.pop_back();
    if (record.cells.size() > 2 || record.cells[0].empty()) {
      fail_at(grid_.source, record.line,
              "with --pairs, each line has an object and then one attribute");
    }
    const std::size_t objects = grid_.row_names.size();
    const std::uint32_t object = object_index_.place_of(composed(record.cells[0]), grid_.row_names);
    const bool is_new = object == objects;
    if (record.cells.size() == 2) {
      const std::uint32_t attribute =
          attribute_index_.place_of(composed(record.cells[1]), attributes_);
      if (attribute == owners_.size()) {
        owners_.emplace_back();
        warn_of_twin(record.cells[1], record.line, attribute_stems_);
      }
      owners_[attribute].push_back(object);
    } else if (is_new && lone_line_ == 0) {
      lone_line_ = record.line;
    }
    if (is_new) warn_of_twin(record.cells[0], record.line, object_stems_);
    if (first_line_ == 0) first_line_ = record.line;
    ++lines_;
    if (object == 0) ++lines_of_first_object_;
    check_limit(attributes_.size(), limits::kFeatures, "features", grid_.source, record.line);
    check_cells(grid_.row_names.size(), attributes_.size(), grid_.source, record.line);
  }

  void warn_of_heading() const {
    constexpr std::size_t kLinesThatTell = 8;
    if (lines_ < kLinesThatTell || lines_of_first_object_ > 1 || owners_.empty() ||
        owners_[0].size() > 1)
      return;
    warn_at(grid_.source, first_line_,
            "this line was read as a pair; if it is a header, remove it");
  }

  Grid finished() {
    if (owners_.empty()) {
      fail_at(grid_.source, 0,
              "no line has a pair; put a comma, a semicolon or a tab between the two");
    }
    if (lone_line_ != 0) {
      warn_at(grid_.source, lone_line_,
              "this line was read as an object with no attribute; if it is a title or a remark, "
              "remove it");
    }
    grid_.rows = grid_.row_names.size();
    for (std::size_t i = 0; i < owners_.size(); ++i) {
      std::vector<bool> has(grid_.rows);
      for (const std::uint32_t object : owners_[i]) has[object] = true;
      Column& column = grid_.columns.emplace_back(Column::of_crosses(std::string(attributes_[i])));
      for (const bool cross : has) column.codes.push_back(cross ? 1 : 0);
    }
    return std::move(grid_);
  }

 private:
  /// The new names of one side of the pairs.
  struct Stems {
    TextList texts;
    TextIndex index;
    bool has_twins = false;
  };

  /// Names that differ just in letter case or a full stop stay distinct, with one warning.
  void warn_of_twin(const std::string& name, std::size_t line, Stems& stems) const {
    const std::size_t known = stems.texts.size();
    const std::string stem = lower_case(name.substr(0, name.find_last_not_of('.') + 1));
    if (stems.has_twins || stems.index.place_of(stem, stems.texts) == known) return;
    stems.has_twins = true;
    warn_at(
        grid_.source, line,
        shown(name) + " is nearly a name above, but counts as another; mend it if it is a slip");
  }

  Grid grid_;
  TextList attributes_;
  TextIndex object_index_;
  TextIndex attribute_index_;
  std::vector<std::vector<std::uint32_t>> owners_;  ///< For each attribute, its objects.
  Stems object_stems_;
  Stems attribute_stems_;
  std::size_t first_line_ = 0;
  std::size_t lone_line_ = 0;
  std::size_t lines_ = 0;
  std::size_t lines_of_first_object_ = 0;
};

}  // namespace

Grid pairs_grid(std::string_view text, const std::string& source, std::optional<char> delimiter) {
  Sheet sheet = find_sheet(text, source, {.delimiter = delimiter, .has_header = false});
  PairReader reader(source);
  Record record;
  sheet.body.next(record);
  if (sheet.has_title) {
    warn_at(source, record.line,
            "the pairs were read from this line on; the lines above it have none");
  }
  const bool has_heading = is_heading_of_pairs(record);
  if (!has_heading) reader.add(record);
  while (sheet.body.next(record)) reader.add(record);
  if (!has_heading) reader.warn_of_heading();
  return reader.finished();
}

}  // namespace querist::tables
