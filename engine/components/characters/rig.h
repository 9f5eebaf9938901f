#pragma once

#include <string>
#include <vector>

#include "components/characters/avatar.h"
#include "components/looks/light.h"
#include "components/looks/piece.h"
#include "reflect/declare.h"

namespace dw {

/// A capsule of any slant.
struct ItemVolume {
  Vec3 from = Vec3::sZero();
  Vec3 to = Vec3::sZero();
  float radius = 0;

  ItemVolume placed(const Mat44& frame) const {
    return {frame * from, frame * to, radius * axis_lengths(frame).ReduceMax()};
  }
};

/// Pieces that follow one node of the traveler's model.
struct Attachment {
  std::string id;
  /// Index into the model's nodes. Pieces and light are in that node's frame, after `transform`.
  uint32_t node = 0;
  Mat44 transform = Mat44::sIdentity();
  std::vector<Piece> pieces;
  std::optional<Light> light;
  /// Around its pieces, in the node's frame. `from` is the end that is nearer the node.
  ItemVolume volume{};
  bool pushes_props = true;
};

/// Where an attachment goes on an avatar.
struct Socket {
  uint32_t node = 0;
  /// From the frame of the attachment's own node to this one's.
  Mat44 offset = Mat44::sIdentity();
};

/// The world's `traveler`: the first of its avatars, and what all of them share.
struct Rig : Avatar {
  /// Never empty. A traveler's coat is an index, taken modulo the count.
  std::vector<Color> coats;
  std::vector<Attachment> attachments;
  /// It has a graph of its own, or another model's clips, and so do the avatars that name none.
  bool lends_graph = false;

  static Type<Rig> type();

  std::shared_ptr<const Character> lent_graph() const { return lends_graph ? character : nullptr; }
  const Attachment* find_attachment(std::string_view attachment_id) const;
  /// By the bone between humanoids, and otherwise by the node's name. It keeps its size in metres.
  std::optional<Socket> find_socket(const Attachment& attachment, const Avatar& on) const;
};

}  // namespace dw
