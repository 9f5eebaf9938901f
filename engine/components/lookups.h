#pragma once

#include <map>
#include <set>

#include "assets/image_asset.h"
#include "assets/model_cut.h"
#include "reflect/types.h"

namespace dw {

// Names that are looked up as they are read: assets, and the clips, nodes and materials of a model.

using Assets = std::map<AssetName, std::shared_ptr<const Asset>>;

struct Character;
struct Skeleton;

/// What names can mean where a document is being read.
struct ReadScope {
  const Assets& assets;
  AssetCache& cache;
  /// The keys of those that the object being read has named, in order.
  std::vector<Digest> named{};
  /// Of the object or the traveler that is being read, if it has one: the whole, and what the object shows of it.
  std::shared_ptr<const ModelAsset> model{};
  NodeChoice shown{};
  /// The clip that its `animation` plays.
  std::optional<uint32_t> loop{};
  /// Of the objects that are being read.
  CutModels cuts{};
  /// The object's name, if it is an NPC.
  std::optional<std::string> speaker{};
  /// Of the character that is being read.
  std::shared_ptr<const Skeleton> skeleton{};
  /// Whose graph an avatar has, if it names no clips. Null for the default one.
  std::shared_ptr<const Character> graph{};
  /// On a client: the only avatars whose bodies are read.
  const std::set<std::string>* worn = nullptr;
};

/// Null after a fault.
std::shared_ptr<const Asset> look_up_asset(const Field& field, AssetKind kind);

/// cut_model(), within the place's limit.
std::shared_ptr<const ModelAsset> cut_for(const Field& field, const std::shared_ptr<const ModelAsset>& whole,
                                          const NodeChoice& choice);

namespace types {

template <std::derived_from<Asset> Kind>
Type<std::shared_ptr<const Kind>> asset() {
  return parsed_by(
      [](const Field& field) { return std::static_pointer_cast<const Kind>(look_up_asset(field, Kind::kKind)); },
      reference(type_of(Kind::kKind).name).info);
}

/// The model that the clips, nodes and materials after it are of.
Type<std::shared_ptr<const ModelAsset>> own_model();
/// Any but an HDR one, which only a sky can be.
Type<std::shared_ptr<const ImageAsset>> flat_image();
/// By its name or its index.
Type<uint32_t> clip();
Type<uint32_t> node();
Type<std::string> material_name();

/// Metres from the traveler's centre.
Type<float> reach();
Type<float> stride();

}  // namespace types

}  // namespace dw
