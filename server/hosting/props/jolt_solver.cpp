#include "hosting/props/jolt_solver.h"

#include <map>
#include <mutex>

#include "hosting/props/place_props.h"
#include "hosting/props/scenery.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

namespace dw {
namespace {

void start_jolt() {
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
  props::register_scenery();
}

class JoltSolver final : public PropSolver {
 public:
  void step(const LivePlace& place, Tick tick, std::span<const Shover> shovers,
            std::vector<PropState>& changed) override {
    if (std::exchange(tick_, tick) != tick) {
      // What was known of a place that everyone has left is out of date.
      std::erase_if(places_, [&](const auto& entry) { return entry.second.tick() + 1 != tick; });
      shapes_.begin_tick();
    }
    places_[place.place().id].step(place, tick, shovers, shapes_, changed);
  }

  void forget() override {
    places_.clear();
    shapes_ = {};
  }

 private:
  props::PropShapes shapes_;
  std::map<std::string, props::PlaceProps> places_;
  Tick tick_ = 0;
};

}  // namespace

std::unique_ptr<PropSolver> make_jolt_solver() {
  static std::once_flag started;
  std::call_once(started, start_jolt);
  return std::make_unique<JoltSolver>();
}

}  // namespace dw
