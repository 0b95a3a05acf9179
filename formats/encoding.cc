// Turns the bytes of a file, however it was saved, into UTF-8 with \n. ICU does the decoding.

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "querist/formats/file.h"
#include "querist/formats/text.h"
#include "querist/logic/error.h"

namespace querist {
namespace {

std::size_t line_at_end_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
}

/// UTF-16 or UTF-32, where ICU sees one of them at the start of `sample`.
std::optional<std::string> wide_encoding_at(std::string_view sample) {
  constexpr int kLeastConfidence = 25;  // ICU gives 10 to UTF-16 on no evidence at all.
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), &status);
  int count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, static_cast<std::size_t>(count))) {
    const std::string_view name = ucsdet_getName(match, &status);
    if ((name.starts_with("UTF-16") || name.starts_with("UTF-32")) &&
        ucsdet_getConfidence(match, &status) >= kLeastConfidence) {
      return std::string(name);
    }
  }
  return std::nullopt;
}

/// Without a byte-order mark, ICU knows UTF-16 only by Latin letters in the first 30 bytes, which a
/// header in another script may lack.
std::optional<std::string> wide_encoding_of(std::string_view sample) {
  constexpr std::size_t kStep = 28;
  constexpr std::size_t kSearched = 512;
  for (std::size_t at = 0; at < std::min(sample.size(), kSearched); at += kStep) {
    if (at > 0 && sample.substr(at, kStep).find('\0') == std::string_view::npos) continue;
    if (auto encoding = wide_encoding_at(sample.substr(at))) return encoding;
  }
  return std::nullopt;
}

/// UTF-8, or Windows-1252 where next to nothing is valid as UTF-8. A file with some of each goes
/// for UTF-8, and so is refused at its first other byte. ICU's detector is no help here: it passes
/// over a mixture, and its guesses among the older encodings need prose.
std::string narrow_encoding_of(std::string_view bytes, const std::string& source) {
  constexpr std::size_t kFaultsForAChanceCharacter = 20;  // As in "„Fuß“".
  std::size_t faults = 0;
  std::size_t characters = 0;
  std::size_t first_character = 0;
  for (std::size_t i = 0; i < bytes.size();) {
    const std::size_t length = character_length(bytes.substr(i));
    if (length == 0) ++faults;
    if (length > 1 && characters++ == 0) first_character = i;
    i += std::max<std::size_t>(length, 1);
  }
  if (faults <= characters * kFaultsForAChanceCharacter) return "UTF-8";
  if (characters > 0) {
    warn_at(source, line_at_end_of(bytes.substr(0, first_character)),
            "this line may be UTF-8, but is read as Windows-1252 like the rest of the file; if its "
            "letters come out wrong, save the whole file as UTF-8");
  }
  return "windows-1252";
}

std::string converted(std::string_view bytes, const std::string& encoding,
                      const std::string& source) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  std::string text;
  text.reserve(bytes.size() + (bytes.size() / 4));
  std::array<char, 1 << 14> buffer{};
  std::array<UChar, 1 << 10> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  const char* in = bytes.data();
  do {
    status = U_ZERO_ERROR;
    char* out = buffer.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &out, buffer.data() + buffer.size(), &in,
                   bytes.data() + bytes.size(), pivot.data(), &pivot_read, &pivot_written,
                   pivot.data() + pivot.size(), 0, 1, &status);
    text.append(buffer.data(), out);
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  if (U_FAILURE(status) != 0) {
    fail_at(source, line_at_end_of(text),
            "this line is not " + encoding +
                ", though other text in the file is; save the file as UTF-8");
  }
  return text;
}

void refuse_archives(std::string_view bytes, const std::string& source) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    fail_at(source, 0,
            "this is a workbook or an archive, not text; save the sheet as CSV, or as a workbook "
            "whose name ends in .xlsx");
  }
  if (bytes.starts_with("\x1f\x8b")) fail_at(source, 0, "this is compressed; unpack it first");
}

/// Also takes \r\r\n, which a file gets when it is converted for Windows twice.
void unify_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    const bool is_return = text[i] == '\r';
    if (is_return && (text.compare(i, 2, "\r\n") == 0 || text.compare(i, 3, "\r\r\n") == 0))
      continue;
    text[kept++] = is_return ? '\n' : text[i];
  }
  text.resize(kept);
}

}  // namespace

std::string decoded_text(std::string bytes, const std::string& source) {
  constexpr std::size_t kSampleBytes = 1 << 16;
  refuse_archives(bytes, source);
  // ASCII needs no decoding, and tells ICU nothing.
  const auto other =
      std::ranges::find_if(bytes, [](char c) { return static_cast<signed char>(c) <= 0; });
  if (other != bytes.end()) {
    const std::size_t start = static_cast<std::size_t>(other - bytes.begin()) / 4 * 4;
    const auto wide = wide_encoding_of(std::string_view(bytes).substr(start, kSampleBytes));
    if (!wide) unify_line_ends(bytes);  // So that a message has the right line.
    bytes = converted(bytes, wide ? *wide : narrow_encoding_of(bytes, source), source);
  }
  unify_line_ends(bytes);
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    fail_at(source, line_at_end_of(std::string_view(bytes).substr(0, zero)),
            "this is not text: it has a zero byte");
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // DOS's end of file.
  return bytes;
}

}  // namespace querist
