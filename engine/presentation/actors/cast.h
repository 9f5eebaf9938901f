#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "presentation/actors/attention.h"
#include "presentation/actors/performance.h"
#include "presentation/audio/soundscape.h"

namespace dw {

/// Metres from the camera within which feet are planted, heads turn, springs swing and eyes blink.
inline constexpr float kFinesseRange = 24;

/// Shares an animator among the scenes that have its character, so that no clip is fitted twice.
class Animators {
 public:
  std::shared_ptr<Animator> obtain(const std::shared_ptr<const Character>& character,
                                   const std::shared_ptr<const CueSet>& cues, float scale);

 private:
  std::map<std::tuple<const Character*, const CueSet*, float>, std::weak_ptr<Animator>> made_;
};

/// The performances of a place's travelers and NPCs. One that misses a frame is forgotten.
class Cast {
 public:
  enum class Id : uint64_t {};
  static Id id_of(PlayerId traveler) { return Id{std::to_underlying(traveler) + uint64_t{1}}; }
  static Id id_of(BodyKey npc) { return Id{std::to_underlying(npc) + (uint64_t{1} << 33)}; }

  /// One frame. All that it points to must last until that is finished.
  struct Setting {
    CollisionScene ground;
    Vec3 camera = Vec3::sZero();
    /// Seconds since the frame before.
    float elapsed = 0;
    /// How many get finesse, beside the player's own traveler.
    uint32_t finesse = 0;
    Soundscape* sounds = nullptr;
    /// As Finesse's.
    bool swings = true;
  };

  struct Member {
    Id id{};
    Performance performance;
    uint64_t frame = 0;
    /// What it last looked at.
    uint64_t sight = 0;
  };

  /// How much is made of a character.
  enum class Part : uint8_t { Own, Traveler, Npc };

  void begin(const Setting& setting);
  Attention& attention() { return attention_; }

  /// Moves a character on to this frame, and plays the sounds of the markers that it passes.
  Member& advance(Id id, Animator& animator, const Direction& direction);
  /// As Performance's. Those who come first get the finesse.
  std::span<const Mat44> pose(Member& member, Animator& animator, const Direction& direction, Part part);

  /// Null if it was not in the last frame.
  const Performance* find(Id id) const;
  std::optional<float> stride_of(Id id) const { return find(id) ? find(id)->stride() : std::nullopt; }

 private:
  std::unordered_map<Id, Member> members_;
  uint64_t frame_ = 0;
  Setting setting_;
  Attention attention_;
};

}  // namespace dw
