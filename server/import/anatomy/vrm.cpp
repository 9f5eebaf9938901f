#include "import/anatomy/vrm.h"

#include "animation/procedural/ik.h"
#include "import/gltf/reading/loose.h"

namespace dw {
namespace {

using gltf::index_at;
using gltf::list_at;
using gltf::text_at;

/// Metres. VRM 0.x gives the last joint of a chain a tail this long.
constexpr float kLeafTail = 0.07F;

float number_at(const json::value& owner, std::string_view pointer, float otherwise, float low = -1e3F,
                float high = 1e3F) {
  const auto found = owner.try_at_pointer(pointer);
  return found && found->is_number() ? static_cast<float>(std::clamp<double>(found->to_number<double>(), low, high))
                                     : otherwise;
}

/// VRM 1.0 has a list, and 0.x an object.
Vec3 vector_at(const json::value& owner, std::string_view pointer, Vec3 otherwise = Vec3::sZero()) {
  const auto axis = [&](uint32_t index) {
    return number_at(owner, concat(pointer, '/', index),
                     number_at(owner, concat(pointer, '/', "xyz"[index]), otherwise[index]));
  };
  return {axis(0), axis(1), axis(2)};
}

class VrmReader {
 public:
  VrmReader(const json::value& root, Model& model, Warnings& warnings)
      : root_(root), model_(model), anatomy_(model.anatomy), warnings_(warnings) {
    for (uint32_t node = 0; node < model.nodes.size(); ++node) placed_[model.nodes[node].source_index] = node;
  }

  void read() {
    for (const char* extension : {"VRMC_vrm", "VRMC_vrm_animation"}) {
      if (const auto vrm = root_.try_at_pointer(concat("/extensions/", extension))) read_1(*vrm);
    }
    if (const auto vrm = root_.try_at_pointer("/extensions/VRM"); vrm && !anatomy_.is_vrm) read_0(*vrm);
    read_springs_1();
    std::ranges::stable_sort(anatomy_.springs, {}, &SpringJoint::node);
    anatomy_.springs.erase(std::ranges::unique(anatomy_.springs, {}, &SpringJoint::node).begin(),
                           anatomy_.springs.end());
    if (has_too_many_) {
      warnings_.push_back(
          concat("only ", kMaxSpringJoints, " spring joints swing, against only ", kMaxSpringColliders, " colliders"));
    }
    const auto animation = root_.try_at_pointer("/extensions/VRMC_vrm_animation");
    const auto expressions = animation ? animation->try_at_pointer("/expressions/preset") : animation;
    if ((expressions && expressions->is_object() && !expressions->get_object().empty()) ||
        (animation && animation->try_at("lookAt")))
      warnings_.emplace_back("only its bones are played, and not its expressions or its gaze");
  }

 private:
  int32_t node_at(const json::value& owner, std::string_view pointer) const {
    const auto found = placed_.find(index_at(owner, pointer, kMaxModelNodes).value_or(SIZE_MAX));
    return found == placed_.end() ? kNone : static_cast<int32_t>(found->second);
  }

  void read_1(const json::value& vrm) {
    anatomy_.is_vrm = true;
    anatomy_.bones.clear();
    for (const std::string_view name : bone_names())
      anatomy_.bones.push_back(node_at(vrm, concat("/humanoid/humanBones/", name, "/node")));
  }

  /// Any glTF file may have them.
  void read_springs_1() {
    const auto springs = root_.try_at_pointer("/extensions/VRMC_springBone");
    if (!springs) return;
    std::vector<uint64_t> colliders;
    for (const json::value& each : list_at(*springs, "/colliders")) {
      const std::string shape = each.try_at_pointer("/shape/capsule") ? "/shape/capsule" : "/shape/sphere";
      const Vec3 from = vector_at(each, shape + "/offset");
      colliders.push_back(add_collider(node_at(each, "/node"), from,
                                       shape.ends_with("sphere") ? from : vector_at(each, shape + "/tail"),
                                       number_at(each, shape + "/radius", 0, 0)));
    }
    std::vector<uint64_t> groups;
    for (const json::value& group : list_at(*springs, "/colliderGroups"))
      groups.push_back(any_of(group, "/colliders", colliders));
    for (const json::value& spring : list_at(*springs, "/springs")) {
      const std::span<const json::value> joints = list_at(spring, "/joints");
      for (size_t i = 0; i + 1 < joints.size(); ++i) {
        const int32_t node = node_at(joints[i], "/node");
        add_spring(node, position_under(node, node_at(joints[i + 1], "/node")), joints[i], "/stiffness", spring,
                   groups);
      }
    }
  }

  void read_0(const json::value& vrm) {
    anatomy_.is_vrm = true;
    anatomy_.bones.assign(kBoneCount, kNone);
    for (const json::value& listed : list_at(vrm, "/humanoid/humanBones")) {
      std::string name = text_at(listed, "/bone");
      // Its thumbs have the names of the other fingers' joints.
      for (const auto& [old_name, new_name] :
           {std::pair("ThumbProximal", "ThumbMetacarpal"), std::pair("ThumbIntermediate", "ThumbProximal")}) {
        if (name.ends_with(old_name)) name = name.substr(0, name.find("Thumb")) + new_name;
      }
      if (const auto found = std::ranges::find(bone_names(), name); found != bone_names().end())
        anatomy_.bones[found - bone_names().begin()] = node_at(listed, "/node");
    }

    std::vector<uint64_t> groups;
    for (const json::value& group : list_at(vrm, "/secondaryAnimation/colliderGroups")) {
      uint64_t& bits = groups.emplace_back();
      for (const json::value& each : list_at(group, "/colliders")) {
        // It is left in Unity's axes.
        const Vec3 offset = vector_at(each, "/offset") * Vec3(1, 1, -1);
        bits |= add_collider(node_at(group, "/node"), offset, offset, number_at(each, "/radius", 0, 0));
      }
    }
    const std::vector<uint32_t> ends = subtree_ends(model_);
    for (const json::value& group : list_at(vrm, "/secondaryAnimation/boneGroups")) {
      for (const json::value& listed : list_at(group, "/bones")) {
        const int32_t first = node_at(listed, "");
        for (int32_t node = first; first != kNone && std::cmp_less(node, ends[first]) && !has_too_many_joints();
             ++node) {
          const Transform& rest = model_.nodes[node].rest;
          const Vec3 tail = std::cmp_greater(ends[node], node + 1)
                                ? model_.nodes[node + 1].rest.translation
                                : rest.rotation.Conjugated() * rest.translation.NormalizedOr(Vec3::sZero()) * kLeafTail;
          add_spring(node, tail, group, "/stiffiness", group, groups);
        }
      }
    }
  }

  /// Gives its bit.
  uint64_t add_collider(int32_t node, Vec3 from, Vec3 to, float radius) {
    has_too_many_ |= anatomy_.colliders.size() == kMaxSpringColliders;
    if (node == kNone || anatomy_.colliders.size() == kMaxSpringColliders) return 0;
    anatomy_.colliders.push_back({static_cast<uint32_t>(node), to_float3(from), to_float3(to), radius});
    return uint64_t{1} << (anatomy_.colliders.size() - 1);
  }

  static uint64_t any_of(const json::value& owner, std::string_view list, std::span<const uint64_t> bits) {
    uint64_t all = 0;
    for (const json::value& listed : list_at(owner, list)) {
      if (const std::optional<size_t> index = index_at(listed, "", bits.size())) all |= bits[*index];
    }
    return all;
  }

  /// Zero unless the one is above the other.
  Vec3 position_under(int32_t ancestor, int32_t node) const {
    Vec3 position = Vec3::sZero();
    for (; node != kNone && node != ancestor; node = model_.nodes[node].parent)
      position = model_.nodes[node].rest.matrix() * position;
    return node == kNone ? Vec3::sZero() : position;
  }

  bool has_too_many_joints() {
    has_too_many_ |= anatomy_.springs.size() == kMaxSpringJoints;
    return anatomy_.springs.size() == kMaxSpringJoints;
  }

  void add_spring(int32_t node, Vec3 tail, const json::value& joint, std::string_view stiffness,
                  const json::value& spring, std::span<const uint64_t> groups) {
    if (node == kNone || tail.IsNearZero() || !is_finite(to_float3(tail)) || has_too_many_joints()) return;
    anatomy_.springs.push_back(
        {static_cast<uint32_t>(node), to_float3(tail), number_at(joint, "/hitRadius", 0, 0),
         number_at(joint, stiffness, 1, 0), number_at(joint, "/dragForce", 0.5F, 0, 1),
         to_float3(vector_at(joint, "/gravityDir", -Vec3::sAxisY()) * number_at(joint, "/gravityPower", 0)),
         node_at(spring, "/center"), any_of(spring, "/colliderGroups", groups)});
  }

  const json::value& root_;
  Model& model_;
  Anatomy& anatomy_;
  Warnings& warnings_;
  /// From a node's index in the file to the model's.
  std::map<size_t, uint32_t> placed_;
  bool has_too_many_ = false;
};

}  // namespace

void read_vrm(const json::value& root, Model& model, Warnings& warnings) { VrmReader(root, model, warnings).read(); }

}  // namespace dw
