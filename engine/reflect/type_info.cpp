#include "reflect/type_info.h"

#include <algorithm>

#include "core/check.h"

namespace dw {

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

void visit_references(const TypeInfo& type, const json::value& value,
                      const std::function<void(std::string_view kind, const json::value& id)>& visit) {
  if (!type.has_references) return;
  if (value.is_string() && !type.reference.empty()) visit(type.reference, value);
  if (value.is_array() && type.items) {
    for (const json::value& item : value.get_array()) visit_references(*type.items, item, visit);
  }
  const json::object* object = value.if_object();
  if (!object) return;
  for (const TypeInfo& variant : type.variants) {
    if (object->contains(variant.key_names.front())) return visit_references(variant, value, visit);
  }
  for (const auto& member : *object) {
    const auto key = std::ranges::find(type.keys, std::string_view(member.key()), &KeyInfo::name);
    if (key != type.keys.end()) visit_references(*key->type, member.value(), visit);
  }
}

}  // namespace dw
