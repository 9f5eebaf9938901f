#include "import/anatomy/find_bones.h"

#include <cctype>
#include <set>

#include "animation/procedural/ik.h"

namespace dw {
namespace {

using Words = std::initializer_list<std::string_view>;

/// What a node's name says of it.
struct Name {
  std::optional<Side> side;
  /// In lower case, without its side, digits and marks: "upperarm".
  std::string rest;
  /// It is a mesh, or a rig's control.
  bool is_helper = false;

  bool has(Words words) const {
    return !is_helper && std::ranges::any_of(words, [&](std::string_view word) { return rest.contains(word); });
  }
};

/// "mixamorig:LeftUpLeg" is left, up and leg.
std::vector<std::string> split_words(std::string_view name) {
  name = name.substr(name.find_last_of(":|") + 1);
  const auto is = [&](int (*kind)(int), size_t at) { return at < name.size() && kind(static_cast<uint8_t>(name[at])); };
  std::vector<std::string> words;
  for (size_t at = 0; at < name.size(); ++at) {
    if (!is(std::isalpha, at)) continue;
    if (!is(std::isalpha, at - 1) || (is(std::isupper, at) && (is(std::islower, at - 1) || is(std::islower, at + 1))))
      words.emplace_back();
    words.back() += static_cast<char>(std::tolower(name[at]));
  }
  return words;
}

Name read_name(std::string_view text) {
  Name name;
  for (std::string_view word : split_words(text)) {
    for (const auto& [prefix, side] : {std::pair("left", Side::Left), std::pair("right", Side::Right)}) {
      if (word != std::string_view(prefix, 1) && !word.starts_with(prefix)) continue;
      name.side = side;
      word.remove_prefix(std::min(word.size(), std::strlen(prefix)));
    }
    name.is_helper |=
        std::ranges::contains(Words{"ik", "ctrl", "control", "pole", "target", "twist", "roll", "end", "nub"}, word);
    if (word != "armature") name.rest += word;
  }
  return name;
}

class BoneFinder {
 public:
  explicit BoneFinder(const Model& model) : model_(model), ends_(subtree_ends(model)) {
    for (const ModelNode& node : model.nodes) names_.push_back(read_name(node.name));
    for (const Skin& skin : model.skins) {
      for (const Joint& joint : skin.joints) joints_.insert(joint.node);
    }
    // A robot's limbs may be meshes themselves.
    for (const ModelMesh& mesh : model.meshes)
      names_[mesh.node].is_helper |= !joints_.empty() && !joints_.contains(mesh.node);
  }

  std::vector<int32_t> find() && {
    for (const Side side : kBothSides) {
      find_limb(side, Bone::UpperLeg, {"leg", "thigh", "hip"}, {"leg", "shin", "calf", "knee"}, {"foot", "ankle"},
                "leg");
      find_limb(side, Bone::UpperArm, {"arm", "shldr", "shoulder"}, {"arm", "elbow"}, {"hand"}, "arm");
      find_extremities(side);
    }
    find_trunk();
    return std::ranges::count(bones_, kNone) == kBoneCount ? std::vector<int32_t>() : std::move(bones_);
  }

 private:
  int32_t parent(int32_t node) const { return node == kNone ? kNone : model_.nodes[node].parent; }

  template <class Fits>
  int32_t first_under(int32_t root, const Fits& fits) const {
    for (int32_t node = root + 1; root != kNone && std::cmp_less(node, ends_[root]); ++node) {
      if (fits(names_[node])) return node;
    }
    return kNone;
  }

  int32_t common_ancestor(int32_t one, int32_t other) const {
    while (one != other && one != kNone && other != kNone) one > other ? one = parent(one) : other = parent(other);
    return one == other ? one : kNone;
  }

  /// Of the chains of three that have such names, the first that the skin follows, or else the first. The likelier
  /// words for the upper bone come first, since a "shoulder" or a "hip" may be the bone before it.
  void find_limb(Side side, Bone upper_bone, Words upper_words, Words lower_words, Words end_words,
                 std::string_view plain) {
    const auto is_upper = [](const Name& name) { return name.has({"upper", "upleg", "thigh"}); };
    const auto is_lower = [&](const Name& name) { return name.has(lower_words) && !is_upper(name); };
    const auto chain_from = [&](int32_t upper) -> std::array<int32_t, 3> {
      const int32_t lower = first_under(upper, is_lower);
      int32_t end = first_under(lower, [&](const Name& name) { return name.has(end_words); });
      if (end == kNone) end = first_under(lower, [&](const Name& name) { return name.has({"wrist", plain}); });
      return {upper, lower, end};
    };
    std::optional<std::array<int32_t, 3>> found;
    const auto is_followed = [&] { return found && (joints_.empty() || joints_.contains((*found)[0])); };
    for (const std::string_view word : upper_words) {
      for (int32_t node = 0; std::cmp_less(node, names_.size()) && !is_followed(); ++node) {
        if (names_[node].side != side || !names_[node].has({word}) || names_[node].has({"lower", "fore"})) continue;
        const std::array chain = chain_from(node);
        if (chain[2] != kNone && (!found || joints_.contains(node))) found = chain;
      }
    }
    if (found) std::ranges::copy(*found, &bones_[bone(upper_bone, side)]);
  }

  void find_extremities(Side side) {
    bones_[bone(Bone::Toes, side)] =
        first_under(bones_[bone(Bone::Foot, side)], [](const Name& name) { return name.has({"toe", "ball"}); });
    if (const int32_t above = parent(bones_[bone(Bone::UpperArm, side)]); above != kNone && names_[above].side == side)
      bones_[bone(Bone::Shoulder, side)] = above;

    for (size_t finger = 0; finger < kFingers; ++finger) {
      constexpr std::string_view kNames[][2] = {
          {"thumb", "thumb"}, {"index", "index"}, {"middle", "mid"}, {"ring", "ring"}, {"little", "pinky"}};
      const auto is_joint = [&](const Name& name) {
        return name.has({kNames[finger][0], kNames[finger][1]}) && (finger == 0 || !name.has({"metacarpal"}));
      };
      int32_t above = bones_[bone(Bone::Hand, side)];
      for (size_t joint = 0; joint < 3; ++joint)
        above = bones_[finger_bone(side, finger, joint)] = first_under(above, is_joint);
    }
  }

  /// The hips are where the legs and the arms meet, and the back is the way up from there.
  void find_trunk() {
    const auto pair_of = [&](Bone which) {
      return common_ancestor(bones_[bone(which)], bones_[bone(which, Side::Right)]);
    };
    const int32_t top = pair_of(Bone::UpperArm);
    const int32_t hips = bones_[bone(Bone::Hips)] = common_ancestor(pair_of(Bone::UpperLeg), top);
    if (hips == kNone) return;

    int32_t& head = bones_[bone(Bone::Head)];
    const auto is_neck = [](const Name& name) { return !name.side && name.has({"neck"}); };
    head = first_under(hips, [](const Name& name) { return !name.side && name.has({"head"}); });
    int32_t neck = first_under(hips, is_neck);
    if (head == kNone) head = first_under(neck, is_neck);
    if (head == kNone) head = std::exchange(neck, kNone);
    if (common_ancestor(neck, head) == neck) bones_[bone(Bone::Neck)] = neck;

    // Some rigs hang the arms from the neck.
    std::vector<int32_t> back;
    for (int32_t node = top == neck ? parent(top) : top; node > hips; node = parent(node))
      back.insert(back.begin(), node);
    if (back.size() > 3) back = {back.front(), back[back.size() / 2], back.back()};
    std::ranges::copy(back, &bones_[bone(Bone::Spine)]);
  }

  const Model& model_;
  std::vector<uint32_t> ends_;
  std::vector<Name> names_;
  std::set<uint32_t> joints_;
  std::vector<int32_t> bones_ = std::vector(kBoneCount, kNone);
};

}  // namespace

std::vector<int32_t> find_bones(const Model& model) {
  // The search takes up to the square of this.
  constexpr size_t kMaxNodes = 4096;
  return model.nodes.size() <= kMaxNodes ? BoneFinder(model).find() : std::vector<int32_t>();
}

}  // namespace dw
