#include "querist/cli/learn/former_reading.h"

#include <algorithm>
#include <filesystem>
#include <initializer_list>

#include "querist/cli/stored_command.h"
#include "querist/cli/table_options.h"
#include "querist/logic/error.h"
#include "querist/system/encoding.h"
#include "querist/system/file.h"
#include "querist/system/text.h"

namespace querist::cli {
namespace {

using Arguments = std::vector<std::string>;

Arguments values_given(const Arguments& arguments, std::initializer_list<std::string_view> names) {
  Arguments values;
  for (StoredOption& option : options_in(arguments)) {
    if (is_one_of(option.name, names)) values.push_back(std::move(option.value));
  }
  return values;
}

Arguments oracles_named(const Arguments& arguments) {
  return values_given(arguments, {"--oracle", "--membership", "--equivalence"});
}

void keep_encoding(Arguments& arguments) {
  if (!other_encoding().empty() || !values_given(arguments, {"--encoding"}).empty()) return;
  for (const std::string& path : values_given(
           arguments, {"--oracle", "--membership", "--equivalence", "--features", "--examples",
                       "--background", "--pool", "--script", "--distribution"})) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error) || looks_like_answer_store(path) ||
        is_one_of(extension_of(path), {".xlsx", ".xlsm"}))
      continue;
    const std::string bytes = read_bytes(path);
    if (is_unicode_text(bytes)) continue;
    const std::size_t zero = bytes.find('\0');
    const char* wide = zero % 2 == 1 ? "utf-16le" : "utf-16be";
    set_other_encoding(zero == std::string::npos ? "windows-1252" : wide);
    arguments.insert(std::ranges::find(arguments, "--"), "--encoding=" + other_encoding());
    warn_at(path, 0,
            "this is read as " + other_encoding() +
                ", as when the run was started; if its letters come out wrong, give --encoding");
    return;
  }
}

/// The columns whose cells still fit their stored feature, but would now make another.
Arguments respelt_columns(const std::string& path, const Arguments& arguments,
                          const Schema& features) {
  TableOptions options;
  Options known;
  declare_layout(known, options.layout);
  replay(arguments, known);
  const Warnings given_later;
  const Schema now = read_packed_table(path, options).schema();
  options.schema = features;
  read_packed_table(path, options);
  Arguments names;
  for (const Feature& feature : features) {
    if (find_feature(now, feature.name) && std::ranges::count(now, feature) == 0)
      names.push_back(feature.name);
  }
  return names;
}

/// A person's answers are about the values that they were shown.
void keep_features(Arguments& arguments, const Schema& features, const std::string& store) {
  Arguments tables = values_given(arguments, {"--features"});
  if (tables.empty()) tables = values_given(arguments, {"--pool"});
  const auto is_person = [](const std::string& name) {
    return is_one_of(name, {"human", "human:terminal"});
  };
  if (tables.empty() || !is_table_file(tables.back()) ||
      std::ranges::none_of(oracles_named(arguments), is_person))
    return;
  const Arguments respelt = respelt_columns(tables.back(), arguments, features);
  if (respelt.empty()) return;
  std::erase(arguments, "--features=" + tables.back());
  arguments.insert(std::ranges::find(arguments, "--"), "--features=" + store);
  warn_at(tables.back(), 0,
          "the answers are about the values of " + joined(respelt, ", ") +
              " as Querist 0.1 read them, such as 3.1 for 3.10 or 0.9 for 90%, so this run keeps "
              "those; a new run takes the cells as they are written");
}

}  // namespace

void keep_former_reading(Arguments& arguments, const StoreHeader& stored, const std::string& path) {
  if (!stored.is_of_first_release) return;
  keep_encoding(arguments);
  try {
    keep_features(arguments, declared_features(stored), path);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the table itself has changed.
  }
}

Arguments tables_asked(const StoreHeader& header) {
  Arguments names = oracles_named(header.command);
  std::erase_if(names, [](const std::string& name) { return !is_table_file(name); });
  return names;
}

bool has_reread_table(const StoreHeader& stored, const StoreHeader& run) {
  const auto is_stored = [&](const std::string& id) {
    return std::ranges::count(stored.oracles, id) > 0;
  };
  const auto is_same_file = [](const std::string& now, const std::string& then) {
    return now == then || now.ends_with('/' + then);
  };
  const Arguments tables = tables_asked(run);
  return stored.is_of_first_release && !std::ranges::all_of(run.oracles, is_stored) &&
         !std::ranges::all_of(run.former_oracles, is_stored) &&
         std::ranges::find_first_of(tables, tables_asked(stored), is_same_file) != tables.end();
}

}  // namespace querist::cli
