#include "querist/formats/tables/workbook.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <system_error>

#include "querist/assets/workbook_py.h"
#include "querist/formats/tables/records.h"
#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"
#include "querist/system/spawn.h"
#include "querist/system/text.h"

namespace querist::tables {
namespace {

[[noreturn]] void fail_without_reader(const std::string& path, std::string_view cause) {
  throw Error(
      printable(fmt::format("cannot read {}: a workbook needs the package python3-openpyxl ({}); "
                            "install it, or save the sheet as CSV",
                            path, cause)));
}

std::string output_of_reader(const std::string& path, const std::optional<std::string>& sheet) {
  constexpr int kBadFile = 2;
  // The system's Python, since only that one has the system's packages.
  std::vector<std::string> arguments = {"/usr/bin/python3", "-I", "-X", "utf8", "-", path};
  if (sheet) arguments.push_back(*sheet);
  try {
    HelperOutput helper = run_helper(arguments, assets::workbook_py);
    if (helper.wait_status == 0) return std::move(helper.output);
    const std::string_view errors = trimmed(helper.errors);
    if (WIFEXITED(helper.wait_status) && WEXITSTATUS(helper.wait_status) == kBadFile)
      fail_at(path, 0, errors);
    fail_without_reader(path, errors.substr(errors.rfind('\n') + 1));
  } catch (const std::system_error& error) {
    fail_without_reader(path, error.what());
  }
}

}  // namespace

SheetText read_sheet(const std::string& path, const std::optional<std::string>& sheet) {
  std::string text = output_of_reader(path, sheet);
  Record sheets;
  Records(text, ',').next(sheets);
  if (sheets.cells.empty()) sheets.cells.emplace_back();
  const std::vector<std::string> others(sheets.cells.begin() + 1, sheets.cells.end());
  if (!others.empty()) {
    warn_at(path, 0,
            fmt::format("the sheet {} was read; --sheet chooses another: {}",
                        shown(sheets.cells[0]), first_few(others, 8)));
  }
  const std::size_t last_record = text.rfind('\n') + 1;
  std::vector<std::size_t> lines;
  for (const std::string& line : trimmed_parts(text.substr(last_record), ','))
    lines.push_back(number_in<std::size_t>(line).value_or(0));
  text.erase(last_record).erase(0, text.find('\n') + 1);
  return {sheets.cells[0], std::move(text), std::move(lines)};
}

}  // namespace querist::tables
