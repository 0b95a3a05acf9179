#pragma once

#include <span>
#include <string>
#include <string_view>

#include "querist/formats/constraints_file.h"
#include "querist/formats/table_file.h"

// The files that are written from constraints, and so from any result or target.
namespace querist {

struct ExchangeFormat {
  std::string_view name;
  std::string_view extension;
  /// The notes become comments at the top. So does all that the format cannot say as it stands.
  std::string (*write)(const ConstraintsFile&);
};

std::span<const ExchangeFormat> exchange_formats();

/// As extension_of(), but ".schema.json" is an extension of its own.
std::string format_extension_of(std::string_view path);

/// Whether a text whose name says nothing is a model of Microsoft's PICT, and so no table.
bool looks_like_pict(std::string_view text);
/// Whether it has a constraint in PICT's words, and so is not in Querist's notation either.
bool has_pict_constraint(std::string_view text);
/// Whether `path` ends in .pict; or else is a file with no extension of Querist's that looks so.
bool is_pict_file(const std::string& path);
/// If is_pict_file(): the names under which PICT prints values, which are aliases and `~value`.
OtherNames other_names_in(const std::string& path);
/// Has the rows that PICT can make from the model, with its default options. Warns of all
/// that means nothing here.
ConstraintsFile parse_pict(std::string_view text, const std::string& source);

}  // namespace querist
