#include "content/assembly.h"

#include <set>

#include "content/read_rig.h"
#include "core/sorted.h"

namespace dw {
namespace {

void collect_models(const json::value& value, std::set<std::string>& ids) {
  if (const json::array* array = value.if_array()) {
    for (const json::value& element : *array) collect_models(element, ids);
  } else if (const json::object* object = value.if_object()) {
    for (const auto& [key, member] : *object) {
      if (key == "model" && member.is_string()) ids.emplace(member.get_string());
      collect_models(member, ids);
    }
  }
}

std::string read_release(const Field& field) {
  if (!field || !field.value().is_number()) return field.id();
  const auto number = field.value().to_number<double>();
  if (number == std::floor(number) && std::abs(number) < 1e15) return concat(static_cast<int64_t>(number));
  field.reject("expected a whole number, or text in quotes");
  return {};
}

}  // namespace

std::vector<std::string> models_used_by(const json::value& value) {
  std::set<std::string> ids;
  collect_models(value, ids);
  return {ids.begin(), ids.end()};
}

Digest asset_key(const ModelListing& model) { return sha256(model.source.hex() + model.cooked.hex()); }

Digest place_key(const Digest& place_text, const std::vector<std::string>& used,
                 const std::vector<ModelListing>& models) {
  std::string inputs = place_text.hex();
  for (const std::string& id : used) {
    const ModelListing* model = find_sorted(models, id);
    inputs += model ? asset_key(*model).hex() : "-";
  }
  return sha256(inputs);
}

Result<std::shared_ptr<const Asset>> obtain_asset(const ModelListing& model, ByteView cooked, ContentCache& cache) {
  const Digest key = asset_key(model);
  if (auto known = recall(cache.assets, key)) return known;

  Asset asset{.source = model.source, .model = DW_TRY(decode_model(cooked))};
  asset.collision = build_triangle_mesh(asset.model.collision_positions, asset.model.collision_indices);
  auto shared = std::make_shared<const Asset>(std::move(asset));
  remember(cache.assets, key, shared);
  return shared;
}

Content read_header(const Field& world, const Assets& assets) {
  return {
      .id = world["id"].id(),
      .title = world["title"].name(),
      .release = read_release(world["release"]),
      .entry = world["entry"].id(),
      .rig = read_rig(world["traveler"], assets),
  };
}

}  // namespace dw
