#pragma once

#include <optional>
#include <string>
#include <vector>

#include "querist/learner/session/answer_store.h"
#include "querist/oracles/program/program_oracle.h"

// What an answer means under other features, or under another form of a program's command.
namespace querist::cli {

/// How the source of an answer starts whose run had its flags in another order.
inline constexpr std::string_view kInAnotherOrder = "in another order: ";

/// A Carrier that goes by the names of features and values.
class CasesByName {
 public:
  /// With `is_machine`, a Boolean feature that one side lacks is false there. One that is
  /// `on_the_line` of a command may stay unknown, for the caller to settle.
  CasesByName(Schema from, Schema to, bool is_machine, std::vector<std::string> on_the_line = {});

  /// Nothing where the example says nothing about the new features.
  [[nodiscard]] std::optional<std::vector<Value>> values_of(const Example& example) const;
  bool operator()(Answer& answer) const;

 private:
  [[nodiscard]] bool is_on_the_line(const Feature& feature) const;

  Schema from_;
  Schema to_;
  bool is_machine_;
  std::vector<std::string> on_the_line_;
  std::vector<std::optional<std::size_t>> places_;
};

/// Carries each run whose command line stays the same, and reads its exit code anew. Under
/// one command, its words may come in another order unless `order_matters`.
Carrier runs_by_command_line(const ProgramOptions& before, const ProgramOptions& now,
                             bool order_matters);

}  // namespace querist::cli
