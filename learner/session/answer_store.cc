#include "querist/learner/session/answer_store.h"

#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "querist/learner/session/store_cells.h"
#include "querist/learner/session/store_following.h"
#include "querist/learner/session/store_match.h"
#include "querist/learner/session/store_tables.h"
#include "querist/learner/session/writer_lock.h"
#include "querist/logic/setting_names.h"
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

/// `path`, once it is known not to be a file of some other kind.
std::string lockable(const std::string& path, bool may_create) {
  if (!may_create || access(path.c_str(), F_OK) == 0) require_plain_file(path);
  return path;
}

/// Whether SQLite has a write-ahead log for the store, with anything in it.
bool has_log(const std::string& path) {
  std::error_code error;
  const auto size =
      std::filesystem::file_size(std::filesystem::canonical(path, error).string() + "-wal", error);
  return !error && size > 0;
}

std::string missing_log_warning(sqlite::Database& database, const std::string& path) {
  if (database.number("SELECT count(*) FROM settings WHERE name = 'is_open'") == 0 || has_log(path))
    return "";
  return fmt::format(
      "Warning: the run that wrote {0} had not closed it, and {0}-wal is not beside it. If it is a "
      "copy, its last answers may be in the -wal file of the original: copy that too.",
      path);
}

std::vector<NamedFile> read_named_files(sqlite::Database& database) {
  std::vector<NamedFile> files;
  database.run(
      "SELECT position % 4, value FROM settings WHERE name = 'named_files' ORDER BY position", {},
      [&](const sqlite::Row& row) {
        const std::int64_t field = row.number(0);
        if (field == 0 || files.empty()) files.push_back({row.text(1)});
        if (field == 1) files.back().path = row.text(1);
        if (field == 2) files.back().changed_ms = row.number(1);
        if (field == 3) files.back().inode = row.number(1);
      });
  return files;
}

/// Version 0.1 wrote even the tables to the log first.
void refuse_blank_without_log(sqlite::Database& database, const std::string& path) {
  if (database.number("SELECT journal_mode = 'wal' FROM pragma_journal_mode") == 0 || has_log(path))
    return;
  throw InputError(fmt::format(
      "the answer store {0} is not whole: its answers are in {0}-wal, which is not beside it. Copy "
      "that file too, from where the store was made. If it is lost, delete the store",
      path));
}

/// Nothing where the database is blank, as after a run that was killed while creating it.
std::optional<StoreContents> checked_contents(
    sqlite::Database& database, const std::string& path,
    StoreView::Terms terms = StoreView::Terms::kAttributes) {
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
      if (application == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0) {
        refuse_blank_without_log(database, path);
        return;
      }
      if (application != store_tables::kApplicationId) throw not_a_store(path);
      const std::int64_t version = database.number("PRAGMA user_version");
      if (version > store_tables::kFormatVersion) {
        throw InputError(fmt::format(
            "the answer store {} has format version {}, which is newer than this Querist's {}; "
            "it is left untouched. Upgrade Querist",
            path, version, store_tables::kFormatVersion));
      }
      contents = store_tables::read(database, terms);
      contents->named_files = read_named_files(database);
      contents->warning = missing_log_warning(database, path);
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
      "{}",
      path, setting_names().any_learner));
}

StoreContents read_in(StoreView::Terms terms, const std::string& path) {
  require_plain_file(path);
  sqlite::Database database = open_database(path);
  auto contents = checked_contents(database, path, terms);
  if (!contents) throw blank_store(path);
  return std::move(*contents);
}

bool has_older_format(sqlite::Database& database) {
  return database.number("PRAGMA user_version") < store_tables::kFormatVersion;
}

}  // namespace

void add_oracle(StoreHeader& header, const Oracle& oracle) {
  header.oracles.push_back(identity_of(oracle));
  header.former_oracles.push_back(former_identity_of(oracle));
}

std::string identity_of(const Oracle& oracle) {
  const std::string& id = oracle.description.declared_id;
  return id.empty() ? former_identity_of(oracle) : id;
}

std::string former_identity_of(const Oracle& oracle) {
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
  return read_in(StoreView::Terms::kAttributes, path);
}

StoreContents read_declared_answers(const std::string& path) {
  return read_in(StoreView::Terms::kDeclared, path);
}

StoreContents read_answer_store(const std::string& path, const Schema& schema) {
  StoreContents contents = read_answer_store(path);
  const bool is_other_view = !contents.header.declared.empty() &&
                             schema_difference(contents.header.schema, "", schema, "");
  return is_other_view ? read_declared_answers(path) : std::move(contents);
}

class AnswerStore::File {
 public:
  File(const std::string& name, bool may_create)
      : path(name), lock(lockable(name, may_create), may_create), database(open_database(name)) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  ~File() {
    if (!is_logging) return;
    try {
      database.run("DELETE FROM settings WHERE name = 'is_open'");
      // A reader may keep the log from being removed, but the store itself is to be whole.
      database.run("PRAGMA busy_timeout = 500");
      database.run("PRAGMA wal_checkpoint(FULL)");
      database.run("PRAGMA busy_timeout = 0");
      database.run("PRAGMA journal_mode = DELETE");  // At rest, a store is one file.
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the -wal file then stays.
    }
  }

  void write(const std::function<void()>& work) {
    try {
      // The first write goes to the file itself, which is thus a store even without its log.
      database.transaction(work);
      if (!is_logging) start_logging();
      checkpoint_if_due();
    } catch (const sqlite::Failure& fault) {
      throw Error(fmt::format(
          "cannot write to the answer store {}: {}. The earlier answers are intact; if the disk "
          "is full, free some space and resume",
          path, fault.what()));
    }
  }

  void start_logging() {
    database.allow_checkpoints();
    database.run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    is_logging = true;
    database.run("INSERT OR REPLACE INTO settings VALUES ('is_open', 0, '1')");
  }

  /// Copies the log into the file, so that each answer of a slow oracle is there at once.
  void checkpoint_if_due() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_checkpoint) return;
    next_checkpoint = now + std::chrono::seconds(1);
    try {
      database.run("PRAGMA wal_checkpoint(PASSIVE)");
    } catch (const sqlite::Failure&) {  // NOLINT(bugprone-empty-catch): the log has the answer.
    }
  }

  std::chrono::steady_clock::time_point next_checkpoint;
  std::string path;
  WriterLock lock;
  sqlite::Database database;
  StoreContents contents;
  StoreView view{StoreHeader()};
  bool is_logging = false;
};

AnswerStore::AnswerStore(const std::string& path, const StoreHeader& header)
    : file_(std::make_unique<File>(path, true)) {
  auto stored = checked_contents(file_->database, path);
  sqlite::Database& database = file_->database;
  if (!stored) {
    file_->view = StoreView(header);
    file_->write([&] {
      store_tables::create(database, header);
      store_tables::set(database, "oracles", header.oracles);
    });
    file_->contents = {header};
    return;
  }
  const StoreMatch match = match_store(*stored, header, path);
  StoreHeader& held = stored->header;
  const bool gains_attributes =
      held.declared.empty() && !match.declared.empty() && !is_boolean(held.schema);
  const bool gains_features = held.declared.empty() && !match.declared.empty() && !gains_attributes;
  if (gains_features) held.declared = match.declared;
  file_->write([&] {
    if (gains_features || has_older_format(database)) store_tables::rewrite(database, *stored);
    if (gains_attributes) store_tables::set_attributes(database, match.schema);
    store_tables::set(database, "oracles", match.oracles);
  });
  if (match.run_sees_attributes == held.declared.empty()) {
    stored = checked_contents(
        database, path,
        match.run_sees_attributes ? StoreView::Terms::kAttributes : StoreView::Terms::kDeclared);
  }
  file_->contents = std::move(stored).value();
  file_->view = StoreView(file_->contents.header);
}

AnswerStore::AnswerStore(const std::string& path) : file_(std::make_unique<File>(path, false)) {
  auto stored = checked_contents(file_->database, path);
  if (!stored) throw blank_store(path);
  if (has_older_format(file_->database)) {
    file_->write([&] { store_tables::rewrite(file_->database, *stored); });
  }
  file_->contents = std::move(*stored);
  file_->view = StoreView(file_->contents.header);
}

AnswerStore::~AnswerStore() = default;

const std::string& AnswerStore::path() const { return file_->path; }

const StoreContents& AnswerStore::contents() const { return file_->contents; }

std::optional<Following> AnswerStore::follow(const StoreHeader& run, const CarrierFor& carrier_for,
                                             bool needs_an_answer) {
  std::optional<Following> following;
  try {
    file_->database.transaction([&] {
      following = store_tables::follow(file_->database, run, carrier_for, needs_an_answer);
    });
  } catch (const cells::BadCell& fault) {
    throw InputError(fmt::format("the answer store {} is damaged ({}), and is left untouched",
                                 path(), fault.what()));
  }
  return following;
}

std::string AnswerStore::reserve_request(const std::string& key, const std::string& fresh_id) {
  std::string id;
  file_->write([&] {
    file_->database.run("INSERT OR IGNORE INTO requests VALUES (?, ?)", {key, fresh_id});
    file_->database.run("SELECT request_id FROM requests WHERE question = ?", {key},
                        [&](const sqlite::Row& row) { id = row.text(0); });
  });
  return id;
}

void AnswerStore::reserve_requests(const std::map<std::string, std::string>& fresh_ids) {
  file_->write([&] {
    for (const auto& [key, id] : fresh_ids) {
      file_->database.run("INSERT OR IGNORE INTO requests VALUES (?, ?)", {key, id});
    }
  });
}

void AnswerStore::append(const std::vector<Answer>& answers, const std::string& request_key) {
  append_together(answers, {request_key});
}

void AnswerStore::append_together(const std::vector<Answer>& answers,
                                  const std::vector<std::string>& request_keys) {
  file_->write([&] {
    for (const Answer& answer : answers) store_tables::insert(file_->database, answer, file_->view);
    for (const std::string& key : request_keys) {
      file_->database.run("DELETE FROM requests WHERE question = ?", {key});
    }
  });
}

void AnswerStore::retract(const std::vector<std::int64_t>& ids,
                          const std::optional<Answer>& replacement) {
  file_->write([&] {
    for (const std::int64_t id : ids) {
      file_->database.run("UPDATE answers SET retracted = 1 WHERE id = ?", {id});
    }
    if (replacement) store_tables::insert(file_->database, *replacement, file_->view);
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

void AnswerStore::set_named_files(const std::vector<NamedFile>& files) {
  std::vector<std::string> fields;
  for (const auto& [word, real_path, changed_ms, inode] : files) {
    fields.insert(fields.end(),
                  {word, real_path, std::to_string(changed_ms), std::to_string(inode)});
  }
  file_->write([&] { store_tables::set(file_->database, "named_files", fields); });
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
                                         const HornTheory& background,
                                         const Constraints& constraints) {
  std::vector<std::string> forbidden;  // Only over declared features.
  if (!constraints.forbidden.empty() && !file_->view.shows_attributes()) {
    forbidden.push_back(cells::write(constraints));
  }
  std::vector<std::string> rules;
  for (const Rule& rule : background) rules.push_back(cells::write(rule));
  file_->write([&] {
    store_tables::set_examples(file_->database, examples, file_->view);
    store_tables::set(file_->database, "background_constraints", forbidden);
    store_tables::set(file_->database, "background", rules);
  });
}

}  // namespace querist
