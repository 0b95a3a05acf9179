#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace querist::tables {

struct Record {
  std::size_t line = 0;
  std::vector<std::string> cells;  ///< Trimmed, and without their quotes.
  bool has_stray_quote = false;    ///< In a cell that is not quoted.
  std::string_view fault;          ///< What is wrong with it, if anything.
};

/// Cuts CSV into records. A fault does not stop it, since the delimiter may be only a guess.
class Records {
 public:
  Records(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  /// Fills in the next record that has any text, and returns whether there was one.
  bool next(Record& record);
  [[nodiscard]] char delimiter() const { return delimiter_; }
  /// From now on, blank_line() is the line of the first record of so many cells that is passed
  /// over.
  void watch_for_blanks(std::size_t cells) { blank_cells_ = cells; }
  [[nodiscard]] std::size_t blank_line() const { return blank_line_; }

 private:
  void read_record(Record& record);
  void read_cell(Record& record, std::string& cell);
  std::string read_quoted(Record& record);
  std::string_view take_to_end_of_cell();

  std::string_view rest_;
  char delimiter_;
  std::size_t line_ = 1;
  std::optional<std::size_t> blank_cells_;
  std::size_t blank_line_ = 0;
};

/// CSV as people save it, with its delimiter and its header found.
struct Sheet {
  Record header;  ///< A cell for each column; a column may have no name.
  Records body;
  bool has_title = false;
};

struct SheetHints {
  /// A first line that has all of these is the header, whatever it looks like.
  std::vector<std::string> names;
  std::optional<char> delimiter;
  bool has_header = true;  ///< Without one, the columns are named 1, 2, 3, on line 0.
};

Sheet find_sheet(std::string_view text, const std::string& source, const SheetHints& hints);

}  // namespace querist::tables
