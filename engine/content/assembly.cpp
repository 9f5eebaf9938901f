#include "content/assembly.h"

#include <algorithm>
#include <cmath>

#include "content/read_rig.h"
#include "core/sorted.h"

namespace dw {
namespace {

std::string read_release(const Field& field) {
  if (!field || !field.value().is_number()) return field.id();
  const auto number = field.value().to_number<double>();
  if (number == std::floor(number) && std::abs(number) < 1e15) return concat(static_cast<int64_t>(number));
  field.reject("expected a whole number, or text in quotes");
  return {};
}

std::vector<std::string> read_flags(const Field& list) {
  std::vector<std::string> flags;
  for (const Field& field : list.elements(kMaxFlags)) {
    std::string flag = field.id();
    const auto position = std::ranges::lower_bound(flags, flag);
    if (position != flags.end() && *position == flag) field.reject(concat(quote(flag), " is used twice"));
    flags.insert(position, std::move(flag));
  }
  return flags;
}

Item read_item(std::string id, const Field& field, const std::optional<Rig>& rig) {
  Item item{.id = std::move(id), .name = field["name"].name(), .keep = field["keep"].flag(false)};
  if (const Field equipment = field["equipment"].with_keys({"slot", "attachment", "name"})) {
    item.equipment = Equipment{equipment["slot"].id(), equipment["attachment"].id(), equipment["name"].name()};
    if (rig) choose(equipment["attachment"], "attachment", rig->attachments, &Attachment::id);
  }
  return item;
}

/// Models that differ only in their looks share one.
std::shared_ptr<const TriangleMesh> obtain_mesh(const Model& model, ContentCache& cache) {
  const Digest key =
      sha256(hash_of_memory(model.collision_positions).hex() + hash_of_memory(model.collision_indices).hex());
  if (auto known = cache.meshes.recall(key)) return known;
  return cache.meshes.remember(key, build_triangle_mesh(model.collision_positions, model.collision_indices));
}

}  // namespace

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
  if (auto known = cache.assets.recall(key)) return known;

  Asset asset{.source = model.source, .model = DW_TRY(decode_model(cooked))};
  asset.collision = obtain_mesh(asset.model, cache);
  return cache.assets.remember(key, std::make_shared<const Asset>(std::move(asset)));
}

Content read_header(const Field& world, const Assets& assets) {
  Content content{
      .id = world["id"].id(),
      .title = world["title"].name(),
      .release = read_release(world["release"]),
      .entry = world["entry"].id(),
      .rig = read_rig(world["traveler"], assets),
      .flags = read_flags(world["flags"]),
  };
  for (const Field& item : world["items"].elements(kMaxItems)) {
    item.with_keys({"id", "name", "equipment", "keep"});
    put_sorted(content.items, read_item(item["id"].id(), item, content.rig));
  }
  return content;
}

Item read_pickup(const Field& object, std::string_view place_id, const std::optional<Rig>& rig) {
  const Field pickup = object["pickup"].with_keys({"name", "reach", "equipment", "keep"});
  Item item = read_item(object["id"].id(), pickup, rig);
  item.place = place_id;
  item.reach = pickup["reach"].number(kReaches, kUsualReach);
  return item;
}

}  // namespace dw
