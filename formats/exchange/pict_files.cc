// PICT gives its models no extension, so they are known by their lines.

#include <filesystem>

#include "querist/formats/exchange.h"
#include "querist/formats/exchange/pict.h"
#include "querist/formats/model_file.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist {

bool has_pict_constraint(std::string_view text) {
  Lines lines(text);
  bool has_started = false;
  while (const auto line = lines.next_filled()) {
    has_started = has_started || (lines.number() > 1 && pict::starts_constraints(*line));
    if (has_started && line->ends_with(';') && line->find_first_of("=<>{\"(") != std::string::npos)
      return true;
  }
  return false;
}

bool looks_like_pict(std::string_view text) {
  Lines lines(text);
  std::size_t declarations = 0;
  std::size_t others = 0;
  for (auto line = lines.next_filled(); line; line = lines.next_filled()) {
    if (line->starts_with('#') || line->starts_with('{')) continue;
    const std::size_t colon = line->find(':');
    const bool declares = colon < line->find_first_of(",;\t|\"");
    // A table with times or addresses in its first column starts with a header.
    if (!declares && declarations == 0) break;
    ++(declares ? declarations : others);
  }
  return declarations > others || has_pict_constraint(text);
}

bool is_pict_file(const std::string& path) {
  constexpr std::uintmax_t kLargestModel = 1 << 24;
  const std::string extension = extension_of(path);
  if (extension == ".pict") return true;
  std::error_code error;
  return !is_table_path(path) && model_format(extension) == nullptr &&
         !is_one_of(extension, {".sqlite", ".db"}) &&
         std::filesystem::is_regular_file(path, error) &&
         std::filesystem::file_size(path, error) < kLargestModel &&
         !read_bytes(path).starts_with("SQLite format") && looks_like_pict(read_text(path));
}

}  // namespace querist
