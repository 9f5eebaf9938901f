#include "presentation/scene/budgets.h"
#include "presentation/scene/scene_plan.h"
#include "presentation/scene/view_encoding.h"

namespace dw {
namespace {

/// Writes one table for each value.
template <class Values, class Write>
auto write_vector(flatbuffers::FlatBufferBuilder& builder, const Values& values, Write write) {
  std::vector<decltype(write(*values.begin()))> tables;
  tables.reserve(values.size());
  for (const auto& value : values) tables.push_back(write(value));
  return builder.CreateVector(tables);
}

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

static_assert(std::to_underlying(Shape::Model) == std::to_underlying(view::Shape::Model));

Offset<view::Surface> write_surface(FlatBufferBuilder& builder, const Material& material) {
  return view::CreateSurface(builder, material.color, material.roughness, material.metalness, material.emissive,
                             material.emissive_intensity, material.opacity, material.ripples);
}

Offset<view::Batch> write_batch(FlatBufferBuilder& builder, const BatchKey& key, std::span<const Mat44> matrices,
                                uint32_t capacity) {
  const auto surface = key.shape == Shape::Model ? Offset<view::Surface>() : write_surface(builder, key.material);
  const auto floats = write_matrices(builder, std::array{matrices});
  return view::CreateBatch(builder, static_cast<view::Shape>(key.shape), surface, key.model, key.source_node,
                           key.mirrored, floats, capacity, key.is_tinted);
}

Offset<view::Rig> write_rig(FlatBufferBuilder& builder, const PaletteBatch& batch) {
  const auto parts = write_vector(builder, batch.layout.parts(), [&](const PaletteLayout::Part& part) {
    return view::CreateRigPart(builder, part.source_node, part.skinned, part.offset);
  });
  return view::CreateRig(builder, batch.model, parts, static_cast<uint32_t>(batch.layout.size()), batch.capacity,
                         builder.CreateString(batch.tinted_material));
}

Offset<view::Environment> write_environment(FlatBufferBuilder& builder, const Environment& environment) {
  const view::Vec3 sun_direction = to_view(environment.sun_direction);
  return view::CreateEnvironment(builder, environment.sky, environment.horizon, environment.fog_near,
                                 environment.fog_far, environment.ambient_sky, environment.ambient_ground,
                                 environment.ambient_intensity, &sun_direction, environment.sun_color,
                                 environment.sun_intensity, environment.exposure);
}

}  // namespace

Bytes encode_scene(const ScenePlan& plan, Generation generation) {
  FlatBufferBuilder builder;
  const auto environment = write_environment(builder, plan.place->environment);
  const auto models =
      write_vector(builder, plan.catalog, [&](const Digest& source) { return builder.CreateString(source.hex()); });
  const auto fixed = write_vector(
      builder, plan.fixed, [&](const FixedBatch& batch) { return write_batch(builder, batch.key, batch.matrices, 0); });
  const auto moving = write_vector(builder, plan.moving, [&](const MovingBatch& batch) {
    return write_batch(builder, batch.key, {}, batch.capacity);
  });
  const auto rigs =
      write_vector(builder, plan.palettes, [&](const PaletteBatch& batch) { return write_rig(builder, batch); });
  builder.Finish(
      view::CreateScene(builder, generation, environment, models, fixed, moving, rigs, kShadowRadius, kMaxFrameLights));
  return to_bytes({builder.GetBufferPointer(), builder.GetSize()});
}

}  // namespace dw
