#pragma once

#include <cstdint>

#include "querist/learner/session/answer_store.h"
#include "querist/learner/session/sqlite.h"
#include "querist/learner/session/store_view.h"

// The tables of an answer store, as docs/contributing/answer-store.md describes them.
namespace querist::store_tables {

inline constexpr std::int64_t kApplicationId = 0x51727374;  // "Qrst"
inline constexpr std::int64_t kFormatVersion = 2;

void create(sqlite::Database& database, const StoreHeader& header);
/// Throws cells::BadCell or sqlite::Failure where the tables are damaged.
StoreContents read(sqlite::Database& database, StoreView::Terms terms);
/// Writes the features, answers and examples anew, in the present format and under the header of
/// `contents`. The other tables stay.
void rewrite(sqlite::Database& database, const StoreContents& contents);
void set_attributes(sqlite::Database& database, const Schema& attributes);

void insert(sqlite::Database& database, const Answer& answer, const StoreView& view);
/// Replaces the list of this name in the table `settings`.
void set(sqlite::Database& database, std::string_view name, const std::vector<std::string>& values);
void set_command(sqlite::Database& database, const StoreHeader& header);
void set_result(sqlite::Database& database, const std::string& json);
void set_examples(sqlite::Database& database, const std::vector<Example>& examples,
                  const StoreView& view);

}  // namespace querist::store_tables
