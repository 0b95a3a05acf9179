#pragma once

#include <span>
#include <string>
#include <string_view>

#include "querist/formats/constraints_file.h"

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

/// Whether read_constraints() takes `path` for a model of Microsoft's PICT: .pict or .txt.
bool is_pict_path(std::string_view path);
/// Has the rows that PICT can make from the model, with its default options. Warns of all
/// that means nothing here.
ConstraintsFile parse_pict(std::string_view text, const std::string& source);

}  // namespace querist
