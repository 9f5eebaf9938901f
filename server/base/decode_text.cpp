#include "base/decode_text.h"

#include <algorithm>

#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

namespace dw {

Result<std::string> decode_text(ByteView bytes) {
  const char* start = as_text(bytes).data();
  const auto size = static_cast<int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  int32_t mark = 0;
  const char* encoding = ucnv_detectUnicodeSignature(bytes.empty() ? "" : start, size, &mark, &status);
  const icu::LocalUConverterPointer converter(ucnv_open(encoding ? encoding : "UTF-8", &status));
  // ICU would otherwise put U+FFFD in a title, without a word.
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);

  std::u16string units(bytes.size(), 0);
  units.resize(ucnv_toUChars(converter.getAlias(), units.data(), size, start + mark, size - mark, &status));
  if (U_FAILURE(status)) {
    return fail(ErrorCode::Invalid, "line ", std::ranges::count(units, '\n') + 1, ": the text is not ",
                encoding ? encoding : "UTF-8", "; save the file as UTF-8");
  }
  std::string text;
  return icu::UnicodeString::readOnlyAlias(units).toUTF8String(text);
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
