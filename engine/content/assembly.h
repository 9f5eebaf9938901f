#pragma once

#include "content/compile.h"
#include "content/read_pieces.h"

namespace dw {

// The steps from JSON to Content that a server, which has the document, shares with a client, which has a manifest.

inline constexpr int kManifestFormat = 1;

/// In the order of Mechanism::Kind.
inline constexpr std::string_view kMechanismKinds[] = {"door", "platform", "template"};

/// A model as the manifest lists it.
struct ModelListing {
  std::string id;
  Digest source;
  Digest cooked;
};

Digest asset_key(const ModelListing& model);
/// `models` is sorted by id.
Digest place_key(const Digest& place_text, const std::vector<std::string>& used,
                 const std::vector<ModelListing>& models);

/// From the cache, or else decoded and put there.
Result<std::shared_ptr<const Asset>> obtain_asset(const ModelListing& model, ByteView cooked, ContentCache& cache);

/// Everything but places, what they declare, models and hashes.
Content read_header(const Field& world, const Assets& assets);

/// An object's `id` and `pickup`. With a rig, equipment must name one of its attachments.
Item read_pickup(const Field& object, std::string_view place_id, const std::optional<Rig>& rig);

}  // namespace dw
