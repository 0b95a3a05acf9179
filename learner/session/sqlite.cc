#include "querist/learner/session/sqlite.h"

#include <sqlite3.h>

#include <cstring>

namespace querist::sqlite {

std::int64_t Row::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string Row::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  if (bytes == nullptr) return {};
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

// SQLite gives names such as ":memory:" and "file:x" a meaning; these are always files.
Database::Database(const std::string& path)
    : Database(path.starts_with('/') ? path : "./" + path, SQLITE_OPEN_READWRITE) {}

Database::Database(const std::string& file, int flags) : connection_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  const int code = sqlite3_open_v2(file.c_str(), &opened, flags, nullptr);
  connection_.reset(opened);
  require(code);
  constexpr int kBusyMilliseconds = 5000;
  sqlite3_busy_timeout(opened, kBusyMilliseconds);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

Database Database::in_memory(std::string_view bytes) {
  Database database(":memory:", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  if (bytes.empty()) return database;
  auto* copy = static_cast<unsigned char*>(sqlite3_malloc64(bytes.size()));
  if (copy == nullptr) throw std::bad_alloc();
  std::memcpy(copy, bytes.data(), bytes.size());
  database.require(sqlite3_deserialize(database.connection_.get(), "main", copy, std::ssize(bytes),
                                       std::ssize(bytes), SQLITE_DESERIALIZE_FREEONCLOSE));
  return database;
}

std::string Database::bytes() const {
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> copy(
      sqlite3_serialize(connection_.get(), "main", &size, 0), sqlite3_free);
  if (!copy) throw std::bad_alloc();
  return {copy.get(), copy.get() + size};
}

void Database::require(int code) const {
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return;
  std::string message = sqlite3_errmsg(connection_.get());
  const int system_error = sqlite3_system_errno(connection_.get());
  if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && system_error != 0) {
    message += std::string(": ") + std::strerror(system_error);
  }
  throw Failure(code, message);
}

void Database::run(const char* sql, std::initializer_list<Parameter> parameters,
                   const std::function<void(const Row&)>& on_row) {
  auto found = prepared_.find(sql);
  if (found == prepared_.end()) {
    sqlite3_stmt* fresh = nullptr;
    require(sqlite3_prepare_v2(connection_.get(), sql, -1, &fresh, nullptr));
    found = prepared_.try_emplace(sql, fresh, sqlite3_finalize).first;
  }
  sqlite3_stmt* statement = found->second.get();
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> reset(statement, sqlite3_reset);
  int place = 0;
  for (const Parameter& parameter : parameters) {
    if (const auto* text = std::get_if<std::string_view>(&parameter)) {
      require(sqlite3_bind_text64(statement, ++place, text->empty() ? "" : text->data(),
                                  text->size(), SQLITE_STATIC, SQLITE_UTF8));
    } else {
      require(sqlite3_bind_int64(statement, ++place, std::get<std::int64_t>(parameter)));
    }
  }
  int code = sqlite3_step(statement);
  for (; code == SQLITE_ROW; code = sqlite3_step(statement)) {
    if (on_row) on_row(Row(statement));
  }
  require(code);
}

std::int64_t Database::number(const char* sql) {
  std::int64_t value = 0;
  run(sql, {}, [&](const Row& row) { value = row.number(0); });
  return value;
}

void Database::run_script(const std::string& sql) {
  require(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::transaction(const std::function<void()>& work) {
  run("BEGIN");
  try {
    work();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

void Database::allow_checkpoints() {
  sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

}  // namespace querist::sqlite
