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
    scope.files.insert(found->second->source);
    return found->second;
  }
  std::vector<std::string_view> ids;
  for (const auto& [name, asset] : scope.assets) {
    if (name.first == kind) ids.push_back(name.second);
  }
  field.choice(type_of(kind).name, ids);
  return nullptr;
}

namespace types {

Type<std::shared_ptr<const ModelAsset>> own_model() {
  return asset<ModelAsset>().checked(
      [](const Field& field, const std::shared_ptr<const ModelAsset>& read) { field.scope().model = &read->model; });
}

Type<uint32_t> clip() {
  const auto parse = [](const Field& field) -> uint32_t {
    const Model* model = field.scope().model;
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
  const auto parse = [](const Field& field) {
    return static_cast<uint32_t>(choose(field, "node", field.scope().model->nodes, &ModelNode::name).value_or(0));
  };
  return parsed_by(parse, name_within_model("node"));
}

Type<std::string> material_name() {
  const auto parse = [](const Field& field) {
    choose(field, "material", field.scope().model->materials, std::identity());
    return field.name();
  };
  return parsed_by(parse, name_within_model("material"));
}

Type<float> reach() {
  return number({0.1, 50}, "m").titled("Reach", "Metres from the traveler's centre to the object's position.");
}

Type<float> stride() { return number({0.05, 50}, "m").titled("Stride", "Metres covered by one loop of the walk."); }

}  // namespace types

}  // namespace dw
