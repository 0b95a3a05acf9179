#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "querist/logic/error.h"

struct sqlite3;
struct sqlite3_stmt;

// The little of SQLite that the answer store uses, with exceptions and ownership.
namespace querist::sqlite {

class Failure : public Error {
 public:
  Failure(int code, const std::string& message) : Error(message), code_(code) {}
  /// The primary result code, such as SQLITE_FULL.
  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

using Parameter = std::variant<std::int64_t, std::string_view>;

class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
  [[nodiscard]] std::int64_t number(int column) const;
  [[nodiscard]] std::string text(int column) const;

 private:
  sqlite3_stmt* statement_;
};

/// An existing database file. Until allow_checkpoints(), closing it writes nothing.
class Database {
 public:
  explicit Database(const std::string& path);
  /// One that is in no file, with what bytes() gave, or empty.
  static Database in_memory(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;

  /// Runs one statement, whose text must be a literal: it is prepared once.
  void run(const char* sql, std::initializer_list<Parameter> parameters = {},
           const std::function<void(const Row&)>& on_row = {});
  std::int64_t number(const char* sql);
  void run_script(const std::string& sql);
  /// Commits what `work` does, or none of it.
  void transaction(const std::function<void()>& work);
  void allow_checkpoints();

 private:
  Database(const std::string& file, int flags);
  void require(int code) const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> prepared_;
};

}  // namespace querist::sqlite
