#include "import/models/gltf_writer.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <assimp/scene.h>

#include "import/binary.h"
#include "import/gltf/losses.h"
#include "import/gltf/reading/container.h"
#include "import/limits.h"

namespace dw {
namespace {

constexpr int kUint16 = 5123;
constexpr int kUint32 = 5125;
constexpr int kFloat = 5126;
constexpr double kUsualTicksPerSecond = 25;
constexpr size_t kMaxUvSets = 4;

std::string_view type_of_width(size_t width) {
  constexpr std::string_view kTypes[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
  return width == 16 ? "MAT4" : kTypes[width - 1];
}

/// JSON has no other numbers.
float finite(float number) { return std::isfinite(number) ? number : 0; }

template <class Vector>
std::vector<float> flatten(const Vector* vectors, size_t count, unsigned width) {
  std::vector<float> numbers;
  numbers.reserve(count * width);
  for (const Vector& vector : std::span(vectors, count)) {
    for (unsigned i = 0; i < width; ++i) numbers.push_back(vector[i]);
  }
  return numbers;
}

/// The joints of the meshes of one node.
struct SkinInMaking {
  json::array joints;
  std::vector<float> inverse_binds;
  std::map<size_t, uint32_t> index_of_node;
};

class SceneWriter {
 public:
  explicit SceneWriter(const aiScene& scene) : scene_(scene) {}

  Result<Bytes> write() && {
    list_nodes();
    if (nodes_.size() > kMaxModelNodes)
      return fail(ErrorCode::Limit, "the model has more than ", kMaxModelNodes, " nodes");
    materials_ = write_materials(scene_, out_);
    for (const aiNode* node : nodes_) out_.add("nodes", write_node(*node));
    for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights)) add_light(*light);
    for (const aiAnimation* clip : std::span(scene_.mAnimations, scene_.mNumAnimations)) add_clip(*clip);

    std::vector<std::string> cameras;
    for (const aiCamera* camera : std::span(scene_.mCameras, scene_.mNumCameras))
      cameras.push_back(to_text(camera->mName));
    gltf::warn_of(out_.warnings, "its cameras are not used", cameras);
    gltf::warn_of(out_.warnings, "only point, spot and directional lights shine, and not", unlit_);

    const json::object extras{{gltf::kConversionWarningsKey, json::array(out_.warnings.begin(), out_.warnings.end())}};
    out_.root["asset"] = json::object{{"version", "2.0"}, {"generator", "Darkwind"}, {"extras", extras}};
    if (!lights_.empty()) {
      out_.root["extensions"] = json::object{{"KHR_lights_punctual", json::object{{"lights", lights_}}}};
      out_.add("extensionsUsed", "KHR_lights_punctual");
    }
    out_.add("scenes", json::object{{"nodes", json::array{0}}});
    out_.add("buffers", json::object{{"byteLength", out_.binary.size()}});
    return gltf::write_glb(out_.root, out_.binary);
  }

 private:
  void list_nodes() {
    nodes_ = {scene_.mRootNode};
    for (size_t index = 0; index < nodes_.size(); ++index) {
      const aiNode& node = *nodes_[index];
      indices_[&node] = index;
      named_.emplace(node.mName.C_Str(), index);
      nodes_.append_range(std::span(node.mChildren, node.mNumChildren));
    }
  }

  std::optional<size_t> find_node(const aiString& name) const {
    const auto found = named_.find(name.C_Str());
    return found == named_.end() ? std::nullopt : std::optional(found->second);
  }

  json::object write_node(const aiNode& node) {
    aiVector3D scale;
    aiQuaternion turn;
    aiVector3D move;
    node.mTransformation.Decompose(scale, turn, move);
    json::object written{{"name", node.mParent ? to_text(node.mName) : "root"},
                         {"translation", json::array{finite(move.x), finite(move.y), finite(move.z)}},
                         {"rotation", json::array{finite(turn.x), finite(turn.y), finite(turn.z), finite(turn.w)}},
                         {"scale", json::array{finite(scale.x), finite(scale.y), finite(scale.z)}}};
    json::array children;
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) children.push_back(indices_.at(child));
    if (!children.empty()) written["children"] = std::move(children);
    if (node.mNumMeshes == 0) return written;

    const auto [known, is_new] = meshes_.try_emplace({node.mMeshes, node.mMeshes + node.mNumMeshes});
    if (is_new) known->second = add_mesh(node);
    written.insert(known->second.begin(), known->second.end());
    return written;
  }

  /// Gives the node's `mesh`, and its `skin` if it has one.
  json::object add_mesh(const aiNode& node) {
    const auto parts = std::span(node.mMeshes, node.mNumMeshes) |
                       std::views::transform([&](unsigned index) -> const aiMesh& { return *scene_.mMeshes[index]; });
    const bool is_skinned = std::ranges::any_of(parts, &aiMesh::HasBones);
    SkinInMaking skin;
    json::array primitives;
    for (const aiMesh& part : parts) {
      json::object& primitive = primitives.emplace_back(write_primitive(part)).get_object();
      if (is_skinned) add_influences(part, indices_.at(&node), skin, primitive.at("attributes").get_object());
    }
    json::object keys{{"mesh", out_.add("meshes", json::object{{"primitives", std::move(primitives)}})}};
    if (is_skinned) {
      keys["skin"] = out_.add("skins", json::object{{"joints", std::move(skin.joints)},
                                                    {"inverseBindMatrices", out_.add_floats(skin.inverse_binds, 16)}});
    }
    return keys;
  }

  json::object write_primitive(const aiMesh& mesh) {
    const size_t count = mesh.mNumVertices;
    json::object attributes{{"POSITION", out_.add_floats(flatten(mesh.mVertices, count, 3), 3)}};
    if (mesh.HasNormals()) attributes["NORMAL"] = out_.add_floats(flatten(mesh.mNormals, count, 3), 3);
    if (mesh.HasVertexColors(0)) attributes["COLOR_0"] = out_.add_floats(flatten(mesh.mColors[0], count, 4), 4);
    for (unsigned set = 0; set < kMaxUvSets && mesh.HasTextureCoords(set); ++set)
      attributes[concat("TEXCOORD_", set)] = out_.add_floats(flatten(mesh.mTextureCoords[set], count, 2), 2);
    if (mesh.HasVertexColors(1) || mesh.HasTextureCoords(kMaxUvSets))
      out_.warnings.push_back(
          concat("further colours or texture coordinates of ", quote(to_text(mesh.mName)), " are left out"));

    std::vector<uint32_t> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
      indices.append_range(std::span(face.mIndices, face.mNumIndices));
    const unsigned corners = mesh.HasFaces() ? mesh.mFaces[0].mNumIndices : 1;
    json::object primitive{{"attributes", std::move(attributes)},
                           {"material", materials_.at(mesh.mMaterialIndex)},
                           {"mode", corners == 3 ? 4 : corners - 1}};
    if (!indices.empty()) primitive["indices"] = out_.add_integers(indices, 1);

    json::array targets;
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
      json::object& target = targets.emplace_back(json::object()).get_object();
      const auto add_offsets = [&](std::string_view name, const aiVector3D* moved, const aiVector3D* rest) {
        if (!moved || !rest || shape->mNumVertices != count) return;
        std::vector<aiVector3D> offsets(count);
        std::transform(moved, moved + count, rest, offsets.begin(), std::minus());
        target[name] = out_.add_floats(flatten(offsets.data(), count, 3), 3);
      };
      add_offsets("POSITION", shape->mVertices, mesh.mVertices);
      add_offsets("NORMAL", shape->mNormals, mesh.mNormals);
    }
    if (!targets.empty()) primitive["targets"] = std::move(targets);
    return primitive;
  }

  static uint32_t joint_of(SkinInMaking& skin, size_t node, aiMatrix4x4 inverse_bind) {
    const auto [known, is_new] = skin.index_of_node.try_emplace(node, skin.joints.size());
    if (is_new) {
      skin.joints.push_back(node);
      skin.inverse_binds.append_range(std::bit_cast<std::array<float, 16>>(inverse_bind.Transpose()));
    }
    return known->second;
  }

  void add_influences(const aiMesh& mesh, size_t own_node, SkinInMaking& skin, json::object& attributes) {
    std::vector<std::vector<std::pair<float, uint32_t>>> influences(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const uint32_t joint = joint_of(skin, find_node(bone->mName).value_or(own_node), bone->mOffsetMatrix);
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (weight.mWeight > 0) influences.at(weight.mVertexId).emplace_back(weight.mWeight, joint);
      }
    }
    size_t most = 1;
    for (auto& vertex : influences) {
      // A vertex that no bone moves stays with its node.
      if (vertex.empty()) vertex.emplace_back(1, joint_of(skin, own_node, {}));
      std::ranges::sort(vertex, std::greater());
      most = std::max(most, vertex.size());
    }
    for (size_t set = 0; 4 * set < most; ++set) {
      std::vector<uint32_t> joints;
      std::vector<float> weights;
      for (const auto& vertex : influences) {
        for (size_t i = 4 * set; i < 4 * set + 4; ++i) {
          weights.push_back(i < vertex.size() ? vertex[i].first : 0);
          joints.push_back(i < vertex.size() ? vertex[i].second : 0);
        }
      }
      attributes[concat("JOINTS_", set)] = out_.add_integers(joints, 4);
      attributes[concat("WEIGHTS_", set)] = out_.add_floats(weights, 4);
    }
  }

  void add_light(const aiLight& light) {
    const std::optional node = find_node(light.mName);
    const std::map<aiLightSourceType, std::string_view> types{
        {aiLightSource_POINT, "point"}, {aiLightSource_SPOT, "spot"}, {aiLightSource_DIRECTIONAL, "directional"}};
    if (!node || !types.contains(light.mType)) return unlit_.push_back(to_text(light.mName));

    const aiColor3D& color = light.mColorDiffuse;
    const float brightest = std::max({finite(color.r), finite(color.g), finite(color.b), 1e-6F});
    json::object written{
        {"type", types.at(light.mType)},
        {"intensity", brightest},
        {"color", json::array{finite(color.r) / brightest, finite(color.g) / brightest, finite(color.b) / brightest}}};
    if (light.mType == aiLightSource_SPOT) {
      written["spot"] = json::object{{"innerConeAngle", std::clamp(finite(light.mAngleInnerCone) / 2, 0.0F, kPi / 2)},
                                     {"outerConeAngle", std::clamp(finite(light.mAngleOuterCone) / 2, 0.0F, kPi / 2)}};
    }
    lights_.push_back(std::move(written));

    // A light of FBX shines along its node's -Y, and one of glTF along -Z.
    const json::object placed{
        {"name", to_text(light.mName) + " light"},
        {"rotation", json::array{-std::sqrt(0.5), 0, 0, std::sqrt(0.5)}},
        {"extensions", json::object{{"KHR_lights_punctual", json::object{{"light", lights_.size() - 1}}}}}};
    const size_t child = out_.add("nodes", placed);
    out_.root.at("nodes")
        .at(*node)
        .get_object()
        .emplace("children", json::array())
        .first->value()
        .get_array()
        .push_back(child);
  }

  void add_clip(const aiAnimation& clip) {
    const double rate = clip.mTicksPerSecond > 0 ? clip.mTicksPerSecond : kUsualTicksPerSecond;
    const auto moves = std::span(clip.mChannels, clip.mNumChannels);
    const auto morphs = std::span(clip.mMorphMeshChannels, clip.mNumMorphMeshChannels);
    // A take may begin anywhere on its file's timeline.
    double start = DBL_MAX;
    for (const aiNodeAnim* move : moves) {
      if (move->mNumRotationKeys > 1) start = std::min(start, move->mRotationKeys[0].mTime);
      if (move->mNumPositionKeys > 1) start = std::min(start, move->mPositionKeys[0].mTime);
    }
    if (start == DBL_MAX) start = 0;

    json::array samplers;
    json::array channels;
    const auto add = [&](std::optional<size_t> node, std::string_view path, const auto& keys, size_t width, auto put) {
      if (!node || keys.empty()) return;
      std::vector<float> times;
      std::vector<float> values;
      for (const auto& key : keys) {
        times.push_back(static_cast<float>(std::max(key.mTime - start, 0.0) / rate));
        put(key, values);
      }
      channels.push_back(
          json::object{{"sampler", samplers.size()}, {"target", json::object{{"node", *node}, {"path", path}}}});
      samplers.push_back(
          json::object{{"input", out_.add_floats(times, 1)}, {"output", out_.add_floats(values, width)}});
    };
    const auto put_vector = [](const aiVectorKey& key, std::vector<float>& values) {
      values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
    };
    const auto put_turn = [](const aiQuatKey& key, std::vector<float>& values) {
      values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
    };
    for (const aiNodeAnim* move : moves) {
      const std::optional node = find_node(move->mNodeName);
      add(node, "translation", std::span(move->mPositionKeys, move->mNumPositionKeys), 3, put_vector);
      add(node, "rotation", std::span(move->mRotationKeys, move->mNumRotationKeys), 4, put_turn);
      add(node, "scale", std::span(move->mScalingKeys, move->mNumScalingKeys), 3, put_vector);
    }
    for (const aiMeshMorphAnim* morph : morphs) {
      // The library may add "*" and a number to the node's name.
      const std::string_view name = morph->mName.C_Str();
      const std::optional node = find_node(morph->mName).or_else([&] {
        return find_node(aiString(std::string(name.substr(0, name.rfind('*')))));
      });
      const size_t targets =
          node && nodes_[*node]->mNumMeshes > 0 ? scene_.mMeshes[nodes_[*node]->mMeshes[0]]->mNumAnimMeshes : 0;
      if (targets == 0) {
        out_.warnings.push_back(
            concat("the morph keys of ", quote(to_text(morph->mName)), " fit no mesh, and are not played"));
        continue;
      }
      std::vector<float> weights(targets);
      add(node, "weights", std::span(morph->mKeys, morph->mNumKeys), 1,
          [&](const aiMeshMorphKey& key, std::vector<float>& values) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
              if (key.mValues[i] < targets) weights[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
            }
            values.append_range(weights);
          });
    }
    if (channels.empty())
      return out_.warnings.push_back(
          concat("the clip ", quote(to_text(clip.mName)), " moves nothing, and is left out"));
    out_.add("animations",
             json::object{
                 {"name", to_text(clip.mName)}, {"samplers", std::move(samplers)}, {"channels", std::move(channels)}});
  }

  const aiScene& scene_;
  GltfOutput out_;
  std::map<unsigned, size_t> materials_;
  /// Parents first.
  std::vector<const aiNode*> nodes_;
  std::map<const aiNode*, size_t> indices_;
  std::map<std::string, size_t> named_;
  /// By the library's meshes that it is made of.
  std::map<std::vector<unsigned>, json::object> meshes_;
  std::vector<std::string> unlit_;
  json::array lights_;
};

template <class Number>
ByteView bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const uint8_t*>(numbers.data()), numbers.size() * sizeof(Number)};
}

}  // namespace

size_t GltfOutput::add(std::string_view list, json::value entry) {
  json::array& entries = root.emplace(list, json::array()).first->value().get_array();
  entries.push_back(std::move(entry));
  return entries.size() - 1;
}

size_t GltfOutput::add_view(ByteView bytes) {
  pad_to_word(binary, 0);
  binary.append_range(bytes);
  return add("bufferViews",
             json::object{{"buffer", 0}, {"byteOffset", binary.size() - bytes.size()}, {"byteLength", bytes.size()}});
}

size_t GltfOutput::add_floats(std::span<const float> numbers, size_t width) {
  const std::vector<float> kept(std::from_range, numbers | std::views::transform(finite));
  json::object accessor{{"bufferView", add_view(bytes_of(kept))},
                        {"componentType", kFloat},
                        {"count", kept.size() / width},
                        {"type", type_of_width(width)}};
  // Positions and key times must state their bounds.
  if (!kept.empty() && (width == 1 || width == 3)) {
    json::array least;
    json::array most;
    for (size_t lane = 0; lane < width; ++lane) {
      float low = kept[lane];
      float high = low;
      for (size_t at = lane; at < kept.size(); at += width)
        std::tie(low, high) = std::pair(std::min(low, kept[at]), std::max(high, kept[at]));
      least.push_back(low);
      most.push_back(high);
    }
    accessor.insert({{"min", least}, {"max", most}});
  }
  return add("accessors", std::move(accessor));
}

size_t GltfOutput::add_integers(std::span<const uint32_t> numbers, size_t width) {
  const bool is_short = std::ranges::all_of(numbers, [](uint32_t number) { return number < UINT16_MAX; });
  const size_t view = is_short ? add_view(bytes_of(std::vector<uint16_t>(numbers.begin(), numbers.end())))
                               : add_view(bytes_of(std::vector(std::from_range, numbers)));
  return add("accessors", json::object{{"bufferView", view},
                                       {"componentType", is_short ? kUint16 : kUint32},
                                       {"count", numbers.size() / width},
                                       {"type", type_of_width(width)}});
}

std::string to_text(const aiString& name) {
  const std::string_view bytes(name.data, name.length);
  if (is_utf8(bytes)) return std::string(bytes);
  // Then it is most likely Latin-1.
  std::string text;
  for (const uint8_t byte : as_bytes(bytes)) {
    if (byte >= 0x80) text += static_cast<char>(0xC0 | byte >> 6);
    text += static_cast<char>(byte >= 0x80 ? 0x80 | (byte & 0x3F) : byte);
  }
  return text;
}

Result<Bytes> write_gltf(const aiScene& scene) { return SceneWriter(scene).write(); }

}  // namespace dw
