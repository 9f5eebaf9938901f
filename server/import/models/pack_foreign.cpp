#include <ranges>

#include "import/files/file_type.h"
#include "import/gltf/losses.h"
#include "import/gltf/reading/container.h"
#include "import/gltf/reading/loose.h"
#include "import/images/decode.h"
#include "import/images/ktx2.h"
#include "import/models/convert.h"

namespace dw {
namespace {

constexpr size_t kMaxMaterialFiles = 64;

/// Without the drive of the machine where it was made.
std::filesystem::path as_relative(std::string_view name) { return path_of(name.substr(name.find(':') + 1)); }

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

/// The .mtl files that an OBJ names, end to end.
Result<Bytes> read_materials(ByteView model, FileFinder& others, Warnings& warnings) {
  Bytes materials;
  std::set<std::string_view> named;
  for (const auto range : std::views::split(as_text(model), '\n')) {
    const std::string_view line = trimmed(std::string_view(range));
    if (!line.starts_with("mtllib ")) continue;
    const std::string_view name = trimmed(line.substr(line.find(' ')));
    if (!named.insert(name).second) continue;
    if (named.size() > kMaxMaterialFiles)
      return fail(ErrorCode::Limit, "the model names more than ", kMaxMaterialFiles, " files of materials");
    Result<Bytes> file = others.read(as_relative(name), name, FileFinder::Search::Anywhere);
    if (!file && file.error().code == ErrorCode::NotFound) {
      warnings.push_back(concat("it is drawn without its materials, since ", quote(name), " is missing"));
      continue;
    }
    materials.append_range(DW_TRY(std::move(file)));
    materials.push_back('\n');
  }
  return materials;
}

void erase_textures(json::value& owner, const std::set<size_t>& lost) {
  if (!owner.is_object()) return;
  json::object& keys = owner.get_object();
  for (auto member = keys.begin(); member != keys.end();) {
    erase_textures(member->value(), lost);
    const bool is_lost = lost.contains(gltf::index_at(member->value(), "/index", SIZE_MAX).value_or(SIZE_MAX));
    member = is_lost ? keys.stable_erase(member) : std::next(member);
  }
}

/// Keeps the images that can be drawn, by their URIs. The converter gives each texture an image of its own.
Result<std::map<std::string, Bytes>> gather_images(json::value& root, FileFinder& others, Warnings& warnings) {
  std::map<std::string, Bytes> found;
  std::set<size_t> lost;
  std::vector<std::string> missing;
  json::array kept;
  json::array textures;
  for (const json::value& image : gltf::list_at(root, "/images")) {
    const std::string name = gltf::text_at(image, "/uri");
    const std::string file_name = as_relative(name).filename();
    Result<Bytes> file = name.empty() ? Bytes() : others.read(as_relative(name), name, FileFinder::Search::Anywhere);
    const bool is_absent = !file && (file.error().code == ErrorCode::NotFound || name.contains(".."));
    const Bytes bytes = is_absent ? Bytes() : DW_TRY(std::move(file));
    if (name.empty() || read_picture_header(bytes) || is_ktx2(bytes)) {
      textures.push_back(json::object{{"source", kept.size()}});
      kept.push_back(name.empty() ? image : json::object{{"uri", concat(kept.size())}, {"name", file_name}});
      found[concat(kept.size() - 1)] = bytes;
      continue;
    }
    lost.insert(textures.size());
    textures.emplace_back(json::object());
    if (is_absent) {
      missing.push_back(file_name);
    } else {
      warnings.push_back(
          concat("it is drawn without ", quote(file_name), ", which is ", describe_file(bytes), "; save that as PNG"));
    }
  }
  gltf::warn_of(warnings, "it is drawn without these textures, which are missing", missing);
  for (json::value& material : root.at("materials").as_array()) erase_textures(material, lost);
  root.get_object().erase("images");
  root.get_object().erase("textures");
  if (!kept.empty()) root.get_object().insert({{"images", std::move(kept)}, {"textures", std::move(textures)}});
  return found;
}

}  // namespace

bool is_foreign_model(const NamedFile& file) {
  const std::string name = to_lower(file.name);
  const std::string_view kind = describe_file(file.bytes);
  if (kind == "an FBX file" || kind == "an OBJ file") return true;
  return (name.ends_with(".fbx") || name.ends_with(".obj")) && kind == "a file of another type" &&
         !gltf::open_container(file.bytes);
}

Result<Bytes> pack_foreign_model(ByteView model, FileFinder& others, const ModelConverter& convert) {
  Warnings warnings;
  const Bytes converted = DW_TRY(convert(model, DW_TRY(read_materials(model, others, warnings))));
  gltf::Container container = DW_TRY(gltf::open_container(converted));
  json::value& root = container.root;
  const std::string pointer = concat("/asset/extras/", gltf::kConversionWarningsKey);
  if (gltf::list_at(root, "/materials").empty() || !root.try_at_pointer(pointer) ||
      !root.at_pointer(pointer).is_array())
    return fail(ErrorCode::Invalid, "the model could not be converted");

  const std::map<std::string, Bytes> images = DW_TRY(gather_images(root, others, warnings));
  json::array& listed = root.at_pointer(pointer).get_array();
  listed.insert(listed.begin(), warnings.begin(), warnings.end());
  return pack_model(gltf::write_glb(root, container.binary.value_or(ByteView())),
                    [&](std::string_view uri) -> Result<Bytes> {
                      const auto image = images.find(std::string(uri));
                      if (image == images.end()) return fail(ErrorCode::Invalid, "the model could not be converted");
                      return image->second;
                    });
}

}  // namespace dw
