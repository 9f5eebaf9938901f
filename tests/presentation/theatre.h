#pragma once

#include "physics/motor.h"
#include "presentation/audio/soundscape.h"
#include "presentation/frame_generated.h"
#include "presentation/presenter.h"
#include "presentation/scene/planning/scene_plan.h"
#include "support/results.h"
#include "support/rows.h"
#include "support/skeletons.h"
#include "support/worlds.h"

namespace dw {

/// Crosses 20 m of +X in 5 s.
inline constexpr std::string_view kFerry = R"({"id": "ferry", "shape": "box", "position": [0, 0, -10],
  "scale": [4, 0.2, 4], "platform": {"stops": [[0, 0, 0], [20, 0, 0]], "speed": 4, "wait": 0}},)";

inline constexpr std::string_view kLamp = R"({"id": "lamp", "node": "j13", "position": [0.3, 0, 0], "scale": 0.5,
  "parts": [{"shape": "sphere"}], "light": {"color": "#ffaa00", "offset": [0, 1, 0]}})";

/// The top-level keys of a world whose travelers are "column.glb".
inline std::string column_rig(std::string_view attachments = kLamp) {
  return concat(R"("models": [{"id": "column", "file": "column.glb"}, {"id": "prop", "file": "prop.glb"}],
    "traveler": {"model": "column", "clips": {"idle": "idle", "walk": "walk", "airborne": "fall"}, "airborneAt": 0.25,
    "stride": 2, "coats": ["#ff0000", "#00ff00"], "coatMaterial": "coat", "attachments": [)",
                attachments, "]}");
}

/// Gives the first place of a world these templates.
inline std::string with_templates(std::string world, std::string_view templates) {
  return world.insert(world.find("\"objects\""), concat(R"("templates": [)", templates, "],"));
}

/// One rigid mesh, under a node that lifts it by a metre.
inline Model prop_model() {
  const AABox bounds(Vec3::sZero(), 0.5F);
  return {.nodes = {{"prop", 7, kNone, {.translation = Vec3::sAxisY()}}},
          .meshes = {{.triangles = 12, .draws = 1, .bounds = bounds, .geometry = 7}},
          .bounds = bounds};
}

inline Actor actor_at(uint32_t id, float x, float z) {
  return {{PlayerId{id}, {1, 1, 0}, {.position = {x, kFeetOffset, z}, .locomotion = Locomotion{}}}, {.name = "Ada"}};
}

template <class Table>
const Table& verified(ByteView bytes) {
  const Table* table = flatbuffers::Verifier(bytes.data(), bytes.size()).VerifyBuffer<Table>()
                           ? flatbuffers::GetRoot<Table>(bytes.data())
                           : nullptr;
  if (!table) throw std::runtime_error("the bytes do not verify");
  return *table;
}

inline Vec3 from_view(const view::Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }

inline Mat44 matrix_at(const flatbuffers::Vector<float>* floats, size_t index) {
  if (16 * (index + 1) > floats->size()) throw std::out_of_range("no such matrix");
  return Mat44::sLoadFloat4x4(reinterpret_cast<const JPH::Float4*>(floats->data() + 16 * index));
}

inline std::vector<float> floats_of(const flatbuffers::Vector<float>* floats) {
  return {floats->begin(), floats->end()};
}

struct Drawn {
  uint32_t source = 0;
  uint32_t level = 0;
  Mat44 matrix;
  Vec4 extra;

  Color tint() const { return static_cast<Color>(extra.GetX()); }
};

/// The instances of one pass, source after source.
inline std::vector<Drawn> drawn_in(const view::Frame& frame, uint32_t pass = 0) {
  std::vector<Drawn> drawn;
  for (const view::Draw* draw : *frame.draws()) {
    for (uint32_t index = 0; draw->pass() == pass && index < draw->count(); ++index) {
      Mat44 rows = matrix_at(frame.instances(), draw->first() + index);
      const Vec4 extra = rows.GetColumn4(3);
      rows.SetColumn4(3, Vec4(0, 0, 0, 1));
      drawn.push_back({draw->source(), draw->level(), rows.Transposed(), extra});
    }
  }
  std::ranges::stable_sort(drawn, {}, &Drawn::source);
  return drawn;
}

// NOLINTNEXTLINE(readability-identifier-naming)
MATCHER_P(IsAt, expected, "") {
  *result_listener << "it is at " << arg.GetX() << ", " << arg.GetY() << ", " << arg.GetZ();
  return arg.IsClose(expected, 1e-6F);
}

/// A presenter whose own traveler stands at the origin and looks along -Z.
class Theatre : public testing::Test {
 protected:
  Theatre() {
    shelf.add_model("column.glb", column_model(14));
    shelf.add_model("prop.glb", prop_model());
  }

  Result<Bytes> stage(std::string_view world) {
    content = must(shelf.content(world));
    return presenter.stage(++generation, content, content->entry);
  }

  const view::Scene& activate(std::string_view world) {
    scene_bytes = must(stage(world));
    must(presenter.activate(generation));
    shown_content = content;
    play();
    return verified<view::Scene>(scene_bytes);
  }

  const view::Scene& open(std::string_view world, std::vector<Actor> actors = {}) {
    const view::Scene& scene = activate(world);
    must(send(Baseline{.actors = std::move(actors)}));
    return scene;
  }

  Result<> send(decltype(Record::body) body) {
    return presenter.apply({.generation = generation, .body = std::move(body)}, now);
  }

  /// Makes the rows and the movement, as they now are, what is drawn.
  void play() { live.emplace(*shown_content, *shown_content->find_place(shown_content->entry), rows, movement); }

  const view::Frame& draw() { return verified<view::Frame>(presenter.frame(*live, own, camera, now)); }

  const Soundscape& listen() {
    draw();
    return *presenter.soundscape();
  }

  /// Moves both clocks on by a tick.
  const view::Frame& step() {
    ++own.tick;
    now += kTickMs;
    return draw();
  }

  const view::Frame& step(int ticks) {
    while (--ticks > 0) step();
    return step();
  }

  /// The rigid instances in view that are not fixed.
  std::vector<Drawn> moving_in(const view::Frame& frame) {
    const ScenePlan& plan = *presenter.active_plan();
    std::vector<Drawn> drawn = drawn_in(frame);
    std::erase_if(drawn, [&](const Drawn& each) {
      return each.source >= plan.batches.size() ||
             std::ranges::contains(plan.fixed.set->instances, each.matrix, &PlacedInstance::matrix);
    });
    return drawn;
  }
  std::vector<Drawn> moving() { return moving_in(draw()); }

  std::vector<Drawn> travelers_in(const view::Frame& frame) {
    std::vector<Drawn> drawn = drawn_in(frame);
    std::erase_if(drawn, [&](const Drawn& each) { return each.source != presenter.active_plan()->batches.size(); });
    return drawn;
  }

  Vec3 position_of_instance(size_t index) { return moving().at(index).matrix.GetTranslation(); }

  /// In any one of the next ticks.
  float longest_move_of_instance(size_t index, int ticks) {
    float longest = 0;
    while (ticks-- > 0) {
      const Vec3 before = position_of_instance(index);
      step();
      longest = std::max(longest, (position_of_instance(index) - before).Length());
    }
    return longest;
  }

  /// Sends actor 1 walking along +X at 2 m/s, at 20 Hz.
  Actor walk_until(Millis end) {
    Actor actor = actor_at(1, 0, -10);
    while (now < end) {
      now += 50;
      actor.motion.stamp = {1, static_cast<uint64_t>(now), now};
      actor.motion.pose.position.x = static_cast<float>(now / 500);
      actor.motion.pose.locomotion->speed = 2;
      must(send(Motion{{actor.motion}}));
    }
    return actor;
  }

  WorldShelf shelf;
  std::shared_ptr<const Content> content;
  std::shared_ptr<const Content> shown_content;
  State rows;
  Movement movement;
  std::optional<LivePlace> live;
  Presenter presenter;
  Generation generation = 0;
  Bytes scene_bytes;
  OwnTraveler own{.pose = {.position = {0, kFeetOffset, 0}}, .id = PlayerId{5000}};
  CameraRequest camera;
  Millis now = 0;
};

}  // namespace dw
