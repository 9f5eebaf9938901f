#include <gmock/gmock.h>

#include "exchange.h"
#include "support/results.h"

namespace dw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Pair;

class Forwarding : public testing::Test, protected Exchange {
 protected:
  /// The players in `levels` speak throughout, at those decibels, and all is counted afresh.
  void talk(Millis duration, size_t frame_bytes = 60) {
    for (Phone& phone : phones) phone.frames.clear(), phone.bytes_down = 0, phone.writes_down = 0;
    const Bytes opus(frame_bytes, 7);
    run(duration, [&] {
      if (!is_multiple(20)) return;
      for (const auto& [player, decibels] : levels) phones[player - 1].link.speak(decibels, opus);
    });
  }

  /// A listener at the origin, and speakers who stand a metre apart from there on.
  Phone& gather(uint32_t speakers) {
    Phone& listener = add(0);
    for (uint32_t i = 1; i <= speakers; ++i) levels[std::to_underlying(add(static_cast<float>(i)).id)] = -25;
    run(200);
    return listener;
  }

  std::map<uint32_t, float> levels;
};

TEST(VoicePackets, AFrameComesBackAsItWasSentAndAnyCutIsRefused) {
  const Bytes opus{1, 2, 3};
  Bytes bytes;
  begin_voice_batch(bytes, VoiceStamp{65'000});
  add_to_voice_batch(bytes, {PlayerId{999'999}, 40'000, {0.5F, {-1, 0, 0.25F}}, opus});
  const VoiceBatch batch = must(decode_voice_batch(bytes));
  ASSERT_EQ(batch.frames.size(), 1U);
  const auto& [speaker, sequence, hearing, heard] = batch.frames[0];
  EXPECT_EQ(std::tuple(batch.stamp, speaker, sequence, to_bytes(heard)),
            std::tuple(VoiceStamp{65'000}, PlayerId{999'999}, 40'000, opus));
  EXPECT_NEAR(hearing.gain, 0.5, 0.01);
  EXPECT_TRUE(Vec3(hearing.direction).IsClose(Vec3(-1, 0, 0.25F), 1e-4F));
  for (size_t size = 3; size < bytes.size(); ++size) EXPECT_FALSE(decode_voice_batch(ByteView(bytes).first(size)));
}

TEST_F(Forwarding, AListenerGetsEveryFrameOfTheSixLoudestInEarshot) {
  Phone& listener = gather(12);
  levels[std::to_underlying(add(30).id)] = 0;
  levels[2] = -60;
  levels[13] = -15;
  talk(1000);
  talk(2000);
  const auto all = testing::Eq(100);
  EXPECT_THAT(listener.frames,
              ElementsAre(Pair(3, all), Pair(4, all), Pair(5, all), Pair(6, all), Pair(7, all), Pair(13, all)));
  EXPECT_FALSE(phones[2].frames.contains(3));
}

TEST_F(Forwarding, OneWhoIsHeardGivesWayOnlyToAClearlyLouderVoice) {
  Phone& listener = gather(6);
  talk(500);
  levels[std::to_underlying(add(-6).id)] = -23;
  talk(1000);
  EXPECT_FALSE(listener.frames.contains(8));
  levels[8] = -16;
  talk(100);
  talk(1000);
  EXPECT_THAT(listener.frames, ElementsAre(Key(2), Key(3), Key(4), Key(5), Key(6), Key(8)));
}

TEST_F(Forwarding, AQuietStageIsHeardOverALoudCrowd) {
  Phone& listener = gather(8);
  for (auto& [player, decibels] : levels) decibels = 0;
  talk(500);
  levels[std::to_underlying(add(200).id)] = -40;
  acoustics.attendees.back().reach = VoiceReach::Stage;
  talk(500);
  talk(1000);
  EXPECT_EQ(listener.frames[10], 50);
}

TEST_F(Forwarding, ACrowdLosesNoFrameInFewerWritesAndStaysWithin25kB) {
  for (int i = 0; i < 500; ++i) add(static_cast<float>(i % 20));
  for (uint32_t player = 1; player <= 50; ++player) levels[player] = -25;
  talk(600, 69);
  talk(1200, 69);
  for (const Phone& phone : phones) {
    EXPECT_THAT(phone.frames, testing::AllOf(testing::SizeIs(6), testing::Each(Pair(testing::_, 60))));
    EXPECT_LE(phone.bytes_down, 1.2 * 25'000);
    EXPECT_EQ(phone.writes_down, 30);
  }
}

TEST_F(Forwarding, ACrowdIsWrittenToJustAfterItsLoudestVoiceHasCome) {
  // The rounds keep the time of one who is far away.
  levels[std::to_underlying(add(100).id)] = -25;
  talk(200);
  Phone& speaker = add(0);
  for (int i = 0; i < 200; ++i) add(1);
  std::vector<Millis> spoken_at;
  Millis longest = 0;
  for (Phone& phone : phones | std::views::drop(2)) {
    phone.on_frame = [&](size_t, const HeardFrame& frame) {
      if (frame.opus[0] > 10) longest = std::max(longest, now - spoken_at[frame.opus[0]]);
    };
  }
  run(1000, [&] {
    if (is_multiple(20)) phones[0].link.speak(-25, Bytes{0});
    if (static_cast<int>(now) % 20 != 3) return;
    speaker.link.speak(-25, Bytes{static_cast<uint8_t>(spoken_at.size())});
    spoken_at.push_back(now);
  });
  // A frame, less than a round, and the line. The other shifts would make it a round more.
  EXPECT_THAT(longest, testing::AllOf(testing::Gt(20), testing::Le(32)));
}

TEST_F(Forwarding, SpeakersWhoSendTooMuchCostAListenerNoMore) {
  Phone& listener = gather(6);
  talk(3000, kMaxOpusBytes);
  talk(4000, kMaxOpusBytes);
  EXPECT_THAT(listener.bytes_down, testing::AllOf(testing::Gt(4 * 24'000U), testing::Le(4 * 25'000U)));

  listener.frames.clear();
  run(2000, [&] { phones[1].link.speak(-20, Bytes{1}); });
  EXPECT_LE(listener.frames[2], 2 * 60);
}

TEST_F(Forwarding, WhatIsNoMessageClosesTheSocketWithItsCause) {
  Phone& phone = gather(0);
  const Bytes large(kMaxOpusBytes + 1);
  const std::pair<Bytes, const char*> faults[] = {
      {encode_voice_message(SpokenFrame{.opus = large}), "at most 160 bytes"},
      {{}, "not a message"},
      {{9, 9, 9}, "not a message"},
      {encode_voice_message(Digest{}), "only the first"}};
  for (const auto& [message, cause] : faults) {
    ASSERT_TRUE(phone.link.is_connected());
    phone.transmit(message);
    run(600);
    EXPECT_THAT(phone.close_reason, HasSubstr(cause));
  }
}

TEST_F(Forwarding, OnlyATicketThatHoldsHearsAnything) {
  Phone& listener = gather(1);
  Phone& stranger = add(0);
  stranger.link.set_ticket("test", sha256("a guess"));
  talk(1000);
  EXPECT_EQ(std::pair(stranger.bytes_down, stranger.close_reason),
            std::pair(0UZ, std::string("the ticket does not hold")));
  EXPECT_THAT(listener.frames, ElementsAre(Key(2)));

  acoustics.attendees[0].ticket = sha256("after a reconnection");
  talk(1000);
  EXPECT_EQ(listener.bytes_down, 0U);
  listener.link.set_ticket("test", acoustics.attendees[0].ticket);
  talk(1000);
  EXPECT_GT(listener.frames[2], 40);
}

TEST_F(Forwarding, NothingGoesOnFromAMicrophoneThatTheRoomHasAsOff) {
  Phone& listener = gather(1);
  acoustics.attendees[1].has_microphone = false;
  talk(1000);
  // For the last frame to arrive.
  run(2);
  acoustics.attendees[1].has_microphone = true;
  run(1000);
  EXPECT_THAT(listener.frames, IsEmpty());
}

TEST_F(Forwarding, ASilentSocketIsKeptAliveAndADeadOneReplaced) {
  Phone& phone = gather(0);
  talk(60'000);
  EXPECT_TRUE(phone.link.is_connected());
  EXPECT_LE(phone.writes_down, 12);
  phone.stall(20'000);
  run(16'000);
  EXPECT_FALSE(phone.link.is_connected());
  run(10'000);
  EXPECT_TRUE(phone.link.is_connected());
}

TEST_F(Forwarding, AListenerWhoHangsIsSentUnderASecondAndOthersLoseNothing) {
  Phone& listener = gather(6);
  talk(1000);
  listener.stall(10'000);
  talk(10'000);
  EXPECT_LT(listener.bytes_down, 21'000U);
  EXPECT_GT(forwarder.skipped(), 400U);
  EXPECT_EQ(phones[1].frames[3], 500);

  talk(7000);
  talk(1000);
  EXPECT_THAT(listener.frames, testing::AllOf(testing::SizeIs(6), testing::Each(Pair(testing::_, 50))));
}

TEST_F(Forwarding, ANarrowLineGetsFewerVoicesAndStaysCurrent) {
  Phone& listener = gather(6);
  listener.bytes_per_second = 9000;
  talk(6000);
  // Each speaker's sequence counts the frames since then.
  const Millis began = now - 6000;
  std::vector<Millis> ages;
  listener.on_frame = [&](size_t, const HeardFrame& frame) { ages.push_back(now - began - 20 * frame.sequence); };
  talk(30'000);
  EXPECT_LT(std::ranges::max(ages), 1200);
  EXPECT_GT(listener.frames[2], 1200);
  EXPECT_EQ(listener.close_reason, "");
}

}  // namespace
}  // namespace dw
