#pragma once

#include "animation/graph/default_graph.h"
#include "components/lookups.h"

// The keys by which a traveler, an avatar and an NPC say how they move. Each is read with its model in the scope.

namespace dw {

/// `model`, `clip` and `shared`, which together name one clip.
struct ClipKeys {
  std::shared_ptr<const ModelAsset> model;
  std::optional<uint32_t> shared;
  /// Nothing if none of the three is there.
  std::optional<ClipRef> clip;

  static Type<ClipKeys> keys();
};

/// A clip of another model's, or else of the scope's own.
ClipRef read_clip(const Field& name, const std::shared_ptr<const ModelAsset>& model);

/// Refuses a clip that the scope's skeleton cannot play.
void check_fit(const Field& field, const ClipRef& clip);

Type<Overlay> overlay_keys();
void check_mask(const Field& mask, const Skeleton& skeleton);

struct CharacterKeys {
  /// Null unless the scope has a model.
  std::shared_ptr<const Skeleton> skeleton;
  ClipRoles roles;
  std::optional<bool> shares;
  std::optional<std::vector<Layer>> graph;
  std::optional<bool> plants_feet;
  std::optional<bool> looks_around;

  /// `bones`, `clips`, `stride`, `graph`, `feet` and `gaze`.
  static Type<CharacterKeys> keys();

  /// Reads the rest of them from their owner, who may have none, once that has read its model.
  void read(const Field& owner);

  static bool lacks_clips(const Field& owner);
  /// Equal ones are shared. Null without a model.
  std::shared_ptr<const Character> complete(const Field& owner) &&;
};

}  // namespace dw
