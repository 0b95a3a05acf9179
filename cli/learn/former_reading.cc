#include "querist/cli/learn/former_reading.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "querist/cli/table_options.h"
#include "querist/learner/session/answer_store.h"
#include "querist/logic/error.h"
#include "querist/system/encoding.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

using StoredOptions = std::multimap<std::string, std::string>;

std::vector<std::string> files_read_by(const StoredOptions& options) {
  std::vector<std::string> paths;
  for (const auto& [name, value] : options) {
    std::error_code error;
    if (is_one_of(name, {"--oracle", "--membership", "--equivalence", "--features", "--examples",
                         "--background", "--pool", "--script", "--distribution"}) &&
        std::filesystem::is_regular_file(value, error) && !looks_like_answer_store(value)) {
      paths.push_back(value);
    }
  }
  return paths;
}

bool is_in_old_encoding(const std::string& path) {
  return !is_one_of(extension_of(path), {".xlsx", ".xlsm"}) && !is_unicode_text(read_bytes(path));
}

/// The columns that give their stored feature only with --ordered.
std::vector<std::string> respelt_columns(const std::string& path, const StoredOptions& stored,
                                         const Schema& features) {
  TableFlags flags;
  Options known;
  flags.declare(known);
  for (const auto& [name, value] : stored) {
    const auto row = std::ranges::find(known.rows(), name, &Option::name);
    if (row != known.rows().end() && name != "--features") row->set(value);
  }
  TableOptions options = flags.options();
  const auto is_stored = [&](const Feature& each) {
    return std::ranges::count(features, each) > 0;
  };
  std::vector<std::string> names;
  const Warnings given_later;
  const Schema now = read_packed_table(path, options).schema();
  for (const Feature& feature : now) {
    const std::optional<std::size_t> place = find_feature(features, feature.name);
    if (!place || !features[*place].is_ordered() || is_stored(feature)) continue;
    options.layout.ordered.push_back(feature.name);
    if (is_stored(read_packed_table(path, options).schema().at(*find_feature(now, feature.name))))
      names.push_back(feature.name);
  }
  return names;
}

}  // namespace

std::vector<std::string> options_of_former_reading(const std::vector<std::string>& arguments,
                                                   const Schema& features) {
  StoredOptions options;
  for (const std::string& word : arguments) {
    if (word == "--") break;
    const std::size_t sign = std::min(word.find('='), word.size());
    options.emplace(word.substr(0, sign), word.substr(std::min(sign + 1, word.size())));
  }
  const std::vector<std::string> paths = files_read_by(options);
  std::vector<std::string> added;
  if (!options.contains("--encoding") && std::ranges::any_of(paths, is_in_old_encoding)) {
    set_other_encoding("windows-1252");
    added.push_back("--encoding=" + other_encoding());
  }
  const auto declared = options.find("--features");
  if (declared != options.end() && !is_table_path(declared->second)) return added;
  for (const std::string& path : paths) {
    try {
      if (!is_table_file(path)) continue;
      for (const std::string& name : respelt_columns(path, options, features))
        added.push_back("--ordered=" + name);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the run itself will say it.
    }
  }
  return added;
}

}  // namespace querist::cli
