#pragma once

#include <memory>

#include "content/content.h"
#include "presentation/records.h"
#include "presentation/scene/detail.h"
#include "simulation/motion/live_place.h"

namespace dw {

class Soundscape;
struct CellPlan;
struct ScenePlan;

/// A camera that stands still, whatever the traveler does. +Y is up.
struct FixedCamera {
  Vec3 position = Vec3::sZero();
  Vec3 focus = Vec3::sZero();
};

/// Where the player has turned the camera.
struct CameraRequest {
  /// Radians. The camera looks along this yaw; a positive pitch looks down from above.
  float yaw = 0;
  float pitch = 0.3F;
  /// Metres from the traveler, when no wall is in the way.
  float distance = 4.5F;
  /// Width over height.
  float aspect = 16.0F / 9;
  /// It looks from the traveler's eyes, and has no distance.
  bool is_first_person = false;

  // For pictures that are to be compared.
  /// Takes the third-person camera's place.
  std::optional<FixedCamera> fixed_camera = std::nullopt;
  /// Animations, idling and ripples are shown at this time. What the simulation moves goes on moving.
  std::optional<double> fixed_seconds = std::nullopt;
};

/// A camera that follows nobody and that nothing blocks, as in an editor. +Y is up.
struct FreeView {
  Vec3 position = Vec3::sZero();
  /// The point that it looks at. Shadows and lights are chosen around it.
  Vec3 focus = -Vec3::sAxisZ();
  /// Width over height.
  float aspect = 16.0F / 9;
  /// The place is drawn at `tick + blend`.
  Tick tick = 0;
  float blend = 0;
  /// May be null.
  const OwnTraveler* traveler = nullptr;
};

/// Turns content and records into the scenes and frames of frame.fbs. A scene is staged beside the active one, so a
/// refused revision leaves the picture as it was.
class Presenter {
 public:
  Presenter();
  ~Presenter();

  /// Checks a place and the rig against the budgets, and gives the Scene for the renderer to upload. It replaces any
  /// scene staged before. Generations only rise.
  Result<Bytes> stage(Generation generation, std::shared_ptr<const Content> content, std::string_view place_id);
  void discard_staged();
  /// The staged scene becomes the active one. A Baseline must follow.
  Result<> activate(Generation generation);

  /// For the frames from now on.
  void set_display(Display display);
  /// Metres from the camera within which it draws the cells of such a place.
  float reach_in(const Environment& environment) const;
  /// How many avatars it shows at once, beside the world's `traveler`.
  size_t max_avatars() const;
  /// For whoever plans or checks scenes of the same cells.
  PerCell<CellPlan>& cell_plans();

  /// The active Scene again, for a renderer that has lost its device. Empty before the first activation.
  Bytes active_scene() const;
  /// For an editor, which moves what is in it while a creator drags. Null before the first activation.
  ScenePlan* active_plan();

  /// Copies what it keeps. A record of another generation, or with an invalid actor, changes nothing.
  Result<> apply(const Record& record, Millis now);
  /// `style` is what burst_type() reads. Past kMaxBursts, the oldest ends.
  Result<> show_burst(std::string_view style, Vec3 position, Millis now);

  /// As Speakers::hear().
  void hear(PlayerId speaker, float mouth, Millis now);

  /// A Frame, valid until the next call. Empty unless `live` is of the active generation's place.
  ByteView frame(const LivePlace& live, const OwnTraveler& own, const CameraRequest& camera, Millis now);
  /// The room's time at which other travelers are drawn. Nothing if there are none.
  std::optional<Millis> travelers_shown_at(Millis now) const;
  /// Where a traveler was in its graph in the last frame. Null if it was not an avatar there.
  const Playback* playback_of(PlayerId traveler) const;
  /// What is heard with the last frame. Null before the first activation.
  const Soundscape* soundscape() const;
  /// The same as frame(), with no limit on its reach. It needs no Baseline.
  ByteView frame(const LivePlace& live, const FreeView& view, Millis now);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace dw
