#include "import/gltf/textures.h"

#include "import/binary.h"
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
    }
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

/// The buffers as one, without what only images lie in.
Bytes keep_geometry(json::value& root, const Buffers& buffers) {
  const size_t count = list_at(root, "/bufferViews").size();
  std::set<size_t> left_out;
  for (const json::value& image : list_at(root, "/images"))
    left_out.insert(index_at(image, "/bufferView", count).value_or(count));
  for (const json::value& accessor : list_at(root, "/accessors"))
    left_out.erase(index_at(accessor, "/bufferView", count).value_or(count));

  // Views may overlap, so each run of them is copied once.
  struct Range {
    size_t buffer, offset, length;
    json::object* owner;
  };
  std::vector<Range> ranges;
  const auto add = [&](json::value& owner) {
    const std::optional buffer = index_at(owner, "/buffer", buffers.buffers().size());
    if (!buffer || !buffers.buffers()[*buffer]) return;
    ranges.push_back({*buffer, index_at(owner, "/byteOffset", SIZE_MAX).value_or(0),
                      index_at(owner, "/byteLength", SIZE_MAX).value_or(0), &owner.get_object()});
  };
  for (size_t index = 0; index < count; ++index) {
    json::value& view = root.at("bufferViews").at(index);
    if (left_out.contains(index)) view = json::object();
    boost::system::error_code absent;
    json::value* compressed = nullptr;
    for (const std::string_view name : kMeshoptExtensions)
      compressed = compressed ? compressed : view.find_pointer(concat("/extensions/", name), absent);
    add(compressed ? *compressed : view);
  }
  std::ranges::sort(ranges, {}, [](const Range& range) { return std::pair(range.buffer, range.offset); });

  Bytes binary;
  Range run{.buffer = SIZE_MAX};
  for (const Range& range : ranges) {
    if (range.buffer != run.buffer || range.offset > run.offset + run.length) {
      pad_to_word(binary, 0);
      run = {range.buffer, range.offset / 4 * 4, 0, nullptr};
    }
    const size_t end = run.offset + run.length;
    const size_t more = std::max(range.offset + range.length, end) - end;
    binary.append_range(buffers.buffers()[range.buffer]->subspan(end, more));
    run.length += more;
    (*range.owner)["buffer"] = 0;
    (*range.owner)["byteOffset"] = binary.size() - run.length + (range.offset - run.offset);
  }
  root.get_object()["buffers"] = json::array{json::object{{"byteLength", binary.size()}}};
  return binary;
}

}  // namespace

Result<> take_out_textures(const json::value& root, const Buffers& buffers, Age age, ImportedModel& whole) {
  if (buffers.images().empty()) return {};
  json::value drawn = root;
  drawn.get_object()["textures"] = DW_TRY(TextureCooker(root, buffers, age, whole).cook());
  const Bytes binary = keep_geometry(drawn, buffers);
  drawn.get_object().erase("images");
  whole.model.drawn = whole.made.derive(write_glb(drawn, binary));
  return {};
}

}  // namespace dw::gltf
