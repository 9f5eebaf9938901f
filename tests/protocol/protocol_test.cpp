#include <limits>

#include "core/random.h"
#include "protocol/input_packet.h"
#include "protocol/snapshot.h"
#include "protocol/wire.h"
#include "support/results.h"

namespace dw {
namespace {

Traveler random_traveler(Random& random) {
  const auto vector = [&](float size) {
    return Float3{random.between(-size, size), random.between(-size, size), random.between(-size, size)};
  };
  return {.motor = {.position = vector(4000),
                    .velocity = vector(5),
                    .carry = random.one_in(2) ? vector(3) : Float3(0, 0, 0),
                    .support = BodyKey{random.one_in(2) ? 0 : static_cast<uint32_t>(random.next())},
                    .grounded = random.one_in(2)},
          .yaw = random.between(-kPi, kPi),
          .tick = random.next() >> 20};
}

BitWriter in_full(const Sample& sample) {
  BitWriter writer;
  write_sample(writer, sample);
  return writer;
}

TEST(Sample, StaysWithinACentimetreAndADegree) {
  Random random(1);
  for (int i = 0; i < 2000; ++i) {
    const Traveler traveler = random_traveler(random);
    const QuantizedPose pose = QuantizedPose::of(traveler);
    ASSERT_LT((Vec3(pose.metres()) - Vec3(traveler.motor.position)).Length(), 0.007);
    ASSERT_LT(std::abs(normalize_angle(pose.radians() - traveler.yaw)), JPH::DegreesToRadians(0.71F));
    ASSERT_NEAR(pose.metres_per_second(), gait_speed(traveler), 0.07);
  }
}

TEST(Sample, YawIsNormalizedAndSpeedStopsAtEight) {
  const QuantizedPose pose = QuantizedPose::of({.motor = {.velocity = {50, 0, 0}}, .yaw = 200 * kPi + 1});
  EXPECT_NEAR(pose.radians(), 1, 0.02);
  EXPECT_EQ(pose.metres_per_second(), 8);
}

TEST(Sample, ChangesRoundTripWithExact64BitSequences) {
  Random random(2);
  Sample from{.sequence = (uint64_t{1} << 53) + 1};
  for (int i = 0; i < 500; ++i) {
    Sample to{from.sequence + 1 + random.below(5), from.tick + 1 + random.below(5), from.pose};
    if (!random.one_in(3)) to.pose = QuantizedPose::of(random_traveler(random));
    if (i == 499) to.sequence = std::numeric_limits<uint64_t>::max();
    BitWriter writer = in_full(to);
    write_sample_change(writer, from, to);
    BitReader reader(writer.bytes());
    ASSERT_EQ(read_sample(reader), to);
    read_sample_change(reader, from);
    ASSERT_EQ(from, to);
    ASSERT_TRUE(reader.finished());
  }
}

TEST(Sample, OneWhoWalksOrRunsStraightCostsFiveBitsWhicheverWay) {
  Random random(5);
  for (int walk = 0; walk < 300; ++walk) {
    Traveler traveler{.yaw = random.between(-kPi, kPi)};
    const Vec3 velocity =
        yaw_rotation(traveler.yaw) * Vec3(0, 0, walk % 2 == 0 ? -Mobility().walk_speed : -Mobility().run_speed);
    traveler.motor.velocity = to_float3(velocity);
    Sample held{.pose = QuantizedPose::of(traveler)};
    size_t bits = 0;
    for (int step = 0; step < 20; ++step) {
      traveler.motor.position = to_float3(Vec3(traveler.motor.position) + velocity / 20);
      const Sample next{held.sequence + 3, held.tick + 3, QuantizedPose::of(traveler)};
      BitWriter writer;
      write_sample_change(writer, held, next);
      bits += writer.bit_count();
      BitReader reader(writer.bytes());
      read_sample_change(reader, held);
      ASSERT_EQ(held, next);
    }
    ASSERT_LT(bits, 20 * 7U) << "nearly every step is a steady one";
  }
}

TEST(Snapshot, UnchangedOmittedAndOutOfInterestDiffer) {
  Random random(3);
  const Traveler own = random_traveler(random);
  const Sample first{1, 10, QuantizedPose::of({.motor = {.position = {1, 2, 3}}})};
  const Sample unchanged{4, 13, first.pose};
  BitWriter scratch;
  const BitRun change = change_entry(first, unchanged, scratch).value();
  EXPECT_EQ(change.count, 2U);
  EXPECT_FALSE(change_entry(first, {9, 99, QuantizedPose::of(own)}, scratch));

  SnapshotWriter writer;
  SnapshotReader reader;
  writer.begin({.epoch = 7, .number = 1, .own = own});
  for (const Slot slot : std::initializer_list<Slot>{0, 1, 2000}) writer.add(slot, first);
  EXPECT_EQ(must(reader.read(writer.finish())).header.own, own);

  writer.begin({.epoch = 7, .number = 2, .baseline = 1, .own = own});
  writer.keep(change);
  writer.keep(omitted_entry());
  writer.drop();
  EXPECT_FALSE(must(reader.read(writer.finish())).gap);
  const std::vector<SlotSample> expected = {{0, unchanged}, {1, first}};
  EXPECT_EQ(reader.samples(), expected);

  writer.begin({.epoch = 7, .number = 4, .baseline = 3, .own = own});
  writer.keep(change);
  EXPECT_TRUE(must(reader.read(writer.finish())).gap);

  const std::function<void()> malformed[] = {
      [&] { writer.keep(omitted_entry()); },
      [&] { writer.keep(omitted_entry()), writer.keep(omitted_entry()), writer.keep(change); },
      [&] { writer.keep(omitted_entry()), writer.add(0, first), writer.keep(omitted_entry()); },
      [&] { writer.keep(omitted_entry()), writer.add(1, first), writer.keep(omitted_entry()); },
  };
  for (const auto& write_entries : malformed) {
    SnapshotReader misled = reader;
    writer.begin({.epoch = 7, .number = 3, .baseline = 2, .own = own});
    write_entries();
    EXPECT_THAT(misled.read(writer.finish()), FailsWith(ErrorCode::Invalid, "malformed"));
    EXPECT_THAT(misled.samples(), testing::IsEmpty());
    EXPECT_TRUE(must(misled.read(writer.finish())).gap);
  }
}

bool holds(const SnapshotReader& reader, const std::map<Slot, Sample>& samples) {
  const auto listed = [](const auto& entry) { return SlotSample{entry.first, entry.second}; };
  return std::ranges::equal(reader.samples(), samples | std::views::transform(listed));
}

TEST(Snapshot, AnyComingsAndGoingsLeaveItsSamplesInOrder) {
  Random random(6);
  SnapshotWriter writer;
  SnapshotReader reader;
  std::map<Slot, Sample> held;
  for (uint64_t number = 1; number < 200; ++number) {
    writer.begin({.number = number, .baseline = number - 1});
    for (Slot slot = 0; slot < 40; ++slot) {
      if (held.contains(slot) && !random.one_in(4)) {
        writer.keep(omitted_entry());
        continue;
      }
      if (held.erase(slot) > 0) writer.drop();
      if (random.one_in(3)) writer.add(slot, held[slot] = {.sequence = random.next()});
    }
    must(reader.read(writer.finish()));
    ASSERT_TRUE(holds(reader, held)) << number;
  }
}

TEST(Snapshot, RunsOfSteadyTravelersAreReadAsOneByOne) {
  Random random(7);
  SnapshotWriter writer;
  SnapshotReader reader;
  BitWriter scratch;
  std::vector<Traveler> crowd(60);
  std::map<Slot, Sample> held;
  int steady = 0;
  for (uint64_t number = 1; number < 200; ++number) {
    writer.begin({.number = number, .baseline = number - 1});
    for (Slot slot = 0; Traveler& each : crowd) {
      if (random.one_in(15)) {
        each.yaw = random.between(-kPi, kPi);
        each.motor.velocity = to_float3(yaw_rotation(each.yaw) * Vec3(0, 0, random.one_in(3) ? 0 : -3));
      }
      each.motor.position = to_float3(Vec3(each.motor.position) + Vec3(each.motor.velocity) / 20);
      const Sample now{3 * number, 3 * number, QuantizedPose::of(each)};
      if (!held.contains(slot)) {
        if (random.one_in(2)) writer.add(slot, held[slot] = now);
      } else if (const auto entry = change_entry(held[slot], now, scratch); entry && !random.one_in(40)) {
        writer.keep(*entry);
        held[slot] = now;
        steady += entry->count <= 6 ? 1 : 0;
      } else {
        writer.drop();
        held.erase(slot);
      }
      ++slot;
    }
    must(reader.read(writer.finish()));
    ASSERT_TRUE(holds(reader, held)) << number;
  }
  EXPECT_GT(steady, 8000);
}

TEST(PropSample, StaysWithin7MillimetresAndSixTenthsOfADegreeThroughAnyChanges) {
  Random random(7);
  PropSamples samples;
  PropPose sent;
  for (int step = 0; step < 2000; ++step) {
    const auto any = [&](float size) { return random.between(-size, size); };
    const float reach = random.one_in(2) ? 1 : kMaxActorCoordinate / 4;
    const Pose pose{Vec3(any(reach), any(reach), any(reach)), Quat(any(1), any(1), any(1), any(1)).Normalized()};
    const PropState state{.placement = Placement::of(pose, BodyKey{random.below(2)}), .asleep = random.one_in(2)};
    const PropPose before = std::exchange(sent, PropPose::of(state, sent));
    BitWriter writer;
    step == 0 ? write_prop_added(writer, 300, PropKey{9}, sent) : write_prop_moved(writer, 300, before, sent);
    write_props_end(writer);

    BitReader reader(writer.bytes());
    samples.begin_snapshot();
    ASSERT_TRUE(samples.read(reader, step) && reader.finished());
    ASSERT_EQ(samples.all()[300].pose, sent);
    const Pose told = sent.placement().pose();
    ASSERT_LT((told.position - pose.position).Length(), 0.007);
    ASSERT_LT(2 * (pose.rotation.Conjugated() * told.rotation).GetXYZ().Length(), JPH::DegreesToRadians(0.6F));
  }
}

TEST(PropSample, AMoveInALaneThatIsFreeIsRefused) {
  BitWriter writer;
  write_prop_added(writer, 1, PropKey{9}, {});
  write_prop_dropped(writer, 1);
  write_prop_moved(writer, 1, {}, {.asleep = true});
  write_props_end(writer);
  BitReader reader(writer.bytes());
  EXPECT_FALSE(PropSamples().read(reader, 0));
}

TEST(Messages, ARoomsAreSmallAndComeBackWhole) {
  const Rows rows{
      {{RowKey::from(of_object("crate")), Handling{"yard", PlayerId{700}, {{1, -2, 3}}, {0, -0.F, 1e-9F}}, 123'456},
       {RowKey::from(of_player(PlayerId{2})), Loadout{{"lamp", "", "clé"}}, kLastRowRevision - 1, true}}};
  const Bytes bytes = encode_message(rows);
  EXPECT_EQ(std::get<Rows>(must(decode_room_message(bytes))).rows, rows.rows);
  EXPECT_LT(bytes.size(), 80U);
  for (size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(decode_room_message(ByteView(bytes).first(size)));

  const Movement movement{.tracks = {{"gate", {{1, -2, -1}, {5, 3, 1}}, true}},
                          .courses = {{"cart", "yard", {{4}}, 8}}};
  EXPECT_EQ(std::get<Moved>(must(decode_room_message(encode_message(Moved{movement})))).movement, movement);
  EXPECT_FALSE(decode_room_message(encode_message(Event{.position = {NAN, 0, 0}})));
  EXPECT_FALSE(decode_room_message(encode_message(Event{.kind = Event::Kind{9}})));
}

TEST(Snapshot, HoldsAtMost256Travelers) {
  for (const size_t count : {kMaxInterest, kMaxInterest + 1}) {
    SnapshotWriter writer;
    writer.begin({.number = 1});
    for (size_t slot = 0; slot < count; ++slot) writer.add(static_cast<Slot>(slot), {});
    EXPECT_EQ(SnapshotReader().read(writer.finish()).has_value(), count == kMaxInterest);
  }
}

TEST(Inputs, RoundTripAndRefuseAnyOtherLength) {
  const InputPacket packet{
      9, 123'456, 3, {{{4095, 15, true, false, false}, {1, 2, false, true, false}, {.paused = true}}}};
  BitWriter writer;
  Bytes bytes = to_bytes(encode_inputs(packet, writer));
  EXPECT_EQ(must(decode_inputs(bytes)), packet);
  for (size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(decode_inputs(ByteView(bytes).first(size)));
  bytes.push_back(0);
  EXPECT_FALSE(decode_inputs(bytes));
}

TEST(Messages, AnInvalidTravelerInARosterIsRefused) {
  const auto decode = [](RosterEntry member) {
    return decode_room_message(encode_message(Roster{.joined = {std::move(member)}}));
  };
  EXPECT_TRUE(decode({0, PlayerId{1}, 1, std::string(24, 'a')}));
  EXPECT_FALSE(decode({0, PlayerId{1}, 1, std::string(25, 'a')}));
  EXPECT_FALSE(decode({0, PlayerId{1}, 1, "a\rb"}));
  EXPECT_FALSE(decode({0, PlayerId{1}, 1, ""}));
  EXPECT_FALSE(decode({0, PlayerId{0}, 1, "Ada"}));
  EXPECT_FALSE(decode({0, PlayerId{1}, 0, "Ada"}));
}

TEST(Bundles, GiveTheirMessagesInOrderAndAreRefusedWhenCutShort) {
  Bytes bundle;
  const std::vector<std::string> sent = {"one", std::string(300, 'x')};
  for (const std::string& message : sent) add_to_bundle(bundle, as_bytes(message));
  std::vector<std::string> received;
  const auto note = [&](ByteView message) { return received.emplace_back(as_text(message)), Result<>(); };
  EXPECT_TRUE(unbundle(bundle, note));
  EXPECT_EQ(received, sent);
  for (size_t size = 7; size < bundle.size(); ++size) EXPECT_FALSE(unbundle(ByteView(bundle).first(size), note));
}

TEST(Messages, EveryActionRoundTrips) {
  for (const Action& action : std::initializer_list<Action>{
           Take{"lamp"}, Equip{"lamp", false}, Equip{"lamp", true}, Use{"lever", "pull"}, EndConversation{},
           WorkDoor{"gate", false}, HandleProp{"crate", HandleProp::Move::Throw}, InviteToTrade{PlayerId{2}},
           AcceptTrade{5}, OfferInTrade{5, "coin", 3}, ConfirmTrade{5, 9, true}, ConfirmTrade{5, 9, false},
           CancelTrade{5}}) {
    EXPECT_EQ(std::get<Intent>(must(decode_client_message(encode_message(Intent{IntentId{1}, 2, 3, action})))).action,
              action);
  }
}

TEST(Messages, DamagedOnesAreRefusedOrReadButNeverTrusted) {
  SnapshotWriter snapshot;
  snapshot.begin({.number = 1});
  snapshot.add(3, {.sequence = 1});
  write_prop_added(snapshot.props(5, true), 2, PropKey{9}, {.position = {1, 2, 3}});
  const Bytes originals[] = {
      encode_message(Hello{.build = "b", .token = "t", .name = "Ada"}),
      encode_message(Intent{IntentId{1}, 2, 3, Equip{"lamp", true}}),
      encode_message(Intent{IntentId{1}, 2, 3, Use{"lever", "pull"}}),
      encode_message(Intent{IntentId{1}, 2, 3, HandleProp{"crate", HandleProp::Move::Throw}}),
      encode_message(Chat{"Hello"}),
      encode_message(ChatLine{PlayerId{1}, "Hello"}),
      encode_message(Moved{{.tracks = {{"gate", {{1, 2, 1}}}}, .props = {{"crate", "yard", {}}}}}),
      encode_message(Load{1, {.place = "yard"}}),
      encode_message(Welcome{}),
      encode_message(Rows{{{{.object = "lamp"}, ItemState{PlayerId{1}}, 1}}}),
      to_bytes(snapshot.finish()),
  };
  Random random(4);
  int refused = 0;
  constexpr int kRounds = 6000;
  for (int i = 0; i < kRounds; ++i) {
    Bytes bytes = originals[i % std::size(originals)];
    bytes[random.below(static_cast<uint32_t>(bytes.size()))] = static_cast<uint8_t>(random.next());
    if (random.one_in(4)) bytes.resize(random.below(static_cast<uint32_t>(bytes.size())));
    const bool read = decode_client_message(bytes) || decode_room_message(bytes) || decode_inputs(bytes) ||
                      (kind_of(bytes) == MessageKind::Snapshot && SnapshotReader().read(bytes));
    refused += read ? 0 : 1;
  }
  EXPECT_GT(refused, kRounds / 4);
  EXPECT_LT(refused, kRounds);
}

}  // namespace
}  // namespace dw
