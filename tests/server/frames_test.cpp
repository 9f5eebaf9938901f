#include "http/transport/frames.h"

#include "support/results.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::Pair;
using Messages = std::vector<std::pair<FrameKind, std::string>>;

/// Feeds the stream in pieces of `step` bytes.
Result<Messages> read_all(ByteView stream, bool masked, size_t step = 1, size_t limit = 100'000) {
  FrameReader reader(masked, limit);
  Messages messages;
  Bytes buffer;
  for (; !stream.empty(); stream = stream.subspan(std::min(step, stream.size()))) {
    buffer.append_range(stream.first(std::min(step, stream.size())));
    std::span<uint8_t> rest(buffer);
    while (const auto message = DW_TRY(reader.next(rest)))
      messages.emplace_back(message->kind, as_text(message->payload));
    buffer.erase(buffer.begin(), buffer.end() - std::ssize(rest));
  }
  return messages;
}

TEST(Frames, AreAsTheExamplesOfRfc6455) {
  EXPECT_EQ(accept_key("dGhlIHNhbXBsZSBub25jZQ=="), "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
  const Bytes masked = {0x81, 0x85, 0x37, 0xfa, 0x21, 0x3d, 0x7f, 0x9f, 0x4d, 0x51, 0x58};
  Bytes written;
  append_frame(written, FrameKind::Text, as_bytes("Hello"), 0x37fa213d);
  EXPECT_EQ(written, masked);
  EXPECT_THAT(must(read_all(masked, true)), ElementsAre(Pair(FrameKind::Text, "Hello")));

  written.clear();
  append_frame(written, FrameKind::Binary, Bytes(256), std::nullopt);
  EXPECT_THAT(std::span(written).first(4), ElementsAre(0x82, 0x7e, 1, 0));
  written.clear();
  append_frame(written, FrameKind::Binary, Bytes(65'536), std::nullopt);
  EXPECT_THAT(std::span(written).first(10), ElementsAre(0x82, 0x7f, 0, 0, 0, 0, 0, 1, 0, 0));
}

TEST(Frames, RoundTripAtEachBoundaryOfSizeHoweverTheyAreCut) {
  for (const std::optional<uint32_t> mask : {std::optional<uint32_t>(), {0x01020304U}}) {
    Bytes stream;
    Messages sent;
    for (const size_t size : {0, 1, 125, 126, 127, 65'535, 65'536}) {
      sent.emplace_back(FrameKind::Binary, std::string(size, static_cast<char>(size % 251)));
      append_frame(stream, FrameKind::Binary, as_bytes(sent.back().second), mask);
    }
    for (const size_t step : {1, 7, 1'000'000}) EXPECT_TRUE(must(read_all(stream, mask.has_value(), step)) == sent);
  }
}

TEST(Frames, AControlFrameMayComeBetweenFragments) {
  const Bytes stream = {0x01, 2, 'H', 'e', 0x89, 1, '?', 0x00, 1, 'l', 0x80, 2, 'l', 'o', 0x02, 1, 'a', 0x80, 0};
  EXPECT_THAT(must(read_all(stream, false)),
              ElementsAre(Pair(FrameKind::Ping, "?"), Pair(FrameKind::Text, "Hello"), Pair(FrameKind::Binary, "a")));
}

TEST(Frames, WhatTheStandardForbidsIsRefused) {
  const std::pair<const char*, Bytes> streams[] = {
      {"masked by a server", {0x82, 0x80, 0, 0, 0, 0}},
      {"a reserved bit", {0xc2, 0}},
      {"an unknown kind", {0x83, 0}},
      {"an unknown control", {0x8b, 0}},
      {"a continuation of nothing", {0x80, 0}},
      {"a message within a message", {0x02, 0, 0x82, 0}},
      {"a fragmented ping", {0x09, 0}},
      {"a long ping", {0x89, 126, 0, 126}},
  };
  for (const auto& [what, stream] : streams) {
    EXPECT_THAT(read_all(stream, false), FailsWith(ErrorCode::Invalid, "malformed")) << what;
  }
  EXPECT_THAT(read_all(Bytes{0x82, 0}, true), FailsWith(ErrorCode::Invalid, "malformed"));
}

TEST(Frames, ASizeOverTheLimitIsRefusedBeforeItsPayloadComes) {
  for (const Bytes& stream : {Bytes{0x82, 5}, Bytes{0x02, 3, 1, 2, 3, 0x80, 2},
                              Bytes{0x82, 127, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}}) {
    EXPECT_THAT(read_all(stream, false, 1, 4), FailsWith(ErrorCode::Limit, "at most 4 bytes"));
  }
}

TEST(Frames, AFarewellIsCutToFitBetweenCharacters) {
  std::string reason;
  for (int i = 0; i < 100; ++i) reason += "é";
  const Farewell farewell = decode_farewell(encode_farewell(CloseCode::Replaced, reason));
  EXPECT_EQ(farewell.code, CloseCode::Replaced);
  EXPECT_EQ(farewell.reason, reason.substr(0, 122));
}

}  // namespace
}  // namespace dw
