#include "assets/model.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "reflect/codec.h"

namespace dw {

template <>
struct Packing<Transform> {
  using Numbers = std::array<float, 10>;
  static Numbers pack(const Transform& rest) {
    const auto& [move, turn, scale] = rest;
    return {move[0],     move[1],     move[2],  turn.GetX(), turn.GetY(),
            turn.GetZ(), turn.GetW(), scale[0], scale[1],    scale[2]};
  }
  static Transform unpack(const Numbers& n) {
    return {Vec3(n[0], n[1], n[2]), Quat(n[3], n[4], n[5], n[6]), Vec3(n[7], n[8], n[9])};
  }
};

template <>
struct Packing<AABox> {
  static std::array<Float3, 2> pack(const AABox& box) { return {to_float3(box.mMin), to_float3(box.mMax)}; }
  static AABox unpack(const std::array<Float3, 2>& corners) { return {Vec3(corners[0]), Vec3(corners[1])}; }
};

template <>
struct Packing<Mat44> {
  static std::array<Float3, 4> pack(const Mat44& matrix) {
    return {to_float3(matrix.GetAxisX()), to_float3(matrix.GetAxisY()), to_float3(matrix.GetAxisZ()),
            to_float3(matrix.GetTranslation())};
  }
  static Mat44 unpack(const std::array<Float3, 4>& columns) {
    return {Vec4(Vec3(columns[0]), 0), Vec4(Vec3(columns[1]), 0), Vec4(Vec3(columns[2]), 0), Vec3(columns[3])};
  }
};

namespace {

constexpr char kIdentifier[] = "DWMD";
constexpr float kRotationSteps = INT16_MAX;

/// Its times and values are runs in the model's numbers. A value takes four for a rotation, and otherwise three.
struct CookedChannel {
  static_assert(kMaxModelNodes <= UINT16_MAX);
  /// A path of its own, for a rotation whose values are in the model's rotations instead.
  static constexpr uint8_t kQuantized = 3;

  uint16_t node = 0;
  uint8_t path = 0;
  Interpolation interpolation{};
  uint32_t keys = 0;
  uint32_t first_time = 0;
  uint32_t first_value = 0;
};

struct CookedClip {
  std::optional<std::string> name;
  float duration = 0;
  std::vector<MorphChannel> morphs;
  std::vector<CookedChannel> channels{};
};

struct CookedModel {
  std::vector<ModelNode> nodes;
  std::vector<ModelMesh> meshes;
  std::vector<Skin> skins;
  std::vector<std::string> materials;
  AABox bounds;
  std::vector<Float3> collision_positions;
  std::vector<ModelLight> lights;
  std::optional<DerivedFile> drawn;
  std::vector<Texture> textures;
  uint64_t geometry_bytes = 0;
  Anatomy anatomy;
  /// At most one of these has any: the short one, if every index fits. Each is the step from the one before, wrapped
  /// around, which compresses to half.
  std::vector<uint32_t> collision_indices{};
  std::vector<uint16_t> short_collision_indices{};
  std::vector<CookedClip> clips{};
  /// Equal runs are stored once: most channels share their times, and many their values.
  std::vector<float> numbers{};
  /// In 32,767ths, which is within a hundredth of a degree. They are most of an animated model.
  std::vector<int16_t> rotations{};
};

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
  std::vector<Number>& numbers;
  std::map<std::string, uint32_t> starts{};

  uint32_t place(std::span<const Number> run) {
    std::string bits(reinterpret_cast<const char*>(run.data()), run.size_bytes());
    const auto [entry, is_new] = starts.try_emplace(std::move(bits), static_cast<uint32_t>(numbers.size()));
    if (is_new) numbers.insert(numbers.end(), run.begin(), run.end());
    return entry->second;
  }
};

CookedChannel cook(const Channel& channel, Pool<float>& numbers, Pool<int16_t>& rotations) {
  std::vector<float> values;
  for (const Vec4& value : channel.values) {
    for (uint32_t i = 0; i < channel.numbers_per_value(); ++i) values.push_back(value[i]);
  }
  const bool is_quantized = can_quantize(channel);
  return {static_cast<uint16_t>(channel.node),
          is_quantized ? CookedChannel::kQuantized : std::to_underlying(channel.path),
          channel.interpolation,
          static_cast<uint32_t>(channel.times.size()),
          numbers.place(channel.times),
          is_quantized ? rotations.place(quantize(values)) : numbers.place(values)};
}

template <class Number>
Result<std::vector<float>> read_run(const std::vector<Number>& pool, uint32_t first, uint64_t count) {
  if (first + count > pool.size()) return fail(ErrorCode::Invalid, "a channel's keys lie outside the model");
  return std::vector<float>(pool.data() + first, pool.data() + first + count);
}

Result<Channel> read(const CookedChannel& stored, const CookedModel& model) {
  const bool is_quantized = stored.path == CookedChannel::kQuantized;
  Channel channel{stored.node,
                  is_quantized ? ChannelPath::Rotation : ChannelPath{stored.path},
                  stored.interpolation,
                  DW_TRY(read_run(model.numbers, stored.first_time, stored.keys)),
                  {}};
  const size_t width = channel.numbers_per_value();
  const uint64_t count = uint64_t{stored.keys} * channel.values_per_key() * width;
  const std::vector<float> run = DW_TRY(is_quantized ? read_run(model.rotations, stored.first_value, count)
                                                     : read_run(model.numbers, stored.first_value, count));
  channel.values.reserve(run.size() / width);
  for (size_t at = 0; at < run.size(); at += width) {
    const Vec4 value(run[at], run[at + 1], run[at + 2], width == 4 ? run[at + 3] : 0);
    channel.values.push_back(is_quantized ? value / kRotationSteps : value);
  }
  return channel;
}

}  // namespace

template <>
constexpr bool kIsPlain<CookedChannel> = true;

Bytes encode_model(const Model& model) {
  CookedModel cooked{
      model.nodes,  model.meshes, model.skins,    model.materials,      model.bounds, model.collision_positions,
      model.lights, model.drawn,  model.textures, model.geometry_bytes, model.anatomy};
  if (std::ranges::all_of(model.collision_indices, [](uint32_t index) { return index <= UINT16_MAX; })) {
    cooked.short_collision_indices.assign(model.collision_indices.begin(), model.collision_indices.end());
  } else {
    cooked.collision_indices = model.collision_indices;
  }
  const auto to_steps = [](auto& list) { std::adjacent_difference(list.begin(), list.end(), list.begin()); };
  to_steps(cooked.collision_indices);
  to_steps(cooked.short_collision_indices);
  Pool<float> numbers{cooked.numbers};
  Pool<int16_t> rotations{cooked.rotations};
  for (const Clip& clip : model.clips) {
    CookedClip& added = cooked.clips.emplace_back(clip.name, clip.duration, clip.morphs);
    for (const Channel& channel : clip.channels) added.channels.push_back(cook(channel, numbers, rotations));
  }
  return encode(cooked, kIdentifier);
}

Result<Model> decode_model(ByteView cooked) {
  std::optional<CookedModel> stored = decode<CookedModel>(cooked, kIdentifier);
  if (!stored) return fail(ErrorCode::Invalid, "not a cooked model");
  const auto from_steps = [](auto& list) { std::partial_sum(list.begin(), list.end(), list.begin()); };
  from_steps(stored->collision_indices);
  from_steps(stored->short_collision_indices);
  Model model{std::move(stored->nodes),
              std::move(stored->meshes),
              std::move(stored->skins),
              {},
              std::move(stored->materials),
              stored->bounds,
              std::move(stored->collision_positions),
              std::move(stored->collision_indices),
              std::move(stored->lights),
              stored->drawn,
              std::move(stored->textures),
              stored->geometry_bytes,
              std::move(stored->anatomy)};
  model.collision_indices.append_range(stored->short_collision_indices);

  uint64_t keys = 0;
  for (auto& [name, duration, morphs, channels] : stored->clips) {
    Clip& clip = model.clips.emplace_back(Clip{.name = name, .duration = duration, .morphs = std::move(morphs)});
    for (const CookedChannel& channel : channels) {
      // Channels may share their runs, so a few bytes could describe more than the memory holds.
      if ((keys += channel.keys) > kMaxModelKeys)
        return fail(ErrorCode::Limit, "the cooked model is larger than a model may be");
      clip.channels.push_back(DW_TRY(read(channel, *stored)));
    }
  }
  DW_TRY(check_model(model));
  return model;
}

}  // namespace dw
