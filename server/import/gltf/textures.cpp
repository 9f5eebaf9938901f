#include "import/gltf/textures.h"

#include "import/gltf/losses.h"
#include "import/gltf/reading/loose.h"
#include "import/images/image_header.h"
#include "import/images/textures.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

/// A texture may offer one image in several formats. Those that need no decoder in the page come first.
constexpr std::string_view kSources[] = {"/extensions/EXT_texture_webp/source", "/source",
                                         "/extensions/EXT_texture_avif/source",
                                         "/extensions/KHR_texture_basisu/source"};

std::string name_of_image(const json::value& root, size_t image) {
  return text_at(list_at(root, "/images")[image], "/name", concat('#', image));
}

class TextureCooker {
 public:
  TextureCooker(const json::value& root, const Buffers& buffers, Age age, ImportedModel& whole)
      : root_(root), images_(buffers.images()), age_(age), whole_(whole) {}

  /// The file's textures, each with only its sampler and what it is drawn with, if anything.
  Result<json::array> cook() {
    const std::span<const json::value> textures = list_at(root_, "/textures");
    std::set<size_t> used;
    for (const size_t material : materials_in_use(root_)) {
      for_each_texture_reference(list_at(root_, "/materials")[material], [&](const json::value& reference) {
        if (const std::optional texture = index_at(reference, "/index", textures.size())) used.insert(*texture);
      });
      // VRM 0.x has its own list of them.
      const auto listed =
          root_.try_at_pointer(concat("/extensions/VRM/materialProperties/", material, "/textureProperties"));
      if (!listed || !listed->is_object()) continue;
      for (const auto& member : listed->get_object()) {
        if (const std::optional texture = index_at(member.value(), "", textures.size())) used.insert(*texture);
      }
    }
    // A VRM's portrait is for galleries, and nobody misses it.
    offered_.insert(index_at(root_, "/extensions/VRMC_vrm/meta/thumbnailImage", images_.size()).value_or(SIZE_MAX));
    if (const std::optional portrait = index_at(root_, "/extensions/VRM/meta/texture", textures.size()))
      offered_.insert(index_at(textures[*portrait], "/source", images_.size()).value_or(SIZE_MAX));
    json::array cooked(textures.size(), json::object());
    for (const size_t texture : used) cooked[texture] = DW_TRY(cook(textures[texture]));

    std::vector<std::string> unused;
    for (size_t image = 0; image < images_.size(); ++image) {
      if (!offered_.contains(image)) unused.push_back(name_of_image(root_, image));
    }
    warn_of(whole_.warnings, "images that no material uses are left out", unused);
    return cooked;
  }

 private:
  Result<json::object> cook(const json::value& texture) {
    std::optional<size_t> chosen;
    for (const std::string_view source : kSources) {
      const std::optional image = index_at(texture, source, images_.size());
      if (image) offered_.insert(*image);
      if (!chosen) chosen = image;
    }
    json::object cooked;
    if (!chosen) return cooked;
    if (!indices_.contains(*chosen)) indices_[*chosen] = DW_TRY(add(*chosen));
    if (const std::optional index = indices_[*chosen])
      cooked = {{"source", *index}, {"name", name_of_image(root_, *chosen)}};
    if (const std::optional sampler = index_at(texture, "/sampler", list_at(root_, "/samplers").size()))
      cooked["sampler"] = *sampler;
    return cooked;
  }

  /// Gives its index among the model's textures.
  Result<std::optional<size_t>> add(size_t image) {
    const std::string named = concat("the texture ", quote(name_of_image(root_, image)));
    Warnings own;
    Result<CookedImage> cooked = cook_image(images_[image], ImageUse::Embedded, whole_.made, own);
    if (!cooked) {
      if (age_ == Age::New)
        return fail(cooked.error().code, "images[", image, "]: ", named, ": ", cooked.error().message);
      own.push_back(cooked.error().message);
      // A browser may make more of it, as it did before.
      if (const std::optional header = read_image_header(images_[image])) {
        cooked =
            CookedImage{undecoded_texture(whole_.made.derive(to_bytes(images_[image])),
                                          static_cast<uint32_t>(header->width), static_cast<uint32_t>(header->height))};
      }
    }
    for (const std::string& warning : own) whole_.warnings.push_back(concat(named, ": ", warning));
    if (!cooked) return std::nullopt;
    whole_.model.textures.push_back(std::move(cooked->texture));
    return whole_.model.textures.size() - 1;
  }

  const json::value& root_;
  std::span<const ByteView> images_;
  Age age_;
  ImportedModel& whole_;
  std::set<size_t> offered_;
  std::map<size_t, std::optional<size_t>> indices_;
};

}  // namespace

Result<json::array> cook_textures(const json::value& root, const Buffers& buffers, Age age, ImportedModel& whole) {
  return TextureCooker(root, buffers, age, whole).cook();
}

}  // namespace dw::gltf
