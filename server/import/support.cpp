#include "import/support.h"

#include <algorithm>
#include <set>

#include "import/image_header.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

constexpr std::string_view kSupportedExtensions[] = {
    // Read here.
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    // Left to three.js.
    "EXT_materials_bump",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_roughness",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_texture_transform",
};

/// The images that three.js may decode. Others, such as the KTX2 twin of a PNG, are never opened.
std::set<size_t> drawn_images(const Field& root, size_t image_count) {
  std::set<size_t> images;
  for (const Field& texture : objects(root["textures"], kMaxGltfEntries, "textures")) {
    const Field extensions = texture["extensions"];
    for (const Field& owner : {texture, extensions["EXT_texture_webp"], extensions["EXT_texture_avif"]}) {
      if (!owner["source"]) continue;
      if (const std::optional image = index_below(owner["source"], image_count)) images.insert(*image);
    }
  }
  return images;
}

}  // namespace

void check_version_and_extensions(const Field& root) {
  const Field asset = root["asset"];
  if (!asset) return root.reject("this is JSON, but not a glTF model: it has no \"asset\"");
  const std::string_view version = text(asset["version"]);
  const std::string_view needed = version.starts_with("2.") ? text(asset["minVersion"], "2.0") : version;
  if (needed != "2.0") root.reject(concat("this is glTF version ", quote(needed), "; export it as glTF 2.0"));

  for (const Field& extension : root["extensionsRequired"].elements(kMaxGltfEntries)) {
    if (std::ranges::find(kSupportedExtensions, text(extension)) != std::end(kSupportedExtensions)) continue;
    root.reject(concat("the model requires the extension ", quote(text(extension)),
                       ", which is not supported; export it without"));
  }
}

void check_textures(const Field& root, Buffers& buffers) {
  const std::vector<Field> images = root["images"].elements(kMaxGltfEntries);
  size_t pixels = 0;
  for (const size_t index : drawn_images(root, images.size())) {
    const Field& image = images[index];
    const ByteView bytes = buffers.images()[index];
    if (!buffers.reserve(image, bytes.size())) return;
    const std::string texture = concat("the texture ", quote(name_of(image, index)));
    const std::optional header = read_image_header(bytes);
    if (!header) return image.reject(concat(texture, " is not a PNG, JPEG, WebP or AVIF image"));
    if (std::max(header->width, header->height) > kMaxTextureSidePixels) {
      return image.reject(concat(texture, " is ", header->width, " × ", header->height, " px; the limit is ",
                                 kMaxTextureSidePixels, " px a side"),
                          ErrorCode::Limit);
    }
    pixels += header->width * header->height;
    within_limit(image, pixels, kMaxTotalTexturePixels, "texture pixels");
  }
}

}  // namespace dw::gltf
