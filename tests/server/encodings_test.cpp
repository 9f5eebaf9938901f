// World files as editors and shells save them.

#include "program.h"

namespace dw {
namespace {

class Encodings : public ServerTest {
 protected:
  Exit check(std::string_view bytes) const { return darkwind({"check", folder.write("saved.json", bytes), "--json"}); }

  static std::string utf16(std::u16string text, std::endian order) {
    for (char16_t& unit : text) unit = order == std::endian::native ? unit : std::byteswap(unit);
    return {reinterpret_cast<const char*>(text.data()), 2 * text.size()};
  }

  const std::string kNarrow = R"({"format": 1, "id": "w", "release": "r", "entry": "p",
      "title": "Ünï 🏮", "places": [{"id": "p", "objects": []}]})";
  const std::u16string kWide =
      uR"({"format": 1, "id": "w", "release": "r", "entry": "p",
      "title": "Ünï 🏮", "places": [{"id": "p", "objects": []}]})";
};

TEST_F(Encodings, Utf8AMarkAndUtf16ReadAlike) {
  for (const std::string& saved : {kNarrow, "\xEF\xBB\xBF" + kNarrow, utf16(u"\uFEFF" + kWide, std::endian::little),
                                   utf16(u"\uFEFF" + kWide, std::endian::big)}) {
    EXPECT_EQ(json_at(check(saved).out, "/hash"), hash_of(kNarrow));
  }
}

TEST_F(Encodings, SoDoesARequestsBody) {
  serve_editor();
  const std::u16string body = u"\uFEFF{\"baseRevision\": 1, \"document\": " + kWide + u"}";
  EXPECT_EQ(json_at(author("PUT", "draft", utf16(body, std::endian::little)).text(), "/hash"), hash_of(kNarrow));
  const std::u16string half_a_pair = u"\uFEFF{\n\n\"" + std::u16string{0xD83C} + u"\"}";
  EXPECT_THAT(author("PUT", "draft", utf16(half_a_pair, std::endian::big)).text(),
              testing::HasSubstr("line 3: the text is not UTF-16BE"));
}

TEST_F(Encodings, Utf16ThatIsHalfAsLongAgainInUtf8IsReadWhole) {
  const std::u16string comment = u"\uFEFF// " + std::u16string(50'000, u'灯') + u'\n';
  EXPECT_EQ(json_at(check(utf16(comment + kWide, std::endian::little)).out, "/hash"), hash_of(kNarrow));
}

TEST_F(Encodings, WhatIsNotSuchTextIsNamedAndNeverGuessedAt) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "there is no text at all"},
      {"{\n\"title\": \"caf\xE9\"}", "saved.json: line 2: the text is not UTF-8"},
      {"\xEF\xBB\xBF{\n\n\"title\": \"caf\xE9\"}", "line 3: the text is not UTF-8"},
      {utf16(kWide, std::endian::little), "has no byte-order mark; save it as UTF-8"},
      {utf16(u"\uFEFF" + kWide, std::endian::little) + '}', "UTF-16 that is damaged"},
      {"glTF\x02", "this is a glTF model"},
      {"\x1F\x8B\x08", "compressed"},
      {"PK\x03\x04", "compressed"},
      {{"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16}, "this is a binary file"},
  };
  for (const auto& [bytes, message] : cases) EXPECT_THAT(check(bytes), ExitsWithError(message));
}

}  // namespace
}  // namespace dw
