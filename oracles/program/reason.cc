// The line that says why a program refused is often not its first. Compilers lead with warnings and
// "In function 'main':", Python with a traceback, argument parsers with their usage, and build
// tools end with a line that says only that something failed. So each line is ranked by its look.

#include "querist/oracles/program/reason.h"

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <vector>

#include "querist/formats/escape.h"
#include "querist/logic/error.h"

namespace querist::program {
namespace {

enum class LineRank : std::uint8_t { kBlank, kContext, kPlain, kComplaint, kError };

LineRank rank_of(const std::string& line) {
  static const LinePattern kAside(R"((^|: |\[)(\w*warn(ing)?|note|notice|info|debug|hint)[]:])",
                                  true);
  static const LinePattern kSummary(
      R"(^g?make(\[[0-9]+\])?: \*\*\* \[|returned [0-9]+ exit status|command failed with exit code)",
      true);
  static const LinePattern kError(
      R"((^|: |\[|\] |^\s+)(fatal|error|panic|sorry)\b[^-./]|^[A-Za-z0-9_.]*(error|exception)(:|$))"
      R"(|\b(error|fatal):)",
      true);
  static const LinePattern kContext(
      "^(\t|  )|"
      R"(:\s*$|^usage\b|^try .*help|^in file included)",
      true);
  static const LinePattern kComplaint(
      R"(\berror\s|\b(cannot|can't|not|invalid|illegal|incompatible|conflict\w*|exclusive|must|)"
      R"(requires?|unknown|unrecogni[sz]ed|unsupported|undefined|missing|failed)\b)",
      true);
  if (line.find_first_not_of(" \t\r") == std::string::npos) return LineRank::kBlank;
  if (kAside.occurs_in(line)) return LineRank::kContext;
  if (kSummary.occurs_in(line)) return LineRank::kPlain;
  if (kError.occurs_in(line)) return LineRank::kError;
  if (kContext.occurs_in(line)) return LineRank::kContext;
  return kComplaint.occurs_in(line) ? LineRank::kComplaint : LineRank::kPlain;
}

/// GNU's tools break a long message so. Java's stack traces look much the same.
bool continues_sentence(const std::string& line) {
  static const LinePattern kWords("^\t[a-z]+ [a-z]+ ");
  return kWords.occurs_in(line);
}

struct RankedLine {
  LineRank rank = LineRank::kBlank;
  std::string text;
};

RankedLine best_line(const KeptStream& stream) {
  RankedLine best;
  const std::vector<std::string> lines = stream.lines();
  for (std::size_t i = 0; i < lines.size() && best.rank < LineRank::kError; ++i) {
    const LineRank rank = rank_of(lines[i]);
    if (rank <= best.rank) continue;
    best = {rank, lines[i]};
    if (i + 1 < lines.size() && continues_sentence(lines[i + 1])) best.text += lines[i + 1];
  }
  return best;
}

}  // namespace

LinePattern::LinePattern(const std::string& pattern, bool ignores_case) {
  const int flags = REG_EXTENDED | REG_NOSUB | (ignores_case ? REG_ICASE : 0);
  if (const int error = regcomp(&compiled_, pattern.c_str(), flags); error != 0) {
    std::array<char, 128> cause{};
    regerror(error, &compiled_, cause.data(), cause.size());
    throw InputError(fmt::format("\"{}\" is not a pattern as grep -E takes it: {}",
                                 printable(pattern), cause.data()));
  }
}

bool LinePattern::occurs_in(const std::string& line) const {
  return regexec(&compiled_, line.c_str(), 0, nullptr, 0) == 0;
}

std::string reason_in(const Output& output, const std::optional<LinePattern>& pattern) {
  if (pattern) {
    for (const KeptStream* stream : {&output.errors(), &output.results()}) {
      for (const std::string& line : stream->lines()) {
        if (pattern->occurs_in(line)) return as_note(line);
      }
    }
  }
  const RankedLine best = best_line(output.errors());
  if (best.rank >= LineRank::kComplaint) return as_note(best.text);
  // Standard output is mostly the program's work, so only an outright error counts there.
  const RankedLine printed = best_line(output.results());
  return as_note(printed.rank == LineRank::kError ? printed.text : best.text);
}

}  // namespace querist::program
