#include "reflect/type_info.h"

namespace dw {
namespace {

json::object heading(std::string_view title, std::string_view description) {
  json::object schema;
  if (!title.empty()) schema["title"] = title;
  if (!description.empty()) schema["description"] = description;
  return schema;
}

class SchemaWriter {
 public:
  json::object write_root(const TypeInfo& root) && {
    json::object schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"}};
    const json::object own = define(root);
    schema.insert(own.begin(), own.end());
    schema["$defs"] = std::move(definitions_);
    return schema;
  }

 private:
  json::object define(const TypeInfo& type) {
    json::object schema = heading(type.title, type.description);
    if (!type.keys.empty()) add_keys(schema, type);
    if (type.items) schema.insert({{"type", "array"}, {"items", use(*type.items)}});
    json::array variants;
    for (const TypeInfo& variant : type.variants) variants.emplace_back(define(variant));
    if (!variants.empty()) schema["oneOf"] = std::move(variants);
    schema.insert(type.keywords.begin(), type.keywords.end());
    if (!type.reference.empty()) schema["x-ref"] = type.reference;
    return schema;
  }

  json::object use(const TypeInfo& type) {
    if (type.name.empty()) return define(type);
    json::object definition = define(type);
    definitions_.emplace(type.name, std::move(definition));
    return json::object{{"$ref", concat("#/$defs/", type.name)}};
  }

  void add_keys(json::object& schema, const TypeInfo& record) {
    json::object properties;
    json::array required;
    for (const KeyInfo& key : record.keys) {
      json::object property = heading(key.title, key.description);
      const json::object type = use(*key.type);
      property.insert(type.begin(), type.end());
      if (key.is_required) required.emplace_back(key.name);
      if (!key.is_required && !key.fallback.is_null()) property.emplace("default", key.fallback);
      properties[key.name] = std::move(property);
    }
    schema["type"] = "object";
    schema["properties"] = std::move(properties);
    if (!required.empty()) schema["required"] = std::move(required);
    schema["additionalProperties"] = false;
  }

  json::object definitions_;
};

}  // namespace

json::object to_json_schema(const TypeInfo& root) { return SchemaWriter().write_root(root); }

}  // namespace dw
