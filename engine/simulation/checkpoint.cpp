#include "simulation/checkpoint.h"

#include "simulation/save_format.h"

namespace dw {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

constexpr char kIdentifier[] = "DWCP";

auto write_locomotion(Builder& out, const Traveler& traveler) {
  const MotorState& motor = traveler.motor;
  const stored::Vec3 vectors[] = {to_stored(motor.position), to_stored(motor.velocity), to_stored(motor.carry)};
  return stored::CreateLocomotion(out, &vectors[0], &vectors[1], &vectors[2], std::to_underlying(motor.support),
                                  motor.grounded, traveler.paused, traveler.tick);
}

flatbuffers::Offset<stored::Destination> write_crossing(Builder& out, const std::optional<Destination>& to) {
  if (!to) return {};
  const std::optional<stored::Vec3> position = to->position.transform(to_stored);
  return stored::CreateDestination(out, out.CreateString(to->place), position ? &*position : nullptr, to->yaw);
}

auto write_actor(Builder& out, const LivePlace& place, const Visitor& visitor) {
  const auto name = out.CreateString(visitor.name);
  const auto whereabouts = write_whereabouts(out, whereabouts_of(place, visitor.traveler));
  const auto locomotion = write_locomotion(out, visitor.traveler);
  const auto triggers = out.CreateVectorOfStrings(visitor.triggers);
  return stored::CreateActor(out, kActorVersion, std::to_underlying(visitor.id), name, whereabouts, locomotion,
                             triggers, visitor.in_portal, write_crossing(out, visitor.crossing));
}

auto write_cue(Builder& out, const Cue& cue) {
  const auto cause = write_cause(out, cue.cause);
  return stored::CreateCue(out, out.CreateString(cue.trigger), cause);
}

auto damaged() { return fail(ErrorCode::Corrupt, "the checkpoint is damaged"); }

Result<Traveler> read_locomotion(const stored::Locomotion& exact, float yaw, const LivePlace& place, Tick now) {
  const MotorState motor{from_stored(exact.position()), from_stored(exact.velocity()), from_stored(exact.carry()),
                         BodyKey{exact.support()}, exact.grounded()};
  const bool supported = motor.support == BodyKey{} || place.find_body(motor.support);
  if (!supported || exact.tick() > now || !is_sound(Placement{.position = motor.position}) ||
      !is_sound(PropState{.velocity = motor.velocity, .spin = motor.carry})) {
    return damaged();
  }
  return Traveler{motor, yaw, exact.paused(), exact.tick()};
}

Result<Destination> read_crossing(const stored::Destination& stored, const Content& content) {
  Destination to{.place = stored.place()->str(), .yaw = stored.yaw()};
  if (stored.position()) to.position = from_stored(stored.position());
  const bool finite = is_finite(from_stored(stored.position())) && std::isfinite(to.yaw.value_or(0));
  if (!finite || !content.find_place(to.place)) return damaged();
  return to;
}

Result<> restore_actor(Simulation& simulation, const stored::Actor& actor) {
  DW_TRY(check_version(actor.version(), kActorVersion, "a traveler of the checkpoint"));
  const PlayerId player{actor.player()};
  const Whereabouts whereabouts = DW_TRY(read_whereabouts(*actor.whereabouts()));
  const Place* place = simulation.content()->find_place(whereabouts.place);
  if (!place || player == PlayerId{} || simulation.find_visitor(player)) return damaged();
  if (!actor.locomotion()) {
    simulation.enter(player, {.name = actor.name()->str(), .whereabouts = whereabouts});
    return {};
  }

  Visitor visitor{.id = player,
                  .name = actor.name()->str(),
                  .place = place,
                  .triggers = read_vector(actor.triggers(), to_string),
                  .in_portal = actor.in_portal()};
  visitor.traveler =
      DW_TRY(read_locomotion(*actor.locomotion(), whereabouts.yaw, simulation.live(*place), simulation.tick()));
  if (actor.crossing()) visitor.crossing = DW_TRY(read_crossing(*actor.crossing(), *simulation.content()));
  simulation.enter(std::move(visitor));
  return {};
}

}  // namespace

Result<Bytes> encode_checkpoint(const Simulation& simulation) {
  Builder out;
  // Or a yaw of -0 would come back as 0.
  out.ForceDefaults(true);
  const auto document = out.CreateString(simulation.content()->document_hash.hex());
  const auto shared = out.CreateVector(encode_shared_state(simulation.shared()));
  const auto actors = write_vector(out, simulation.visitors(), [&](const Visitor& visitor) {
    return write_actor(out, simulation.live(*visitor.place), visitor);
  });
  const auto cues = write_vector(out, simulation.cues(), [&](const Cue& cue) { return write_cue(out, cue); });
  Bytes bytes = finish(out, stored::CreateCheckpoint(out, kSaveFormat, document, shared, actors, cues), kIdentifier);
  if (bytes.size() > kMaxCheckpointBytes)
    return fail(ErrorCode::Limit, "a checkpoint has at most ", kMaxCheckpointBytes, " bytes");
  return bytes;
}

Result<Simulation> restore_checkpoint(ByteView bytes, std::shared_ptr<const Content> content) {
  if (bytes.size() > kMaxCheckpointBytes) return damaged();
  const auto* table = DW_TRY(open_save<stored::Checkpoint>(bytes, kIdentifier, "the checkpoint"));
  if (table->document()->string_view() != content->document_hash.hex()) {
    return fail(ErrorCode::Incompatible, "the checkpoint is of another revision of the world");
  }
  Simulation simulation =
      DW_TRY(Simulation::open(std::move(content), DW_TRY(decode_shared_state(copy_of(table->shared())))));
  for (const stored::Actor* actor : tables_in(table->actors())) DW_TRY(restore_actor(simulation, *actor));
  for (const stored::Cue* cue : tables_in(table->cues())) {
    const Cause cause = read_cause(*cue->cause());
    if (!is_finite(cause.position) || simulation.cues().size() == kMaxCues) return damaged();
    simulation.add_cue({cue->trigger()->str(), cause});
  }
  return simulation;
}

}  // namespace dw
