#include "querist/logic/outcome.h"

#include <fmt/core.h>

#include <array>

#include "querist/logic/feature.h"

namespace querist {
namespace {

constexpr std::array<std::string_view, 5> kOutcomeNames{"", "exit", "signal", "timeout",
                                                        "exception"};
constexpr std::string_view kAfterInput = " after input";

}  // namespace

std::string_view name_of(Outcome::Kind kind) {
  return kOutcomeNames.at(static_cast<std::size_t>(kind));
}

std::string to_text(const Outcome& outcome) {
  if (outcome.kind == Outcome::Kind::kNone) return "";
  return fmt::format("{} {}{}", name_of(outcome.kind), outcome.detail,
                     outcome.has_read_input ? kAfterInput : "");
}

Outcome Outcome::from_text(std::string_view text) {
  const bool has_read = text.ends_with(kAfterInput);
  if (has_read) text.remove_suffix(kAfterInput.size());
  const std::size_t space = text.find(' ');
  for (std::size_t i = 1; i < kOutcomeNames.size() && space != std::string_view::npos; ++i) {
    if (text.substr(0, space) != kOutcomeNames.at(i)) continue;
    return {static_cast<Kind>(i), std::string(text.substr(space + 1)), has_read};
  }
  return {};
}

std::optional<int> Outcome::exit_code() const {
  constexpr Value kLargestCode = 255;
  const std::optional<Value> code = kind == Kind::kExit ? whole_number_in(detail) : std::nullopt;
  if (!code || *code < 0 || *code > kLargestCode) return std::nullopt;
  return static_cast<int>(*code);
}

}  // namespace querist
