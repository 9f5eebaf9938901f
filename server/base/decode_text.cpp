#include "base/decode_text.h"

#include <algorithm>
#include <array>

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

namespace dw {

Result<std::string> decode_text(ByteView bytes) {
  const char* start = bytes.empty() ? "" : as_text(bytes).data();
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  int32_t mark = 0;
  const char* encoding = ucnv_detectUnicodeSignature(start, size, &mark, &status);
  const icu::LocalUConverterPointer from(ucnv_open(encoding ? encoding : "UTF-8", &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  // ICU would otherwise put U+FFFD in a title, without a word.
  ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);

  std::string text;
  // What has been read but not yet written.
  std::array<char16_t, 1024> pivot{};
  char16_t* pivot_begin = pivot.data();
  char16_t* pivot_end = pivot.data();
  // UTF-16 grows by half at most.
  text.resize_and_overwrite(bytes.size() + bytes.size() / 2 + 1, [&](char* first, size_t room) {
    char* out = first;
    const char* in = start + mark;
    ucnv_convertEx(to.getAlias(), from.getAlias(), &out, first + room, &in, start + size, pivot.data(), &pivot_begin,
                   &pivot_end, pivot.data() + pivot.size(), true, true, &status);
    return out - first;
  });
  if (U_SUCCESS(status)) return text;
  return fail(ErrorCode::Invalid, "line ",
              std::ranges::count(text, '\n') + std::count(pivot_begin, pivot_end, '\n') + 1, ": the text is not ",
              encoding ? encoding : "UTF-8", "; save the file as UTF-8");
}

Bytes encode_text_like(ByteView earlier, std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t mark = 0;
  const char* encoding = ucnv_detectUnicodeSignature(earlier.empty() ? "" : as_text(earlier).data(),
                                                     static_cast<int32_t>(earlier.size()), &mark, &status);
  std::string encoded(as_text(earlier.first(mark)));
  const auto size = static_cast<int32_t>(text.size());
  // No encoding that has a mark takes more than four bytes for one of UTF-8.
  encoded.resize(mark + 4 * text.size());
  encoded.resize(mark + ucnv_convert(encoding ? encoding : "UTF-8", "UTF-8", encoded.data() + mark, 4 * size,
                                     text.data(), size, &status));
  return to_bytes(as_bytes(encoded));
}

std::string fold_name(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  return icu::Normalizer2::getNFCInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(name).foldCase(), status)
      .toUTF8String(folded);
}

}  // namespace dw
