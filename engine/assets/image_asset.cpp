#include "assets/image_asset.h"

#include "reflect/codec.h"

namespace dw {

TypeInfo describe_images() {
  return describe_asset_list(AssetKind::Image, "Images", "For materials, posters, particles and skies.",
                             "A .png, .jpg, .webp, .avif, .tga, .ktx2 or .hdr, relative to the world file.",
                             record<AssetEntry>({}).titled("Image", "A texture, a poster or a panorama."));
}

Result<std::shared_ptr<Asset>> load_image(ByteView cooked, AssetCache&) {
  std::optional<CookedImage> image = decode<CookedImage>(cooked);
  if (!image || !image->texture.is_valid()) return fail(ErrorCode::Corrupt, "the cooked image is damaged");
  auto asset = std::make_shared<ImageAsset>();
  static_cast<CookedImage&>(*asset) = *std::move(image);
  return asset;
}

}  // namespace dw
