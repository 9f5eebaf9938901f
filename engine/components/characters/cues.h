#pragma once

#include "animation/graph/cue.h"
#include "components/characters/rig.h"
#include "components/object.h"
#include "components/rules/controls.h"

namespace dw {

inline constexpr size_t kMaxEmotes = 12;

/// A cue on the players' wheel.
struct Emote {
  std::string cue;
  std::string name;

  bool operator==(const Emote&) const = default;
};

/// What every world has, unless it gives one of its own that id.
std::span<const std::string_view> built_in_cues();

inline CueKey cue_key(std::string_view id) { return CueKey{std::to_underlying(body_key(id))}; }

/// A world's cues, with what the simulation needs of them. That is measured on the world's `traveler`, so that no
/// avatar goes or reaches further than another.
class CueSet {
 public:
  /// The keys `cues` and `emotes`, for the schema. Only read() reads them.
  static TypeInfo keys();
  /// `rig` may be null. Equal ones are shared. Null after a fault.
  static std::shared_ptr<const CueSet> read(const Field& world, const Rig* rig, std::span<const GameAction> actions,
                                            bool has_avatars);

  static std::shared_ptr<const CueSet> none() { return std::make_shared<const CueSet>(); }

  std::span<const Cue> all() const { return cues_; }
  const Cue* find(CueKey key) const { return find_cue(cues_, key); }
  const std::vector<Emote>& emotes() const { return emotes_; }

  // Each of these takes one of its own cues. `tick` counts from that one's start.
  /// It is an emote or an action's, so that a player may begin it.
  bool is_open(const Cue& cue) const { return motion_of(cue).is_open; }
  /// In m/s, in the motor's frame. Only for root motion.
  Vec3 velocity(const Cue& cue, Tick tick) const;
  /// Of one of the rig's attachments, in the motor's frame. Without a cue, the traveler stands.
  const Mat44& socket(size_t attachment, const Cue* cue, Tick tick) const;
  ItemVolume volume(size_t attachment, const Cue* cue, Tick tick) const {
    return carried_[attachment].volume.placed(socket(attachment, cue, tick));
  }

 private:
  struct Motion {
    bool is_open = false;
    std::vector<Float3> velocities{};
    /// The frames of the nodes that attachments are on, for one tick in `step`. Empty if the traveler cannot play it.
    std::vector<Mat44> sockets{};
    Tick step = 1;
  };

  struct Carried {
    ItemVolume volume;
    /// An index into `nodes_`.
    size_t socket = 0;
  };

  const Motion& motion_of(const Cue& cue) const { return motions_[&cue - cues_.data()]; }
  void measure(const Rig& rig);

  std::vector<Cue> cues_;
  std::vector<Emote> emotes_;
  std::vector<Motion> motions_;
  std::vector<Carried> carried_;
  std::vector<uint32_t> nodes_;
  std::vector<Mat44> standing_;
  /// It keeps the address that the cache knows this by.
  std::shared_ptr<const Character> traveler_;
};

}  // namespace dw
