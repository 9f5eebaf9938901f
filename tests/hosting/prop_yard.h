#pragma once

#include "core/sorted.h"
#include "hosting/props/jolt_solver.h"
#include "support/results.h"
#include "support/rows.h"
#include "support/worlds.h"

namespace dw {

/// JSON for a prop, as an entry of yard()'s objects. `looks` and `traits` are further keys of the object and the role.
inline std::string prop(std::string_view id, std::string_view position, std::string_view traits = "",
                        std::string_view looks = R"("shape": "box", "scale": [0.5, 0.5, 0.5])") {
  return concat(R"({"id": ")", id, R"(", "position": )", position, ", ", looks, R"(, "prop": {"name": "thing", )",
                traits, "}},");
}

/// A yard whose props the solver moves, with the test in the simulation's part.
class PropYard : public testing::Test {
 protected:
  /// As a revision does: the props stay as they are, and the solver forgets.
  void build(std::string_view objects, std::string_view extra = "") {
    solver_->forget();
    content_ = must(shelf.content(yard(objects, extra)));
    refresh();
  }

  void run(int ticks) {
    for (; ticks > 0; --ticks) {
      for (Shover& shover : shovers) shover.center += shover.velocity * kTickSeconds;
      std::vector<PropState> changed;
      solver_->step(*place_, ++tick, shovers, changed);
      reports += changed.size();
      for (const PropState& state : changed) place_->update(put_sorted(movement_.props, state));
    }
  }

  /// Runs until nothing has been reported for a second.
  void settle() {
    for (int seconds = 0; seconds < 30; ++seconds) {
      const size_t before = reports;
      run(kTicksPerSecond);
      if (reports == before) return;
    }
    FAIL() << "the props never came to rest";
  }

  void launch(const std::string& id, Vec3 from, Vec3 velocity, Vec3 spin = Vec3::sZero()) {
    put_sorted(movement_.props, {id, "yard", Placement::of({from}), to_float3(velocity), to_float3(spin), false, tick});
    refresh();
  }

  void lift(const std::string& id) {
    put_row(rows_, of_object(id), Handling{.place = "yard", .holder = PlayerId{1}});
    refresh();
  }

  void set_track(Track track) {
    put_sorted(movement_.tracks, std::move(track));
    refresh();
  }

  /// A traveler on the floor.
  void walk(float x, float z, Vec3 velocity) { shovers = {{PlayerId{1}, Vec3(x, 0.77F, z), velocity}}; }

  void refresh() { place_.emplace(*content_, *content_->find_place("yard"), rows_, movement_); }

  PropState state_of(std::string_view id) const { return place_->find_prop(id)->state; }
  Pose pose_of(std::string_view id) const { return place_->resolve(state_of(id).placement, tick); }
  float x_of(std::string_view id) const { return pose_of(id).position.GetX(); }
  float height_of(std::string_view id) const { return pose_of(id).position.GetY(); }

  WorldShelf shelf;
  std::vector<Shover> shovers;
  Tick tick = 0;
  /// How many states the solver has given back.
  size_t reports = 0;

 private:
  std::shared_ptr<const Content> content_;
  State rows_;
  Movement movement_;
  std::optional<LivePlace> place_;
  std::unique_ptr<PropSolver> solver_ = make_jolt_solver();
};

}  // namespace dw
