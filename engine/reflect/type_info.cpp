#include "reflect/type_info.h"

#include <algorithm>

#include "core/check.h"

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

void walk(const TypeInfo& type, const json::value& value, bool only_references, const TextVisitor& visit) {
  if (only_references && !type.has_references) return;
  if (value.is_string() && (!only_references || !type.reference.empty())) visit(type, value);
  if (value.is_array() && type.items) {
    for (const json::value& item : value.get_array()) walk(*type.items, item, only_references, visit);
  }
  const json::object* object = value.if_object();
  if (!object) return;
  for (const TypeInfo& variant : type.variants) {
    if (object->contains(variant.key_names.front())) return walk(variant, value, only_references, visit);
  }
  for (const auto& member : *object) {
    const auto key = std::ranges::find(type.keys, std::string_view(member.key()), &KeyInfo::name);
    if (key != type.keys.end()) walk(*key->type, member.value(), only_references, visit);
  }
}

}  // namespace

void TypeInfo::read(const Field& field, void* value) const {
  if (!parse) return read_keys(field.with_keys(key_names), value);
  parse(field, value);
  for (const ReadStep& check : checks) {
    if (field.ok()) check(field, value);
  }
}

void TypeInfo::read_keys(const Field& field, void* value) const {
  DW_CHECK(!parse);
  for (const KeyInfo& key : keys) {
    if (!key.locate || !field.ok()) continue;
    const Field member = field[key.name];
    if (key.is_required) member.required();
    if (member) key.type->read(member, key.locate(value));
  }
  for (const ReadStep& check : checks) {
    if (field.ok()) check(field, value);
  }
}

void TypeInfo::embed(const TypeInfo& record, const Locator& locate) {
  for (KeyInfo key : record.keys) {
    if (key.locate && locate) key.locate = [inner = key.locate, locate](void* owner) { return inner(locate(owner)); };
    add_key(std::move(key));
  }
  for (const ReadStep& check : record.checks) {
    // Without any of its keys, an optional member must stay absent.
    const auto check_member = [check, locate, names = record.key_names](const Field& field, void* owner) {
      if (std::ranges::any_of(names, [&](std::string_view key) { return bool(field[key]); }))
        check(field, locate(owner));
    };
    checks.push_back(locate ? check_member : check);
  }
  for (const auto& keyword : record.keywords) keywords.insert(keyword);
}

void TypeInfo::add_key(KeyInfo key) {
  DW_CHECK(!std::ranges::contains(key_names, key.name));
  has_references |= key.type->has_references;
  key_names.push_back(key.name);
  keys.push_back(std::move(key));
}

void visit_texts(const TypeInfo& type, const json::value& value, const TextVisitor& visit) {
  walk(type, value, false, visit);
}

void visit_references(const TypeInfo& type, const json::value& value, const TextVisitor& visit) {
  walk(type, value, true, visit);
}

json::object to_json_schema(const TypeInfo& root) { return SchemaWriter().write_root(root); }

}  // namespace dw
