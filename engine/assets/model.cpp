#include "assets/model.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "assets/model_generated.h"
#include "assets/model_limits.h"
#include "core/flatbuffer.h"
#include "core/limits.h"

namespace dw {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

constexpr float kRotationSteps = INT16_MAX;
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

/// A spline's tangents have no bounds, and rounding could send a half turn the other way round.
bool can_quantize(const Channel& channel) {
  const auto is_half_turn = [](Vec4 from, Vec4 to) { return std::abs(from.Dot(to)) < 4 / kRotationSteps; };
  return channel.path == ChannelPath::Rotation && channel.interpolation != Interpolation::CubicSpline &&
         std::ranges::adjacent_find(channel.values, is_half_turn) == channel.values.end();
}

std::vector<int16_t> quantize(std::span<const float> numbers) {
  std::vector<int16_t> steps(numbers.size());
  std::ranges::transform(numbers, steps.begin(), [](float number) {
    return static_cast<int16_t>(std::lround(std::clamp(number, -1.0F, 1.0F) * kRotationSteps));
  });
  return steps;
}

/// Runs of numbers end to end, each distinct run once.
template <class Number>
struct Pool {
  std::vector<Number> numbers;
  std::map<std::string, uint32_t> starts;

  uint32_t place(std::span<const Number> run) {
    std::string bits(reinterpret_cast<const char*>(run.data()), run.size_bytes());
    const auto [entry, is_new] = starts.try_emplace(std::move(bits), static_cast<uint32_t>(numbers.size()));
    if (is_new) numbers.insert(numbers.end(), run.begin(), run.end());
    return entry->second;
  }
};

/// Writes a model. No call takes two arguments that write, because their order would decide the bytes.
class Writer {
 public:
  Bytes write(const Model& model) {
    const auto each = [this](const auto& value) { return write(value); };
    const auto nodes = write_vector(builder_, model.nodes, each);
    const auto meshes = write_vector(builder_, model.meshes, each);
    const auto skins = write_vector(builder_, model.skins, each);
    const auto clips = write_vector(builder_, model.clips, each);
    const auto numbers = builder_.CreateVector(numbers_.numbers);
    const auto rotations = builder_.CreateVector(rotations_.numbers);
    const auto materials = builder_.CreateVectorOfStrings(model.materials);
    const auto positions = write_structs(builder_, model.collision_positions);

    const std::vector<uint32_t>& indices = model.collision_indices;
    const bool fits = std::ranges::all_of(indices, [](uint32_t index) { return index <= UINT16_MAX; });
    const auto short_indices = fits ? builder_.CreateVectorScalarCast<uint16_t>(indices.data(), indices.size()) : 0;
    const auto long_indices = fits ? 0 : builder_.CreateVector(indices);

    const cooked::Box bounds = cook(model.bounds);
    const auto root = cooked::CreateModel(builder_, nodes, meshes, skins, clips, numbers, rotations, materials, &bounds,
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
    const bool quantized = can_quantize(channel);
    const uint32_t first_time = numbers_.place(channel.times);
    const uint32_t first_value = quantized ? rotations_.place(quantize(values)) : numbers_.place(values);
    return {static_cast<uint16_t>(channel.node),
            quantized ? cooked::Path::QuantizedRotation : static_cast<cooked::Path>(channel.path),
            std::to_underlying(channel.interpolation),
            static_cast<uint32_t>(channel.times.size()),
            first_time,
            first_value};
  }

  Builder builder_;
  Pool<float> numbers_;
  Pool<int16_t> rotations_;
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

template <class Number>
Result<std::vector<float>> read_run(const flatbuffers::Vector<Number>& pool, uint32_t first, uint64_t count) {
  if (first + count > pool.size()) return fail(ErrorCode::Invalid, "a channel's keys lie outside the model");
  return std::vector<float>(pool.data() + first, pool.data() + first + count);
}

Result<Channel> read(const cooked::Channel& stored, const cooked::Model& model) {
  const bool quantized = stored.path() == cooked::Path::QuantizedRotation;
  Channel channel{.node = stored.node(),
                  .path = quantized ? ChannelPath::Rotation : static_cast<ChannelPath>(stored.path()),
                  .interpolation = static_cast<Interpolation>(stored.interpolation()),
                  .times = DW_TRY(read_run(*model.numbers(), stored.first_time(), stored.keys()))};
  const size_t width = channel.numbers_per_value();
  const uint64_t count = uint64_t{stored.keys()} * channel.values_per_key() * width;
  const std::vector<float> run = DW_TRY(quantized ? read_run(*model.rotations(), stored.first_value(), count)
                                                  : read_run(*model.numbers(), stored.first_value(), count));
  channel.values.reserve(run.size() / width);
  for (size_t at = 0; at < run.size(); at += width) {
    const Vec4 value(run[at], run[at + 1], run[at + 2], width == 4 ? run[at + 3] : 0);
    channel.values.push_back(quantized ? value / kRotationSteps : value);
  }
  return channel;
}

Result<Clip> read(const cooked::Clip& stored, const cooked::Model& model) {
  Clip clip{.duration = stored.duration()};
  if (stored.name()) clip.name = read(*stored.name());
  for (const cooked::Channel* channel : *stored.channels()) clip.channels.push_back(DW_TRY(read(*channel, model)));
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
  for (const cooked::Clip* clip : *stored->clips()) model.clips.push_back(DW_TRY(read(*clip, *stored)));
  DW_TRY(check_model(model));
  return model;
}

}  // namespace dw
