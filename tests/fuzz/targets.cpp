#include "targets.h"

#include "animation/clips/clip_sampler.h"
#include "authoring/assets/pieces.h"
#include "core/check.h"
#include "http/transport/frames.h"
#include "import/asset_format.h"
#include "import/models/import.h"
#include "protocol/messages.h"
#include "protocol/snapshot.h"
#include "protocol/wire.h"
#include "reflect/codec.h"
#include "room/room.h"
#include "simulation/saves/solo_save.h"
#include "specimens.h"
#include "voice/packets.h"

namespace dw {
namespace {

void visit(const std::shared_ptr<const Content>& content, SavedState saved, const Journey& journey) {
  Simulation simulation(content, std::move(saved));
  simulation.enter(PlayerId{1}, journey);
  play_on(simulation);
}

void fuzz_world(ByteView input) {
  const Result<CompiledWorld> world = zoo_shelf().compile(as_text(input));
  if (!world) return;
  DW_CHECK(read_document(world->document.text).value().hash == world->document.hash);
  visit(world->content, {}, {});
}

/// A room with one traveler in it, whose commits succeed at once.
class Listening final : private RoomHost {
 public:
  Listening() {
    const PlayerRecord ada{PlayerId{1}, sha256("token"), zoo()->document_hash, encode_journey({.name = "Ada"})};
    room_ = Room::open({}, zoo(), {1, {1, ada.document, {}}, {}, ada.id}, *this, now_).value();
    room_->connect(kConnection, {}, now_);
    hear(encode_message(Hello{.token = "token"}));
    room_->finish_recall(std::vector{Recalled{ada.identity, ada}}, now_);
    hear(encode_message(Loaded{1, zoo()->hash}));
    DW_CHECK(room_->health().travelers == 1);
  }

  void hear(ByteView message) {
    room_->receive(kConnection, message, now_);
    room_->advance(now_ += kTickMs);
    if (std::exchange(is_committing_, false)) room_->finish_commit({}, now_);
  }

 private:
  static constexpr ConnectionId kConnection{1};

  void send(ConnectionId, ByteView) override {}
  void close(ConnectionId, CloseCode, std::string_view) override {}
  void commit(Commit) override { is_committing_ = true; }
  void recall(std::vector<Digest>) override {}
  void session_opened(SessionRequestId, Result<PlayerId>) override {}
  void load_revision(const Digest&) override {}
  void operation_changed(const Operation&) override {}

  std::unique_ptr<Room> room_;
  Millis now_ = 0;
  bool is_committing_ = false;
};

void fuzz_packets(ByteView input) {
  Bytes stream = to_bytes(input);
  FrameReader frames(true, kMaxClientMessageBytes);
  for (std::span<uint8_t> rest = stream; const auto frame = frames.next(rest).value_or(std::nullopt);) {
    if (frame->kind == FrameKind::Close) std::ignore = decode_farewell(frame->payload);
  }
  Listening room;
  for (const ByteView message : split_pieces(input)) room.hear(to_bytes(message));
}

void fuzz_snapshots(ByteView input) {
  SnapshotReader snapshots;
  for (const ByteView message : split_pieces(input)) {
    std::ignore = unbundle(to_bytes(message), [&](ByteView part) {
      if (kind_of(part) == MessageKind::Snapshot) return snapshots.read(part).transform([](const auto&) {});
      return decode_room_message(part).transform([](const auto&) {});
    });
  }
}

void fuzz_voice(ByteView input) {
  if (const Result<VoiceMessage> message = decode_voice_message(input)) std::ignore = encode_voice_message(*message);
  for (const HeardFrame& frame : decode_voice_batch(input).value_or(VoiceBatch()).frames)
    std::ignore = sha256(frame.opus);
}

std::vector<Bytes> voice_seeds() {
  const Bytes opus(60, 1);
  Bytes batch;
  begin_voice_batch(batch, {});
  for (const PlayerId speaker : {PlayerId{1}, PlayerId{2}}) add_to_voice_batch(batch, {speaker, 1, {.gain = 1}, opus});
  return {batch, encode_voice_message(Digest{}), encode_voice_message(SpokenFrame{1, -20, opus}),
          encode_voice_message(VoiceStamp{1})};
}

void fuzz_saves(ByteView input) {
  // What is not a header with its records is taken for a header alone, as format 1 was.
  const StoredState stored = decode<StoredState>(input).value_or(StoredState{to_bytes(input)});
  if (Result<SavedState> saved = decode_state(stored)) visit(zoo(), *std::move(saved), {});
  if (const Result<Journey> journey = decode_journey(input)) visit(zoo(), {}, *journey);
  Result<Simulation> solo =
      decode_solo_save(input).and_then([](const SoloSave& save) { return resume_solo(save, zoo(), zoo()); });
  if (solo) play_on(*solo);
}

void fuzz_checkpoints(ByteView input) {
  if (Result<Simulation> simulation = restore_checkpoint(input, Simulation(zoo(), {.tick = 1000})))
    play_on(*simulation);
}

void fuzz_gltf(ByteView input) {
  const Result<Bytes> packed = pack_model(input, [](std::string_view) { return Bytes(64); });
  if (!packed) return;
  std::ignore = check_drawable(*packed);
  const Result<Model> model = import_model(*packed);
  if (!model) return;
  // Every player must be able to read what was imported.
  DW_CHECK(decode_model(encode_model(*model)));
  for (const Clip& clip : model->clips) std::ignore = clip_pose(*model, clip, clip.duration / 3);
}

void fuzz_media(ByteView input) {
  AssetCache cache;
  for (const AssetKind kind : {AssetKind::Image, AssetKind::Sound, AssetKind::Heightmap}) {
    if (const Result<Import> made = format_of(kind).import(input, Age::New))
      DW_CHECK(type_of(kind).load(made->cooked, cache));
  }
}

constexpr auto kTargets = std::to_array<FuzzTarget>({
    {"world", fuzz_world, world_specimens},
    {"packets", fuzz_packets, [] { return recording().said; }},
    {"voice", fuzz_voice, voice_seeds},
    {"snapshots", fuzz_snapshots, [] { return recording().heard; }},
    {"saves", fuzz_saves, [] { return recording().saves; }},
    {"checkpoints", fuzz_checkpoints, [] { return recording().checkpoints; }},
    {"gltf", fuzz_gltf, model_specimens},
    {"media", fuzz_media, media_specimens},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() { return kTargets; }

}  // namespace dw
