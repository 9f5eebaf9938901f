#include "content/model.h"

#include <algorithm>
#include <map>

#include "content/limits.h"
#include "content/model_generated.h"
#include "content/model_limits.h"
#include "core/flatbuffer.h"

namespace dw {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

constexpr uint32_t kFormat = 1;
static_assert(kMaxModelNodes <= UINT16_MAX, "cooked::Channel holds a node in 16 bits");

cooked::Point cook(Vec3 point) { return {point.GetX(), point.GetY(), point.GetZ()}; }
cooked::Point cook(const Float3& point) { return {point.x, point.y, point.z}; }
cooked::Box cook(const AABox& box) { return {cook(box.mMin), cook(box.mMax)}; }
cooked::Affine cook(const Mat44& matrix) {
  return {cook(matrix.GetAxisX()), cook(matrix.GetAxisY()), cook(matrix.GetAxisZ()), cook(matrix.GetTranslation())};
}
cooked::Rest cook(const Transform& rest) {
  return {cook(rest.translation), cook(rest.rotation.GetXYZ()), rest.rotation.GetW(), cook(rest.scale)};
}
cooked::Joint cook(const Joint& joint) { return {joint.node, cook(joint.inverse_bind), cook(joint.bounds)}; }

template <class Value>
auto write_structs(Builder& builder, const std::vector<Value>& values) {
  std::vector<decltype(cook(values[0]))> structs;
  structs.reserve(values.size());
  for (const Value& value : values) structs.push_back(cook(value));
  return builder.CreateVectorOfStructs(structs);
}

/// Writes a model. No call takes two arguments that write, because their order would decide the bytes.
class Writer {
 public:
  Bytes write(const Model& model) {
    const auto each = [this](const auto& value) { return write(value); };
    const auto nodes = write_vector(builder_, model.nodes, each);
    const auto meshes = write_vector(builder_, model.meshes, each);
    const auto skins = write_vector(builder_, model.skins, each);
    const auto clips = write_vector(builder_, model.clips, each);
    const auto numbers = builder_.CreateVector(numbers_);
    const auto materials = builder_.CreateVectorOfStrings(model.materials);
    const auto positions = write_structs(builder_, model.collision_positions);

    const std::vector<uint32_t>& indices = model.collision_indices;
    const bool fits = std::ranges::all_of(indices, [](uint32_t index) { return index <= UINT16_MAX; });
    const auto short_indices = fits ? builder_.CreateVectorScalarCast<uint16_t>(indices.data(), indices.size()) : 0;
    const auto long_indices = fits ? 0 : builder_.CreateVector(indices);

    const cooked::Box bounds = cook(model.bounds);
    const auto root = cooked::CreateModel(builder_, kFormat, nodes, meshes, skins, clips, numbers, materials, &bounds,
                                          positions, short_indices, long_indices);
    return finish(builder_, root, cooked::ModelIdentifier());
  }

 private:
  flatbuffers::Offset<cooked::Node> write(const ModelNode& node) {
    const cooked::Rest rest = cook(node.rest);
    return cooked::CreateNode(builder_, builder_.CreateString(node.name), node.source_index, node.parent, &rest);
  }

  flatbuffers::Offset<cooked::Mesh> write(const ModelMesh& mesh) {
    const cooked::Box bounds = cook(mesh.bounds);
    const auto instances = write_structs(builder_, mesh.instances);
    return cooked::CreateMesh(builder_, mesh.node, mesh.skin, mesh.triangles, mesh.draws, &bounds, instances);
  }

  flatbuffers::Offset<cooked::Skin> write(const Skin& skin) {
    return cooked::CreateSkin(builder_, write_structs(builder_, skin.joints));
  }

  flatbuffers::Offset<cooked::Clip> write(const Clip& clip) {
    std::vector<cooked::Channel> channels;
    channels.reserve(clip.channels.size());
    for (const Channel& channel : clip.channels) channels.push_back(write(channel));
    const auto name = clip.name ? builder_.CreateString(*clip.name) : 0;
    return cooked::CreateClip(builder_, name, clip.duration, builder_.CreateVectorOfStructs(channels));
  }

  cooked::Channel write(const Channel& channel) {
    std::vector<float> values;
    for (const Vec4& value : channel.values) {
      for (uint32_t i = 0; i < channel.numbers_per_value(); ++i) values.push_back(value[i]);
    }
    const uint32_t first_time = place_run(channel.times);
    const uint32_t first_value = place_run(values);
    return {static_cast<uint16_t>(channel.node),
            std::to_underlying(channel.path),
            std::to_underlying(channel.interpolation),
            static_cast<uint32_t>(channel.times.size()),
            first_time,
            first_value};
  }

  uint32_t place_run(std::span<const float> run) {
    std::string bits(reinterpret_cast<const char*>(run.data()), run.size_bytes());
    const auto [entry, is_new] = runs_.try_emplace(std::move(bits), static_cast<uint32_t>(numbers_.size()));
    if (is_new) numbers_.insert(numbers_.end(), run.begin(), run.end());
    return entry->second;
  }

  Builder builder_;
  std::vector<float> numbers_;
  std::map<std::string, uint32_t> runs_;
};

Vec3 read(const cooked::Point& point) { return {point.x(), point.y(), point.z()}; }
AABox read(const cooked::Box& box) { return {read(box.low()), read(box.high())}; }
Mat44 read(const cooked::Affine& matrix) {
  return {Vec4(read(matrix.axis_x()), 0), Vec4(read(matrix.axis_y()), 0), Vec4(read(matrix.axis_z()), 0),
          read(matrix.translation())};
}
Transform read(const cooked::Rest& rest) {
  return {read(rest.translation()), Quat(Vec4(read(rest.rotation_xyz()), rest.rotation_w())), read(rest.scale())};
}
Joint read(const cooked::Joint& joint) { return {joint.node(), read(joint.inverse_bind()), read(joint.bounds())}; }
std::string read(const flatbuffers::String& name) {
  return std::string(name.string_view().substr(0, kMaxNameBytes + 1));  // Enough for check_model() to refuse it.
}
ModelNode read(const cooked::Node& node) {
  return {read(*node.name()), node.source_index(), node.parent(), read(*node.rest())};
}
ModelMesh read(const cooked::Mesh& mesh);
Skin read(const cooked::Skin& skin);

template <class Element>
auto read_all(const flatbuffers::Vector<Element>* elements) {
  return read_vector(elements, [](const auto* element) { return read(*element); });
}

ModelMesh read(const cooked::Mesh& mesh) {
  return {mesh.node(), mesh.skin(), mesh.triangles(), mesh.draws(), read(*mesh.bounds()), read_all(mesh.instances())};
}
Skin read(const cooked::Skin& skin) { return {read_all(skin.joints())}; }

Result<Channel> read(const cooked::Channel& stored, std::span<const float> numbers) {
  Channel channel{.node = stored.node(),
                  .path = static_cast<ChannelPath>(stored.path()),
                  .interpolation = static_cast<Interpolation>(stored.interpolation())};
  const size_t width = channel.numbers_per_value();
  const uint64_t values_end = stored.first_value() + uint64_t{stored.keys()} * channel.values_per_key() * width;
  if (uint64_t{stored.first_time()} + stored.keys() > numbers.size() || values_end > numbers.size()) {
    return fail(ErrorCode::Invalid, "a channel's keys lie outside the model");
  }
  const std::span times = numbers.subspan(stored.first_time(), stored.keys());
  channel.times.assign(times.begin(), times.end());
  channel.values.reserve(times.size() * channel.values_per_key());
  for (size_t at = stored.first_value(); at < values_end; at += width) {
    channel.values.emplace_back(numbers[at], numbers[at + 1], numbers[at + 2], width == 4 ? numbers[at + 3] : 0);
  }
  return channel;
}

Result<Clip> read(const cooked::Clip& stored, std::span<const float> numbers) {
  Clip clip{.duration = stored.duration()};
  if (stored.name()) clip.name = read(*stored.name());
  for (const cooked::Channel* channel : *stored.channels()) clip.channels.push_back(DW_TRY(read(*channel, numbers)));
  return clip;
}

/// Tables may share their vectors, so a few bytes can describe a model that would fill the memory.
bool fits_in_memory(const cooked::Model& model) {
  uint64_t instances = 0;
  uint64_t joints = 0;
  uint64_t channels = 0;
  uint64_t keys = 0;
  for (const cooked::Mesh* mesh : *model.meshes()) instances += mesh->instances()->size();
  for (const cooked::Skin* skin : *model.skins()) joints += skin->joints()->size();
  for (const cooked::Clip* clip : *model.clips()) {
    if ((channels += clip->channels()->size()) > kMaxModelChannels) return false;
    for (const cooked::Channel* channel : *clip->channels()) keys += channel->keys();
  }
  return std::max(model.nodes()->size(), model.meshes()->size()) <= kMaxModelNodes &&
         model.clips()->size() <= kMaxModelClips && model.materials()->size() <= kMaxModelMaterials &&
         instances <= kMaxModelInstances && joints <= kMaxModelJoints && keys <= kMaxModelKeys;
}

}  // namespace

Bytes encode_model(const Model& model) { return Writer().write(model); }

Result<Model> decode_model(ByteView cooked) {
  const auto* stored = verified_root<cooked::Model>(cooked, cooked::ModelIdentifier());
  if (!stored) return fail(ErrorCode::Invalid, "not a cooked model");
  if (stored->format() != kFormat) return fail(ErrorCode::Incompatible, "unknown model format ", stored->format());
  if (!fits_in_memory(*stored)) return fail(ErrorCode::Limit, "the cooked model is larger than a model may be");

  const auto position = [](const cooked::Point* point) { return to_float3(read(*point)); };
  const auto index = [](uint32_t value) { return value; };
  Model model{.nodes = read_all(stored->nodes()),
              .meshes = read_all(stored->meshes()),
              .skins = read_all(stored->skins()),
              .materials = read_all(stored->materials()),
              .bounds = read(*stored->bounds()),
              .collision_positions = read_vector(stored->collision_positions(), position),
              .collision_indices = stored->collision_indices() ? read_vector(stored->collision_indices(), index)
                                                               : read_vector(stored->short_collision_indices(), index)};
  const std::span numbers(stored->numbers()->data(), stored->numbers()->size());
  for (const cooked::Clip* clip : *stored->clips()) model.clips.push_back(DW_TRY(read(*clip, numbers)));
  DW_TRY(check_model(model));
  return model;
}

}  // namespace dw
