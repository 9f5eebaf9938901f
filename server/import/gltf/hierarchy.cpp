#include "import/gltf/hierarchy.h"

#include <algorithm>

#include "import/limits.h"

namespace dw::gltf {
namespace {

Mat44 matrix_at(Floats numbers, size_t index) {
  const auto column = [&](size_t i) { return Vec3(vector_at(numbers, 4, 4 * index + i)); };
  return {Vec4(column(0), 0), Vec4(column(1), 0), Vec4(column(2), 0), column(3)};
}

/// Gives a direction to each axis that a scale of zero has flattened.
void complete_basis(std::array<Vec3, 3>& axes) {
  const auto is_missing = [](Vec3 axis) { return axis.IsNearZero(); };
  if (std::ranges::all_of(axes, is_missing)) axes = {Vec3::sAxisX(), Vec3::sAxisY(), Vec3::sAxisZ()};
  for (size_t i = 0; i < 3; ++i) {
    const Vec3 next = axes[(i + 1) % 3];
    const Vec3 last = axes[(i + 2) % 3];
    if (!is_missing(axes[i])) continue;
    axes[i] = next.Cross(last).NormalizedOr((is_missing(next) ? last : next).GetNormalizedPerpendicular());
  }
}

/// A mirror goes into the X scale, as it does in three.js. glTF allows no shear.
Transform decompose(const Mat44& matrix) {
  std::array axes{matrix.GetAxisX(), matrix.GetAxisY(), matrix.GetAxisZ()};
  Vec3 scale(axes[0].Length(), axes[1].Length(), axes[2].Length());
  for (Vec3& axis : axes) axis = axis.NormalizedOr(Vec3::sZero());
  if (axes[0].Dot(axes[1].Cross(axes[2])) < 0) {
    axes[0] = -axes[0];
    scale.SetX(-scale.GetX());
  }
  complete_basis(axes);
  const Mat44 rotation(Vec4(axes[0], 0), Vec4(axes[1], 0), Vec4(axes[2], 0), Vec3::sZero());
  return {matrix.GetTranslation(), to_rotation(rotation.GetQuaternion().GetXYZW()), scale};
}

Transform read_transform(const Field& node) {
  if (node["matrix"]) {
    std::array<float, 16> matrix{};
    read_numbers(node["matrix"], matrix);
    return decompose(matrix_at(matrix, 0));
  }
  std::array<float, 3> translation{0, 0, 0};
  std::array<float, 4> rotation{0, 0, 0, 1};
  std::array<float, 3> scale{1, 1, 1};
  read_numbers(node["translation"], translation);
  read_numbers(node["rotation"], rotation);
  read_numbers(node["scale"], scale);
  return {Vec3(vector_at(translation, 3, 0)), to_rotation(vector_at(rotation, 4, 0)), Vec3(vector_at(scale, 3, 0))};
}

/// The file's nodes as trees, by their indices in the file.
struct Forest {
  std::vector<int32_t> parents;
  std::vector<std::vector<size_t>> children;
  std::vector<int32_t> roots;
};

/// Each node with all of its descendants, parents first.
std::vector<size_t> walk(const Forest& forest, size_t root) {
  std::vector<size_t> order;
  for (std::vector<size_t> pending{root}; !pending.empty();) {
    const size_t node = order.emplace_back(pending.back());
    pending.pop_back();
    pending.insert(pending.end(), forest.children[node].rbegin(), forest.children[node].rend());
  }
  return order;
}

Forest read_forest(std::span<const Field> nodes) {
  const std::vector<int32_t> none(nodes.size(), kNone);
  Forest forest{.parents = none, .children = std::vector<std::vector<size_t>>(nodes.size()), .roots = none};
  for (size_t parent = 0; parent < nodes.size(); ++parent) {
    for (const Field& field : nodes[parent]["children"].elements(kMaxModelNodes)) {
      const std::optional child = index_below(field, nodes.size());
      if (child && forest.parents[*child] != kNone) field.reject(concat("node ", *child, " already has a parent"));
      if (!field.ok()) return forest;
      forest.parents[*child] = static_cast<int32_t>(parent);
      forest.children[parent].push_back(*child);
    }
  }
  for (size_t root = 0; root < nodes.size(); ++root) {
    if (forest.parents[root] != kNone) continue;
    for (const size_t node : walk(forest, root)) forest.roots[node] = static_cast<int32_t>(root);
  }
  // With one parent each, only the nodes on or under a cycle have no root.
  const auto unreached = std::ranges::find(forest.roots, kNone);
  if (unreached != forest.roots.end()) nodes[unreached - forest.roots.begin()].reject("its ancestors form a cycle");
  return forest;
}

void place_tree(Hierarchy& hierarchy, const Forest& forest, size_t root) {
  for (const size_t source : walk(forest, root)) {
    const int32_t parent = forest.parents[source];
    hierarchy.placed[source] = static_cast<int32_t>(hierarchy.nodes.size());
    hierarchy.nodes.push_back({.name = name_of(hierarchy.sources[source], source),
                               .source_index = static_cast<uint32_t>(source),
                               .parent = parent == kNone ? kNone : hierarchy.placed[parent],
                               .rest = read_transform(hierarchy.sources[source])});
  }
}

Field default_scene(const Field& root) {
  const std::vector<Field> scenes = objects(root["scenes"], kMaxGltfEntries, "scenes");
  if (scenes.empty()) root.reject("the model has no scene, so there is nothing to show");
  return root["scene"] || scenes.empty() ? entry(root["scene"], scenes) : scenes.front();
}

}  // namespace

Quat to_rotation(Vec4 stored) {
  const float largest = Vec4::sMax(stored, -stored).ReduceMax();
  return largest > 0 ? Quat((stored / largest).Normalized()) : Quat::sIdentity();
}

Vec4 vector_at(Floats numbers, size_t width, size_t index) {
  const Floats element = numbers.subspan(index * width, width);
  return {element[0], element[1], element[2], width == 4 ? element[3] : 0};
}

Hierarchy read_hierarchy(const Field& root) {
  Hierarchy hierarchy{.sources = objects(root["nodes"], kMaxModelNodes, "nodes")};
  const size_t count = hierarchy.sources.size();
  hierarchy.placed.assign(count, kNone);
  const Forest forest = read_forest(hierarchy.sources);

  for (const Field& field : default_scene(root)["nodes"].elements(kMaxModelNodes)) {
    const std::optional node = index_below(field, count);
    if (node && forest.parents[*node] != kNone) field.reject(concat("node ", *node, " is not a root"));
    if (field.ok() && hierarchy.placed[*node] == kNone) place_tree(hierarchy, forest, *node);
  }
  hierarchy.nodes_in_scene = hierarchy.nodes.size();

  for (const Field& skin : objects(root["skins"], kMaxModelJoints, "skins")) {
    for (const Field& field : skin["joints"].elements(kMaxGltfEntries)) {
      const std::optional joint = index_below(field, count);
      if (joint && hierarchy.placed[*joint] == kNone) place_tree(hierarchy, forest, forest.roots[*joint]);
    }
  }
  return hierarchy;
}

std::vector<Skin> read_skins(const Field& root, const Hierarchy& hierarchy, Accessors& accessors) {
  std::vector<Skin> skins;
  size_t total_joints = 0;
  for (const Field& field : root["skins"].elements(kMaxModelJoints)) {
    const std::vector<Field> joints = field["joints"].elements(kMaxGltfEntries);
    const Field matrices = field["inverseBindMatrices"];
    const Floats inverse_binds = matrices ? accessors.floats(matrices, 16) : Floats();
    if (joints.empty()) field.reject("has no joints");
    if (matrices && inverse_binds.size() < 16 * joints.size()) matrices.reject("has fewer matrices than joints");
    total_joints += joints.size();
    if (!within_limit(field, total_joints, kMaxModelJoints, "joints")) break;

    Skin& skin = skins.emplace_back();
    for (size_t i = 0; i < joints.size(); ++i) {
      skin.joints.push_back({.node = static_cast<uint32_t>(hierarchy.placed[whole(joints[i])]),
                             .inverse_bind = matrices ? matrix_at(inverse_binds, i) : Mat44::sIdentity()});
    }
  }
  return skins;
}

std::vector<Mat44> read_instances(const Field& node, Accessors& accessors) {
  const Field attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  if (!attributes || !attributes.value().is_object()) return {};

  // Attributes of the application's own count too: they may be the only ones.
  std::optional<size_t> count;
  for (const auto& member : attributes.value().get_object()) {
    if (!is_printable(member.key())) attributes.reject("a name is malformed");
    const Field index = attributes[member.key()];
    const size_t width = accessors.format(index).width;
    const size_t elements = accessors.floats(index, width).size() / width;
    if (elements == 0 || elements != count.value_or(elements)) attributes.reject("must have one count, above zero");
    count = elements;
  }
  const auto read = [&](std::string_view name, size_t width) {
    return attributes[name] ? accessors.floats(attributes[name], width) : Floats();
  };
  const Floats translations = read("TRANSLATION", 3);
  const Floats rotations = read("ROTATION", 4);
  const Floats scales = read("SCALE", 3);
  if (!count || !within_limit(attributes, *count, kMaxModelInstances, "instances")) return {};

  std::vector<Mat44> instances;
  for (size_t i = 0; i < *count; ++i) {
    Transform transform;
    if (!translations.empty()) transform.translation = Vec3(vector_at(translations, 3, i));
    if (!rotations.empty()) transform.rotation = to_rotation(vector_at(rotations, 4, i));
    if (!scales.empty()) transform.scale = Vec3(vector_at(scales, 3, i));
    instances.push_back(transform.matrix());
  }
  return instances;
}

}  // namespace dw::gltf
