#pragma once

#include <string>
#include <vector>

#include "querist/learner/session/session.h"

namespace querist::cli {

/// Prints each question with its answer on stderr, and under it what changed in the hypothesis.
class Trace final : public SessionListener {
 public:
  /// For SessionSetup::explain.
  static void explain(const std::string& sentence);

  void on_start(Session& session) override;
  void on_asking(Session& session) override { print_changes(session); }
  void on_answer(Session& session, const Answer& answer, bool is_fresh) override;
  void on_finish(Session& session, Result& /*result*/) override { print_changes(session); }

 private:
  void print_changes(const Session& session);

  std::vector<std::string> outline_;
  bool has_started_ = false;
};

}  // namespace querist::cli
