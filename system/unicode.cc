// The functions of text.h that need Unicode's tables, which ICU has.

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/stringoptions.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "querist/system/text.h"

namespace querist {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return U8_IS_SINGLE(c); });
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  UErrorCode status = U_ZERO_ERROR;
  // NFKC is for widths only: on all characters it would also make 2² and 22 alike.
  static const icu::UnicodeSet kWidthForms(0xff00, 0xffef);
  const icu::FilteredNormalizer2 widths(*icu::Normalizer2::getNFKCInstance(status), kWidthForms);
  icu::UnicodeString usual;
  widths.normalize(icu::UnicodeString::fromUTF8(text), usual, status);
  std::string out;
  return icu::Normalizer2::getNFCInstance(status)->normalize(usual, status).toUTF8String(out);
}

std::string lower_case(std::string_view text) {
  std::string folded;
  icu::StringByteSink<std::string> sink(&folded);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8Fold(U_FOLD_CASE_DEFAULT, composed(text), sink, nullptr, status);
  return folded;
}

std::size_t character_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto available =
      static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
  std::int32_t length = 0;
  UChar32 character = 0;
  const char* bytes = text.data();
  U8_NEXT(bytes, length, available, character);  // NOLINT(bugprone-inc-dec-in-conditions)
  return character < 0 ? 0 : static_cast<std::size_t>(length);
}

}  // namespace querist
