#include "querist/learner/session/answer_store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <set>

#include "querist/learner/session/store_cells.h"
#include "querist/learner/session/store_tables.h"
#include "querist/oracles/interfaces/oracle.h"

namespace querist {
namespace {

InputError unopenable(const std::string& path, std::string_view cause) {
  return InputError(fmt::format("cannot open the answer store {}: {}", path, cause));
}

InputError not_a_store(const std::string& path) {
  return InputError(fmt::format("{} is not an answer store; it is left untouched", path));
}

void require_plain_file(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) throw unopenable(path, std::strerror(errno));
  if (!S_ISREG(status.st_mode)) throw unopenable(path, "it is not a regular file");
  if (status.st_size > 0 && !looks_like_answer_store(path)) throw not_a_store(path);
}

/// Nothing where the database is blank, as after a run that was killed while creating it.
std::optional<StoreContents> checked_contents(sqlite::Database& database, const std::string& path) {
  const auto damaged = [&](std::string_view cause) {
    return InputError(fmt::format(
        "the answer store {} is damaged ({}), and is left untouched. Restore a copy, or start a "
        "new store",
        path, cause));
  };
  std::optional<StoreContents> contents;
  try {
    database.transaction([&] {
      const std::int64_t application = database.number("PRAGMA application_id");
      if (application == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0) return;
      if (application != store_tables::kApplicationId) throw not_a_store(path);
      const std::int64_t version = database.number("PRAGMA user_version");
      if (version > store_tables::kFormatVersion) {
        throw InputError(fmt::format(
            "the answer store {} has format version {}, which is newer than this Querist's {}; "
            "it is left untouched. Upgrade Querist",
            path, version, store_tables::kFormatVersion));
      }
      contents = store_tables::read(database);
    });
  } catch (const cells::BadCell& fault) {
    throw damaged(fault.what());
  } catch (const sqlite::Failure& fault) {
    const int code = fault.code();
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
      throw damaged(fault.what());
    }
    throw Error(fmt::format("cannot read the answer store {}: {}", path, fault.what()));
  }
  return contents;
}

sqlite::Database open_database(const std::string& path) {
  try {
    return sqlite::Database(path);
  } catch (const sqlite::Failure& fault) {
    throw unopenable(path, fault.what());
  }
}

InputError blank_store(const std::string& path) {
  return InputError(fmt::format(
      "the answer store {} is empty: no run got as far as its first question. Start one with "
      "`querist learn`",
      path));
}

/// An oracle may join or leave a run, but none may take another's place.
std::vector<std::string> joined_oracles(const StoreHeader& stored, const StoreHeader& given,
                                        const std::string& path) {
  const std::set<std::string> before(stored.oracles.begin(), stored.oracles.end());
  const std::set<std::string> now(given.oracles.begin(), given.oracles.end());
  if (std::ranges::includes(before, now)) return stored.oracles;
  if (std::ranges::includes(now, before)) return given.oracles;
  throw InputError(fmt::format(
      "the answer store {} belongs to another oracle: its answers are from {}, not from {}. It is "
      "left untouched; name a new store with --answers",
      path, fmt::join(before, " and "), fmt::join(now, " and ")));
}

}  // namespace

std::string identity_of(const Oracle& oracle) {
  const Description& description = oracle.description;
  if (!description.oracle_id.empty()) return description.oracle_id;
  return description.concept_name.empty() ? "an oracle with no id"
                                          : "an oracle for " + description.concept_name;
}

bool looks_like_answer_store(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
  constexpr std::string_view kMagic = "SQLite format 3";
  std::string start(kMagic.size(), ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == kMagic;
}

StoreContents read_answer_store(const std::string& path) {
  require_plain_file(path);
  sqlite::Database database = open_database(path);
  auto contents = checked_contents(database, path);
  if (!contents) throw blank_store(path);
  return std::move(*contents);
}

/// Holds the store against other writers until the process ends, however it ends.
class WriterLock {
 public:
  WriterLock(const std::string& path, bool may_create) {
    if (!may_create || access(path.c_str(), F_OK) == 0) require_plain_file(path);
    constexpr mode_t kReadWrite = 0666;
    descriptor_ = open(path.c_str(), O_RDWR | O_CLOEXEC | (may_create ? O_CREAT : 0), kReadWrite);
    if (descriptor_ < 0) throw unopenable(path, std::strerror(errno));
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      close(descriptor_);
      throw InputError(fmt::format(
          "the answer store {} is in use by another run; let that end, or stop it", path));
    }
  }
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock() { close(descriptor_); }

 private:
  int descriptor_ = -1;
};

class AnswerStore::File {
 public:
  File(const std::string& name, bool may_create)
      : path(name), lock(name, may_create), database(open_database(name)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  ~File() {
    if (!is_logging) return;
    try {
      database.run("PRAGMA busy_timeout = 0");
      database.run("PRAGMA journal_mode = DELETE");  // At rest, a store is one file.
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the -wal file then stays.
    }
  }

  void write(const std::function<void()>& work) {
    try {
      if (!is_logging) {
        database.allow_checkpoints();
        database.run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
        is_logging = true;
      }
      database.transaction(work);
    } catch (const sqlite::Failure& fault) {
      throw Error(fmt::format(
          "cannot write to the answer store {}: {}. The earlier answers are intact; if the disk "
          "is full, free some space and resume",
          path, fault.what()));
    }
  }

  std::string path;
  WriterLock lock;
  sqlite::Database database;
  StoreContents contents;
  bool is_logging = false;
};

AnswerStore::AnswerStore(const std::string& path, const StoreHeader& header)
    : file_(std::make_unique<File>(path, true)) {
  auto stored = checked_contents(file_->database, path);
  std::vector<std::string> oracles = header.oracles;
  if (stored) {
    if (const auto difference =
            schema_difference(stored->header.schema, "the store", header.schema, "this run")) {
      throw InputError(fmt::format(
          "the answer store {} belongs to other features: {}. It is left untouched; name a new "
          "store with --answers. To carry its examples over, write them with `querist answers "
          "export` and give --examples FILE --label label --allow-missing",
          path, *difference));
    }
    oracles = joined_oracles(stored->header, header, path);
  }
  file_->write([&] {
    if (!stored) store_tables::create(file_->database, header);
    store_tables::set(file_->database, "oracles", oracles);
  });
  file_->contents = stored ? std::move(*stored) : StoreContents{header};
}

AnswerStore::AnswerStore(const std::string& path) : file_(std::make_unique<File>(path, false)) {
  auto stored = checked_contents(file_->database, path);
  if (!stored) throw blank_store(path);
  file_->contents = std::move(*stored);
}

AnswerStore::~AnswerStore() = default;

const std::string& AnswerStore::path() const { return file_->path; }

const StoreContents& AnswerStore::contents() const { return file_->contents; }

std::string AnswerStore::reserve_request(const std::string& key, const std::string& fresh_id) {
  std::string id;
  file_->write([&] {
    file_->database.run("INSERT OR IGNORE INTO requests VALUES (?, ?)", {key, fresh_id});
    file_->database.run("SELECT request_id FROM requests WHERE question = ?", {key},
                        [&](const sqlite::Row& row) { id = row.text(0); });
  });
  return id;
}

void AnswerStore::append(const std::vector<Answer>& answers, const std::string& request_key) {
  file_->write([&] {
    for (const Answer& answer : answers) store_tables::insert(file_->database, answer);
    file_->database.run("DELETE FROM requests WHERE question = ?", {request_key});
  });
}

void AnswerStore::retract(const std::vector<std::int64_t>& ids,
                          const std::optional<Answer>& replacement) {
  file_->write([&] {
    for (const std::int64_t id : ids) {
      file_->database.run("UPDATE answers SET retracted = 1 WHERE id = ?", {id});
    }
    if (replacement) store_tables::insert(file_->database, *replacement);
  });
}

void AnswerStore::restore(std::int64_t id) {
  file_->write([&] {
    file_->database.run("UPDATE answers SET retracted = 0 WHERE id = ?", {id});
    store_tables::set(file_->database, "result", {});
  });
}

void AnswerStore::set_dialogue(const std::vector<std::string>& lines) {
  file_->write([&] { store_tables::set(file_->database, "dialogue", lines); });
}

void AnswerStore::set_command(const StoreHeader& header) {
  file_->write([&] { store_tables::set_command(file_->database, header); });
}

void AnswerStore::set_given_until(std::int64_t id) {
  file_->write([&] { store_tables::set(file_->database, "given_until", {std::to_string(id)}); });
}

void AnswerStore::set_result(const std::string& json) {
  file_->write([&] { store_tables::set_result(file_->database, json); });
}

void AnswerStore::add_absent_service(const std::string& service) {
  file_->write([&] {
    file_->database.run(
        "INSERT INTO settings SELECT 'absent_services', count(*), ? FROM settings "
        "WHERE name = 'absent_services'",
        {service});
  });
}

void AnswerStore::set_starting_knowledge(const std::vector<Example>& examples,
                                         const HornTheory& background) {
  std::vector<std::string> rules;
  for (const Rule& rule : background) rules.push_back(cells::write(rule));
  file_->write([&] {
    store_tables::set_examples(file_->database, examples);
    store_tables::set(file_->database, "background", rules);
  });
}

}  // namespace querist
