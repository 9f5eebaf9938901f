#pragma once

#include "editor/scene/draft_scene.h"
#include "presentation/records.h"

namespace dw::editor {

/// What a creator asks of a character, to see its graph at work.
struct RehearsalRequest {
  enum class Kind : uint8_t { Traveler, Avatar, Npc };

  Kind kind = Kind::Traveler;
  /// Of an avatar, or of an object or a template of the scene.
  std::string id;
  /// In m/s, and radians to the left of ahead.
  float speed = 0;
  float direction = 0;
  /// Airborne and Rising do not count: a jump has both in turn.
  Facts facts = 0;
  std::string stance;
  std::vector<std::string> attachments;
  /// Each rise plays the cue, or jumps, once more.
  std::string cue;
  uint32_t cues = 0;
  uint32_t jumps = 0;
};

/// What a page offers for a rehearsal, and how that stands.
struct RehearsalReport {
  /// The current one of each layer.
  std::vector<std::string> states;
  /// Those that it can play, and the stances that its graph asks about.
  std::vector<std::string> cues;
  std::vector<std::string> stances;
  /// The middle of its body, its height and its heading.
  Float3 center{0, 0, 0};
  float height = 0;
  float yaw = 0;

  bool operator==(const RehearsalReport&) const = default;
};

/// A character that walks on the spot at a scene's spawn.
class Rehearser {
 public:
  static constexpr PlayerId kId{UINT32_MAX};

  /// Says whether the scene has to be staged anew.
  bool ask(std::optional<RehearsalRequest> request, Millis now);

  /// The scene's still life, with the character among its avatars.
  std::shared_ptr<const Content> dress(const DraftScene& scene) const;
  /// `shown` is what dress() gave. Nothing if that lacks the character.
  std::optional<OwnTraveler> traveler(const Content& shown, const DraftScene& scene, Millis now) const;
  /// `playback` may be null.
  std::optional<RehearsalReport> report(const Content& shown, const DraftScene& scene, const Playback* playback) const;

 private:
  const Avatar* find_in(const Content& shown) const;

  std::optional<RehearsalRequest> request_;
  Millis cued_at_ = 0;
  std::optional<Millis> jumped_at_;
};

}  // namespace dw::editor
