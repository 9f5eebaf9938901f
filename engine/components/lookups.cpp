#include "components/lookups.h"

namespace dw {
namespace {

/// The schema says what it names, but only the reader can look that up.
TypeInfo name_within_model(std::string_view kind) {
  TypeInfo info = types::name().info;
  info.keywords["x-ref"] = kind;
  return info;
}

}  // namespace

std::shared_ptr<const Asset> look_up_asset(const Field& field, AssetKind kind) {
  ReadScope& scope = field.scope();
  if (const auto found = scope.assets.find({kind, field.name()}); found != scope.assets.end()) {
    scope.named.push_back(found->second->key);
    return found->second;
  }
  std::vector<std::string_view> ids;
  for (const auto& [name, asset] : scope.assets) {
    if (name.first == kind) ids.push_back(name.second);
  }
  field.choice(type_of(kind).name, ids);
  return nullptr;
}

std::shared_ptr<const ModelAsset> cut_for(const Field& field, const std::shared_ptr<const ModelAsset>& whole,
                                          const NodeChoice& choice) {
  if (choice.is_whole() || !field.ok()) return whole;
  ReadScope& scope = field.scope();
  const Digest key =
      sha256(concat(whole->key.hex(), choice.only.value_or(UINT32_MAX), hash_of_memory(choice.hidden).hex()));
  const auto cut = scope.cache.obtain<ModelAsset>(key, [&] { return cut_model(*whole, choice, scope.cache); });
  scope.cuts.add(key, cut->model.collision_indices.size() / 3 + whole->model.nodes.size());
  if (const Result<> fits = scope.cuts.check(); !fits) field.reject(fits.error().message, ErrorCode::Limit);
  return cut;
}

namespace types {

Type<std::shared_ptr<const ModelAsset>> own_model() {
  return asset<ModelAsset>().checked(
      [](const Field& field, const std::shared_ptr<const ModelAsset>& read) { field.scope().model = read; });
}

Type<std::shared_ptr<const ImageAsset>> flat_image() {
  return asset<ImageAsset>().checked([](const Field& field, const std::shared_ptr<const ImageAsset>& read) {
    if (read->texture.is_hdr()) field.reject("is an HDR image, which only a sky can be");
  });
}

Type<uint32_t> clip() {
  const auto parse = [](const Field& field) -> uint32_t {
    const Model* model = field.scope().model ? &field.scope().model->model : nullptr;
    if (!model) return field.reject("needs the object to have a \"model\""), 0;
    if (field.value().is_number() && !model->clips.empty()) {
      return field.whole_number({0, static_cast<double>(model->clips.size() - 1)});
    }
    const auto name_of = [](const Clip& clip) { return clip.name ? std::string_view(*clip.name) : "(unnamed)"; };
    return static_cast<uint32_t>(choose(field, "clip", model->clips, name_of).value_or(0));
  };
  const json::array forms{name().info.keywords, json::object{{"type", "integer"}, {"minimum", 0}}};
  return parsed_by(parse, {.name = "clip", .keywords = {{"anyOf", forms}, {"x-ref", "clip"}}});
}

Type<uint32_t> node() {
  const auto parse = [](const Field& field) -> uint32_t {
    if (!field.scope().model) return field.reject("needs a \"model\""), 0;
    return static_cast<uint32_t>(choose(field, "node", field.scope().model->model.nodes, &ModelNode::name).value_or(0));
  };
  return parsed_by(parse, name_within_model("node"));
}

Type<std::string> material_name() {
  const auto parse = [](const Field& field) {
    choose(field, "material", field.scope().model->model.materials, std::identity());
    return field.name();
  };
  return parsed_by(parse, name_within_model("material"));
}

Type<float> reach() {
  return number({0.1, 50}, "m").titled("Reach", "Metres from the traveler's centre to the object's position.");
}

Type<float> stride() {
  return number({0.05, 50}, "m")
      .titled("Stride",
              "Metres covered by one loop of the walk. Without it, that is measured, or 1.5 for the plain clips.");
}

}  // namespace types

}  // namespace dw
