#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "querist/logic/answer.h"
#include "querist/logic/error.h"
#include "querist/logic/setting_names.h"

namespace querist {

struct Oracle;

/// What tells one oracle from another in a store: its id, or failing that its concept's name.
/// It is the same whether the oracle offers its features scaled or not.
std::string identity_of(const Oracle& oracle);
/// What it was in format version 1, where scaling could change it.
std::string former_identity_of(const Oracle& oracle);

/// What a store's answers are about, and how the last run on it was started.
struct StoreHeader {
  Schema schema;
  std::string concept_name;
  std::vector<std::string> oracles;  ///< The identities of the oracles that gave the answers.
  std::string directory;             ///< Where the last run was started.
  std::vector<std::string> command;  ///< Its arguments, from "learn" on.
  /// Where `schema` lists the attributes of a Scaling: the features as they were declared.
  Schema declared;
  /// Empty, or for each of `oracles` the identity under which format version 1 stored it.
  std::vector<std::string> former_oracles;
  std::string option{
      setting_names().store};        ///< For messages: what names this store. It is not stored.
  bool is_of_first_release = false;  ///< The command was stored by Querist 0.1.
};

/// Adds to `oracles` and `former_oracles`.
void add_oracle(StoreHeader& header, const Oracle& oracle);

/// A file that a program's command names.
struct NamedFile {
  std::string word;             ///< As the command has it: "gcc".
  std::string path;             ///< Where that led, through the PATH and symbolic links.
  std::int64_t changed_ms = 0;  ///< When it was last written, moved or replaced; since 1970.
  std::int64_t inode = 0;
};

struct StoreContents {
  StoreHeader header;
  std::vector<Answer> answers;  ///< In order, the retracted ones too.
  /// The answers up to this id came from another line of questions. A learner gets them at its
  /// start, and the rest as it asks for them.
  std::int64_t given_until = 0;
  /// Kinds of question that an oracle turned out not to answer, each as "KIND IDENTITY".
  std::vector<std::string> absent_services;
  std::vector<Example> examples;  ///< Known at the last run's start, and never asked.
  HornTheory background;          ///< Likewise.
  /// The last run's result as JSON, for reports. Empty if the answers have changed since.
  std::string result;
  Constraints background_constraints;  ///< Likewise.
  std::vector<std::string> dialogue;   ///< What a person did other than answer, a line each.
  std::vector<NamedFile> named_files;  ///< As they were for the last run that asked anything.
  std::string warning;                 ///< For the user, where the file may lack its last answers.
};

/// Reads a store without changing it, even while a run is using it. Throws InputError if `path`
/// is not a store, is damaged, or is of a newer version.
///
/// Where a learner of rules has scaled the features, everything comes as that learner sees it: the
/// header's schema has the attributes, and `declared` the features.
StoreContents read_answer_store(const std::string& path);
/// The same, but always over the declared features. A rule about attributes then comes as
/// `Answer::constraints`, and an answer about attributes that stand for no values as retracted.
StoreContents read_declared_answers(const std::string& path);
/// Whichever of the two has this schema, such as a result's; failing that, the declared one.
StoreContents read_answer_store(const std::string& path, const Schema& schema);

/// Whether the file at `path` starts as an SQLite database does.
bool looks_like_answer_store(const std::string& path);

/// Every live answer of a store that labels an instance, after its starting examples. Where an
/// instance was asked about more than once, it has the label that most answers gave.
std::vector<Example> labelled_examples(const StoreContents& contents);

/// A store is about other features, or from another oracle.
class ForeignStore : public InputError {
 public:
  using InputError::InputError;
};

/// Puts an answer's example or combination in terms of a run's declared features. Returns whether
/// the answer still means something.
using Carrier = std::function<bool(Answer&)>;
/// The carrier for answers that were stored under this header, whose schema is the declared one.
using CarrierFor = std::function<Carrier(const StoreHeader&)>;

struct Following {
  std::size_t kept = 0;
  std::size_t shelved = 0;
};

/// The log of answers in an SQLite file; docs/contributing/answer-store.md has the format. A write
/// is on disk when it returns, and one that fails throws Error and leaves all earlier ones intact.
/// One process at a time may hold a store. Not thread-safe.
class AnswerStore {
 public:
  /// Opens the store at `path`, or creates it. Throws InputError, and leaves the file untouched,
  /// where read_answer_store() would, and where the store is in use or belongs to other features
  /// or other oracles. Answers are read and written over the header's schema, whichever learner
  /// wrote the store. Both constructors bring a store of an older format up to date.
  AnswerStore(const std::string& path, const StoreHeader& header);
  /// Opens an existing store, whatever it is about.
  explicit AnswerStore(const std::string& path);
  AnswerStore(const AnswerStore&) = delete;
  AnswerStore& operator=(const AnswerStore&) = delete;
  ~AnswerStore();

  [[nodiscard]] const std::string& path() const;
  /// As they were when the store was opened.
  [[nodiscard]] const StoreContents& contents() const;

  /// Makes the store one for `run`, after which it must be opened anew. Answers that do not carry
  /// over stay in the file, and are offered again at the next such change. Where `needs_an_answer`
  /// and none carries over, it changes nothing and returns nothing.
  std::optional<Following> follow(const StoreHeader& run, const CarrierFor& carrier_for,
                                  bool needs_an_answer);

  /// The request id for the question with this key: the one that it went out with before, if that
  /// was never answered, and otherwise `fresh_id`, which is then stored.
  std::string reserve_request(const std::string& key, const std::string& fresh_id);
  /// Stores fresh ids, by key, in one write, so that reserve_request() then needs none.
  void reserve_requests(const std::map<std::string, std::string>& fresh_ids);
  /// Adds the answers to one request, all or none, and forgets its id.
  void append(const std::vector<Answer>& answers, const std::string& request_key);
  /// Likewise for several requests, in one write.
  void append_together(const std::vector<Answer>& answers,
                       const std::vector<std::string>& request_keys);
  /// Marks answers as retracted and adds their replacement if there is one, all or none.
  void retract(const std::vector<std::int64_t>& ids, const std::optional<Answer>& replacement);
  /// Lets a retracted answer stand again.
  void restore(std::int64_t id);
  void set_dialogue(const std::vector<std::string>& lines);
  /// Takes the directory and the command of `header`.
  void set_command(const StoreHeader& header);
  void set_given_until(std::int64_t id);
  void set_result(const std::string& json);
  void set_named_files(const std::vector<NamedFile>& files);
  void add_absent_service(const std::string& service);
  void set_starting_knowledge(const std::vector<Example>& examples, const HornTheory& background,
                              const Constraints& constraints);

 private:
  class File;
  std::unique_ptr<File> file_;
};

}  // namespace querist
