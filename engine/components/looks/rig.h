#pragma once

#include "components/looks/light.h"
#include "components/looks/piece.h"

namespace dw {

/// Pieces that follow one node of the traveler's model.
struct Attachment {
  std::string id;
  /// Index into the model's nodes. Pieces and light are in that node's frame, after `transform`.
  uint32_t node = 0;
  Mat44 transform = Mat44::sIdentity();
  std::vector<Piece> pieces;
  std::optional<Light> light;
};

/// How travelers look. Names from the document are already resolved to indices.
struct Rig {
  std::shared_ptr<const ModelAsset> asset;
  /// From model space to the motor's frame, whose origin is the capsule's centre and whose forward is -Z.
  Mat44 placement = Mat44::sIdentity();
  uint32_t idle_clip = 0;
  uint32_t walk_clip = 0;
  std::optional<uint32_t> airborne_clip;
  /// Seconds into the airborne clip of the pose that is held.
  float airborne_time = 0;
  /// Metres covered by one loop of the walk clip.
  float stride = 1.5F;
  /// Never empty. A traveler's coat is an index, taken modulo the count.
  std::vector<Color> coats;
  /// The name of the material that takes the coat's colour; empty for none.
  std::string coat_material;
  /// Indices into the model's meshes, without the hidden ones.
  std::vector<uint32_t> meshes;
  /// The same, of its lights.
  std::vector<uint32_t> lights;
  std::vector<Attachment> attachments;

  static Type<Rig> type();
  const Attachment* find_attachment(std::string_view attachment_id) const;
};

}  // namespace dw
