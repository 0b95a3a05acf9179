// --snapshots: the hypothesis as it grows, for learning curves.

#include <boost/json.hpp>

#include "querist/cli/learn/learn.h"
#include "querist/formats/json.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

class Snapshots final : public SessionListener {
 public:
  Snapshots(std::string path, Schema declared)
      : path_(std::move(path)), declared_(std::move(declared)) {}

  void on_asking(Session& session) override {
    const std::uint64_t asked = session.counts().asked();
    if (asked < next_) return;
    next_ = asked + 1 + (asked / 3);
    Result result = session.learner().result();
    result.schema = session.context().schema;
    result.declared = declared_;
    lines_ += json_line(snapshot_json(result, asked));
  }

  void on_finish(Session& /*session*/, Result& /*result*/) override { write_file(path_, lines_); }

 private:
  std::string path_;
  Schema declared_;
  std::string lines_;
  std::uint64_t next_ = 0;
};

class SnapshotsExtension final : public LearnExtension {
 public:
  void declare(Options& options, const LearnerChoice& /*learner*/) override {
    options.group("Output");
    options
        .add("--snapshots", "FILE",
             "Write the hypothesis as JSON Lines, each time the questions have grown by a third",
             [this](const std::string& path) {
               check_writable(path);
               path_ = path;
             })
        .path();
  }

  void apply(SessionSetup& setup, const LearnerChoice& /*learner*/) override {
    if (path_) setup.listeners.push_back(std::make_shared<Snapshots>(*path_, setup.declared));
  }

 private:
  std::optional<std::string> path_;
};

const Registration<LearnExtensionInfo> kSnapshotsExtension({.make = make<SnapshotsExtension>});

}  // namespace
}  // namespace querist::cli
