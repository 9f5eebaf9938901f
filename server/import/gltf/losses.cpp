#include "import/gltf/losses.h"

#include <map>

#include "import/gltf/reading/loose.h"
#include "import/gltf/support.h"
#include "import/limits.h"

namespace dw::gltf {
namespace {

using Names = std::vector<std::string>;

constexpr size_t kMaxNamesInWarning = 8;
constexpr size_t kMaxConversionWarnings = 32;
constexpr size_t kMaxWarningBytes = 1024;

/// The names of those entries of one of the file's lists for which `is_lost(entry, index)`.
template <class IsLost>
Names names_in(const json::value& root, std::string_view list, const IsLost& is_lost) {
  Names names;
  const std::span<const json::value> entries = list_at(root, list);
  for (size_t index = 0; index < entries.size(); ++index) {
    if (is_lost(entries[index], index)) names.push_back(text_at(entries[index], "/name", concat('#', index)));
  }
  return names;
}

bool has(const json::value& owner, std::string_view pointer) { return owner.try_at_pointer(pointer).has_value(); }

Names repeated(const Names& names) {
  std::map<std::string_view, size_t> counts;
  Names twice;
  for (const std::string& name : names) {
    if (++counts[name] == 2) twice.push_back(name);
  }
  return twice;
}

void add_keys(const json::value& object, bool (*is_drawn)(std::string_view), std::set<std::string>& lost) {
  if (!object.is_object()) return;
  for (const auto& member : object.get_object()) {
    if (!is_drawn(member.key())) lost.emplace(member.key());
  }
}

bool is_drawn_attribute(std::string_view name) {
  static_assert(kMaxInfluenceSets == 4);
  const bool is_early_set = !name.empty() && name.back() >= '0' && name.back() <= '3';
  return std::ranges::contains(std::to_array<std::string_view>({"POSITION", "NORMAL", "TANGENT", "COLOR_0"}), name) ||
         (is_early_set && std::ranges::contains(std::to_array<std::string_view>({"TEXCOORD_", "JOINTS_", "WEIGHTS_"}),
                                                name.substr(0, name.size() - 1)));
}

void list_vertex_losses(const json::value& root, Warnings& warnings) {
  std::set<std::string> attributes;
  std::set<std::string> morphed;
  for (const json::value& mesh : list_at(root, "/meshes")) {
    for (const json::value& primitive : list_at(mesh, "/primitives")) {
      if (const auto all = primitive.try_at("attributes")) add_keys(*all, is_drawn_attribute, attributes);
      for (const json::value& target : list_at(primitive, "/targets"))
        add_keys(target, [](std::string_view name) { return name == "POSITION" || name == "NORMAL"; }, morphed);
    }
  }
  for (const json::value& node : list_at(root, "/nodes")) {
    const auto is_placement = [](std::string_view name) {
      return std::ranges::contains(std::to_array<std::string_view>({"TRANSLATION", "ROTATION", "SCALE"}), name);
    };
    if (const auto all = node.try_at_pointer("/extensions/EXT_mesh_gpu_instancing/attributes"))
      add_keys(*all, is_placement, attributes);
  }
  warn_of(warnings, "these attributes of its vertices or instances are not drawn", Names(std::from_range, attributes));
  warn_of(warnings, "its morph targets move only positions and normals, and not", Names(std::from_range, morphed));
}

void list_scene_losses(const json::value& root, const Model& model, Warnings& warnings) {
  const size_t shown = index_at(root, "/scene", SIZE_MAX).value_or(0);
  warn_of(warnings, "only one scene is drawn, and not",
          names_in(root, "/scenes", [&](auto&, size_t scene) { return scene != shown; }));
  warn_of(warnings, "its cameras are not used", names_in(root, "/cameras", [](auto&, size_t) { return true; }));

  std::set<size_t> read;
  std::set<size_t> drawn;
  std::set<size_t> meshes;
  for (const ModelNode& node : model.nodes) read.insert(node.source_index);
  for (const ModelMesh& mesh : model.meshes) drawn.insert(model.nodes[mesh.node].source_index);
  for (const json::value& node : list_at(root, "/nodes"))
    meshes.insert(index_at(node, "/mesh", SIZE_MAX).value_or(SIZE_MAX));
  warn_of(warnings, "nodes outside its scene are left out",
          names_in(root, "/nodes", [&](const json::value& node, size_t index) {
            return has(node, "/mesh") ? !drawn.contains(index) : !read.contains(index) && has(node, "/extensions");
          }));
  warn_of(warnings, "meshes that no node has are left out",
          names_in(root, "/meshes", [&](auto&, size_t mesh) { return !meshes.contains(mesh); }));
  warn_of(warnings, "instances cannot be skinned, so these nodes are rigid",
          names_in(root, "/nodes", [](const json::value& node, size_t) {
            return has(node, "/skin") && has(node, "/extensions/EXT_mesh_gpu_instancing");
          }));
  const std::set<size_t> materials = materials_in_use(root);
  warn_of(warnings, "materials that no mesh has are left out",
          names_in(root, "/materials", [&](auto&, size_t material) { return !materials.contains(material); }));

  const auto plays_in_part = [&](const json::value& clip, size_t) {
    return std::ranges::any_of(list_at(clip, "/channels"), [&](const json::value& channel) {
      return !read.contains(index_at(channel, "/target/node", SIZE_MAX).value_or(SIZE_MAX)) ||
             !std::ranges::contains(std::to_array<std::string_view>({"translation", "rotation", "scale", "weights"}),
                                    text_at(channel, "/target/path"));
    });
  };
  warn_of(warnings, "these clips also change something other than its scene's nodes, which is not played",
          names_in(root, "/animations", plays_in_part));
}

/// Custom properties. Exporters keep the names of morph targets among them, which nobody would miss.
bool has_extras(const json::value& entry, size_t) {
  const auto extras = entry.try_at("extras");
  return extras && extras->is_object() && extras->get_object().size() > extras->get_object().count("targetNames");
}

}  // namespace

void warn_of(Warnings& warnings, std::string_view what, std::span<const std::string> names) {
  if (names.empty()) return;
  std::string& text = warnings.emplace_back(concat(what, ": "));
  const size_t shown = std::min(names.size(), kMaxNamesInWarning);
  for (size_t i = 0; i < shown; ++i)
    text += concat(i == 0 ? "" : i + 1 == names.size() ? " and " : ", ", quote(names[i]));
  if (names.size() > shown) text += concat(" and ", names.size() - shown, " more");
}

Warnings list_losses(const json::value& root, const Model& model) {
  Warnings warnings;
  for (const json::value& said : list_at(root, concat("/asset/extras/", kConversionWarningsKey))) {
    const std::string text(truncate_utf8(text_at(said, ""), kMaxWarningBytes));
    if (warnings.size() < kMaxConversionWarnings) warnings.push_back(is_printable(text) ? text : quote(text));
  }

  Names extensions;
  for (const json::value& used : list_at(root, "/extensionsUsed")) {
    if (!is_supported_extension(text_at(used, ""))) extensions.push_back(text_at(used, ""));
  }
  warn_of(warnings, "these extensions are not supported, so it is drawn without them", extensions);
  list_scene_losses(root, model, warnings);
  list_vertex_losses(root, warnings);

  Names annotated;
  for (const char* list : {"/scenes", "/nodes", "/meshes", "/materials", "/animations"})
    annotated.append_range(names_in(root, list, has_extras));
  warn_of(warnings, "custom properties are not read, on", annotated);

  Names clips;
  for (const Clip& clip : model.clips) clips.append_range(clip.name ? Names{*clip.name} : Names());
  warn_of(warnings, "a name picks the first clip that has it, and an index picks the others; several are called",
          repeated(clips));
  warn_of(warnings, "a name picks the first node that has it, and several are called",
          repeated(Names(std::from_range, model.nodes | std::views::transform(&ModelNode::name))));
  return warnings;
}

}  // namespace dw::gltf
