#include <limits>

#include "core/bit_stream.h"
#include "core/hash.h"
#include "core/math.h"
#include "core/random.h"
#include "support/results.h"

namespace dw {
namespace {

TEST(Hash, MatchesTheStandardsExampleAndRoundTripsThroughHex) {
  const std::string hex = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
  EXPECT_EQ(sha256("abc").hex(), hex);
  EXPECT_EQ(Digest::from_hex(hex), sha256("abc"));
  EXPECT_FALSE(Digest::from_hex(hex.substr(1)));
  EXPECT_FALSE(Digest::from_hex("g" + hex.substr(1)));
}

TEST(Text, QuotingKeepsAnyScriptAndDisarmsControlCharacters) {
  EXPECT_EQ(quote("灯籠"), "\"灯籠\"");
  EXPECT_EQ(quote("a\nb\xFF"), "\"a\uFFFDb\uFFFD\"");
  EXPECT_EQ(quote(std::string(200, 'x')), "\"" + std::string(120, 'x') + "…\"");
}

TEST(Text, MalformedUtf8IsRecognized) {
  EXPECT_TRUE(is_printable("Zoë 🏮"));
  EXPECT_FALSE(is_printable("tab\t"));
  for (const char* bad : {"\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    EXPECT_FALSE(is_utf8(bad)) << quote(bad);
  }
  EXPECT_EQ(count_code_points("Zoë 🏮"), 5U);
  EXPECT_EQ(truncate_utf8("aë", 2), "a");
}

TEST(Error, TryPassesValuesOnAndReturnsErrors) {
  const auto half = [](int number) -> Result<int> {
    if (number % 2 != 0) return fail(ErrorCode::Invalid, number, " is odd");
    return number / 2;
  };
  const auto quarter = [&](int number) -> Result<int> { return DW_TRY(half(DW_TRY(half(number)))); };
  EXPECT_EQ(quarter(8), 2);
  EXPECT_THAT(within("quarter", quarter(6)), FailsWith(ErrorCode::Invalid, "quarter: 3 is odd"));
}

TEST(Math, AnglesOfAnySizeNormalize) {
  EXPECT_NEAR(normalize_angle(2 * kPi + 1), 1, 1e-5);
  EXPECT_NEAR(normalize_angle(-4 * kPi - 1), -1, 1e-5);
  EXPECT_LE(std::abs(normalize_angle(1e30F)), kPi);
}

TEST(BitStream, ReadsBackAnyMixOfValuesAcrossAppends) {
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const int width = 1 + static_cast<int>(random.below(32));
    const int group = 1 + static_cast<int>(random.below(16));
    const auto fixed = static_cast<uint32_t>(random.next() >> (64 - width));
    const uint64_t large = round == 0 ? std::numeric_limits<uint64_t>::max() : random.next() >> random.below(64);
    const auto negative = static_cast<int64_t>(random.next());

    BitWriter writer;
    BitWriter tail;
    writer.bits(fixed, width);
    tail.varying(large, group);
    tail.signed_varying(negative, group);
    writer.append(tail);

    BitReader reader(writer.bytes());
    ASSERT_EQ(reader.bits(width), fixed);
    ASSERT_EQ(reader.varying(group), large);
    ASSERT_EQ(reader.signed_varying(group), negative);
    ASSERT_TRUE(reader.finished());
  }
}

TEST(BitStream, ReadingPastTheEndOrAnEndlessNumberIsNotOk) {
  const Bytes ones(40, 0xFF);
  BitReader endless(ones);
  endless.varying(7);
  EXPECT_FALSE(endless.ok());

  BitReader cut(ByteView(ones).first(2));
  EXPECT_EQ(cut.bits(17), 0U);
  EXPECT_FALSE(cut.ok());
}

}  // namespace
}  // namespace dw
