// The line that says why a program refused is often not its first. Compilers lead with warnings,
// Python with a traceback and argument parsers with their usage, and many tools end with a line
// that says only that something failed. So lines that runs which worked have printed too are
// dropped, and one that goes with refusals of several kinds gives way to one that tells them apart.
// A line's look decides the rest.

#include "querist/oracles/program/reason.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <clocale>
#include <cstdint>
#include <tuple>

#include "querist/logic/error.h"
#include "querist/system/escape.h"
#include "querist/system/text.h"

namespace querist::program {

enum class LineRank : std::uint8_t { kBlank, kContext, kAside, kPlain, kComplaint, kError };

namespace {

/// Among more lines than these, most are the program's work or its log, and only looks count.
constexpr std::size_t kFewLines = 4;
constexpr std::size_t kMostCandidates = 200;  // From each end of a stream.
constexpr std::size_t kMostShapesKept = 20'000;

/// While it lives, the C library reads this thread's text as UTF-8.
class Utf8Scope {
 public:
  Utf8Scope() {
    static locale_t const kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(kUtf8);
  }
  Utf8Scope(const Utf8Scope&) = delete;
  Utf8Scope& operator=(const Utf8Scope&) = delete;
  ~Utf8Scope() { uselocale(before_); }

 private:
  locale_t before_;
};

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
  if (kAside.occurs_in(line)) return LineRank::kAside;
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

/// Where `lines[at]` only announces an error, the indented paragraph below it.
std::string paragraph_below(const std::vector<std::string>& lines, std::size_t at) {
  static const LinePattern kHeading(R"(^[^ \t].*\b(error|fatal)\b.*:\s*$|^(error|fatal)\b.*:\s*$)",
                                    true);
  std::string paragraph;
  if (!trimmed(lines[at]).ends_with(':') || !kHeading.occurs_in(lines[at])) return paragraph;
  for (++at; at < lines.size(); ++at) {
    if (lines[at].find_first_of(" \t") != 0 || trimmed(lines[at]).empty()) break;
    paragraph.append(paragraph.empty() ? "" : " ").append(trimmed(lines[at]));
  }
  return paragraph;
}

bool is_word_character(unsigned char c) {
  return std::isalnum(c) != 0 ||
         std::string_view("-_+./").find(static_cast<char>(c)) != std::string_view::npos;
}

/// Whether it could be a sentence, and not just a number or a name that the program worked out.
bool has_several_words(std::string_view line) {
  std::size_t words = 0;
  for (std::string_view word; !(word = take_word(line)).empty();) {
    words +=
        std::ranges::any_of(word, [](unsigned char c) { return std::isalpha(c) != 0 || c > 0x7f; })
            ? 1
            : 0;
  }
  return words > 1;
}

}  // namespace

LinePattern::LinePattern(const std::string& pattern, bool ignores_case) {
  const Utf8Scope characters;
  const int flags = REG_EXTENDED | REG_NOSUB | (ignores_case ? REG_ICASE : 0);
  if (const int error = regcomp(&compiled_, pattern.c_str(), flags); error != 0) {
    std::array<char, 128> cause{};
    regerror(error, &compiled_, cause.data(), cause.size());
    throw InputError(fmt::format("\"{}\" is not a pattern as grep -E takes it: {}",
                                 printable(pattern), cause.data()));
  }
}

bool LinePattern::occurs_in(const std::string& line) const {
  const Utf8Scope characters;
  return regexec(&compiled_, line.c_str(), 0, nullptr, 0) == 0;
}

std::optional<std::string> LinePattern::line_in(const Output& output) const {
  for (const KeptStream* stream : {&output.errors(), &output.results()}) {
    for (const std::string& line : stream->lines()) {
      if (occurs_in(line)) return as_note(line);
    }
  }
  return std::nullopt;
}

std::string key_word_of(std::string_view option) {
  std::string_view word(option.begin(), std::ranges::find_if_not(option, is_word_character));
  while (word.ends_with('.')) word.remove_suffix(1);
  const std::size_t dashes = std::min(word.find_first_not_of('-'), word.size());
  // A lone letter is a word of the language too.
  return std::string(word.size() - dashes > 1 ? word.substr(dashes) : word);
}

std::vector<std::string> key_words_in(std::string_view message) {
  std::vector<std::string> words;
  for (const auto* at = message.begin();
       (at = std::find_if(at, message.end(), is_word_character)) != message.end();) {
    const auto* end = std::find_if_not(at, message.end(), is_word_character);
    words.push_back(key_word_of({at, end}));
    at = end;
  }
  return words;
}

std::string shape_of(std::string_view line, const std::set<std::string>& left_out) {
  std::string shape;
  std::ranges::copy_if(line, std::back_inserter(shape), [](unsigned char c) { return c > 0x7f; });
  for (const std::string& word : key_words_in(line)) {
    const bool is_number =
        !word.empty() && std::isdigit(static_cast<unsigned char>(word.front())) != 0;
    if (is_number || word.find('/') != std::string::npos || left_out.contains(word)) continue;
    shape.append(word).push_back(' ');
  }
  return shape;
}

struct Reasons::Candidate {
  std::string text;
  std::string shape;
  LineRank rank = LineRank::kBlank;
  bool is_error_output = false;
  bool names_an_option = false;
};

Reasons::Reasons(const Schema& features) {
  for (const Feature& feature : features) options_.insert(key_word_of(feature.name));
  std::erase_if(options_, [](const std::string& word) { return word.size() < 2; });
}

void Reasons::note_success(const Output& output) {
  const std::scoped_lock lock(mutex_);
  for (const KeptStream* stream : {&output.errors(), &output.results()}) {
    const std::vector<std::string> lines = stream->lines();
    for (std::size_t i = 0; i < lines.size() && harmless_.size() < kMostShapesKept; ++i) {
      if (i < kMostCandidates || lines.size() - i <= kMostCandidates)
        harmless_.insert(shape_of(lines[i], options_));
    }
  }
}

std::vector<Reasons::Candidate> Reasons::candidates_in(const KeptStream& stream,
                                                       bool is_error_output) const {
  std::vector<Candidate> found;
  const std::vector<std::string> lines = stream.lines();
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Candidate line{.text = paragraph_below(lines, i),
                   .rank = LineRank::kError,
                   .is_error_output = is_error_output};
    if (line.text.empty()) {
      line.rank = rank_of(lines[i]);
      line.text =
          lines[i] + (i + 1 < lines.size() && continues_sentence(lines[i + 1]) ? lines[i + 1] : "");
    }
    if (line.rank == LineRank::kBlank ||
        (found.size() >= kMostCandidates && line.rank < LineRank::kError) ||
        (!is_error_output && (line.rank < LineRank::kPlain || !has_several_words(line.text))) ||
        harmless_.contains(shape_of(line.text, options_))) {
      continue;
    }
    line.shape = shape_of(line.text);
    line.names_an_option = std::ranges::any_of(key_words_in(line.text),
                                               [&](auto& word) { return options_.contains(word); });
    found.push_back(std::move(line));
    if (found.size() == 2 * kMostCandidates) break;
  }
  if (!is_error_output && found.size() > kFewLines) {
    std::erase_if(found, [](const Candidate& line) { return line.rank < LineRank::kError; });
  }
  return found;
}

std::vector<std::string> Reasons::likeliest_in(const Output& output) {
  const std::scoped_lock lock(mutex_);
  std::vector<Candidate> lines = candidates_in(output.errors(), true);
  std::ranges::move(candidates_in(output.results(), false), std::back_inserter(lines));
  std::set<std::string> shapes;
  for (const Candidate& line : lines) {
    if (line.rank >= LineRank::kPlain) shapes.insert(line.shape);
  }
  const bool are_few = shapes.size() <= kFewLines;
  if (are_few && refusals_.size() < kMostShapesKept && refusals_.insert(shapes).second) {
    for (const std::string& shape : shapes) ++refusals_with_[shape];
  }
  const auto merit = [&](const Candidate& line) {
    const bool is_sentence = line.rank >= LineRank::kPlain;
    const bool names_it = line.names_an_option && is_sentence && are_few &&
                          (line.is_error_output || line.rank >= LineRank::kComplaint);
    // A line that has been the whole message is a reason, however often it comes with others.
    const bool is_common = are_few && is_sentence && !names_it && refusals_with_[line.shape] > 1 &&
                           !refusals_.contains({line.shape});
    const bool complains = line.rank >= LineRank::kComplaint || names_it;
    return std::tuple(is_sentence, !is_common, complains, names_it, line.rank,
                      line.is_error_output);
  };
  std::ranges::stable_sort(lines, std::greater(), merit);
  std::vector<std::string> notes;
  for (const Candidate& line : lines) {
    if (notes.empty() || (line.rank >= LineRank::kPlain && line.is_error_output) ||
        line.rank >= LineRank::kComplaint) {
      notes.push_back(as_note(line.text));
    }
  }
  return notes;
}

}  // namespace querist::program
