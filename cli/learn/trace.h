#pragma once

#include <string>
#include <utility>
#include <vector>

#include "querist/learner/session/session.h"
#include "querist/logic/declared_view.h"

namespace querist::cli {

/// Prints each question with its answer on stderr, and under it what changed in the hypothesis.
class Trace final : public SessionListener {
 public:
  Trace(Schema schema, const Schema& declared)
      : schema_(std::move(schema)), view_(schema_, declared) {}

  /// For SessionSetup::explain. It waits until the changes that came before it are printed.
  void explain(const std::string& sentence) { explanations_.push_back(sentence); }

  void on_start(Session& session) override;
  void on_asking(Session& session) override { print_changes(session); }
  void on_answer(Session& session, const Answer& answer, bool is_fresh) override;
  void on_finish(Session& session, Result& /*result*/) override { print_changes(session); }

 private:
  void print_changes(const Session& session);
  void print_explanations();

  Schema schema_;
  DeclaredView view_;
  std::vector<std::string> outline_;
  std::vector<std::string> explanations_;
  bool has_started_ = false;
  bool has_answer_ = false;
};

}  // namespace querist::cli
