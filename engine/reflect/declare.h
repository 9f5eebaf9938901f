#pragma once

#include <initializer_list>
#include <optional>
#include <variant>

#include "reflect/type_info.h"

namespace dw {

// How a struct is declared: record<Light>({key("range", &Light::range, metres({0.01, 1000}), "Range", "…"), …}).
// A key's default is the value that its member starts with.

/// A title or a description. Only the schema has those, so no page downloads them with its engine.
struct Prose : std::string_view {
  constexpr Prose() = default;
  template <std::convertible_to<std::string_view> Words>
  [[gnu::always_inline]] constexpr Prose([[maybe_unused]] const Words& words) {
#ifndef __EMSCRIPTEN__
    std::string_view::operator=(words);
#endif
  }
};

/// How a document says a `Value`.
template <class Value>
struct Type {
  TypeInfo info;

  void read(const Field& field, Value& value) const { info.read(field, &value); }
  Value read(const Field& field) const {
    Value value{};
    read(field, value);
    return value;
  }

  Type titled(Prose title, Prose description) && {
    info.title = title;
    info.description = description;
    return std::move(*this);
  }
  Type named(std::string_view name) && {
    info.name = name;
    return std::move(*this);
  }
  /// Adds a keyword to its schema. The value is JSON.
  Type with(std::string_view keyword, std::string_view value) && {
    info.keywords[keyword] = *parse_json(value);
    return std::move(*this);
  }
  /// `check` takes the field and the value that was read. It may reject the one, or complete the other.
  template <class Check>
  Type checked(const Check& check) && {
    info.checks.emplace_back([check](const Field& field, void* value) { check(field, *static_cast<Value*>(value)); });
    return std::move(*this);
  }
};

/// A type that `parse` reads from a field, with the schema of `like`.
template <class Parse, class Value = std::invoke_result_t<Parse, const Field&>>
Type<Value> parsed_by(const Parse& parse, TypeInfo like) {
  like.parse = [parse](const Field& field, void* value) { *static_cast<Value*>(value) = parse(field); };
  like.checks.clear();
  like.print = nullptr;
  return {std::move(like)};
}

/// Lets its defaults be shown: `print` gives a value as a document has it.
template <class Value, class Print>
Type<Value> printed_by(Type<Value> type, Print print) {
  type.info.print = [print](const void* value) { return json::value(print(*static_cast<const Value*>(value))); };
  return type;
}

/// What is written as a `From`, and kept as what `convert` makes of that and its field.
template <class From, class Convert>
auto converted(const Type<From>& type, Convert convert) {
  using To = std::invoke_result_t<Convert, const Field&, From>;
  const auto parse = [type, convert](const Field& field) -> To {
    From written = type.read(field);
    return field.ok() ? convert(field, std::move(written)) : To{};
  };
  return parsed_by(parse, type.info);
}

/// Keys of an `Owner`, which a record may be put together from.
template <class Owner>
Type<Owner> record(std::initializer_list<Type<Owner>> parts) {
  TypeInfo all{.print = [](const void*) { return json::value(json::object()); }};
  for (const Type<Owner>& part : parts) all.embed(part.info, {});
  return {std::move(all)};
}

template <class Value, class Owner, class Member>
Locator locator_of(Member Owner::* member) {
  static_assert(std::same_as<Member, Value> || std::same_as<Member, std::optional<Value>>);
  return [member](void* owner) -> void* {
    Member& found = static_cast<Owner*>(owner)->*member;
    if constexpr (std::same_as<Member, Value>) {
      return &found;
    } else {
      return found ? &*found : &found.emplace();
    }
  };
}

/// A key that whoever reads the owner reads by itself.
template <class Owner>
Type<Owner> unread_key(KeyInfo key) {
  Type<Owner> one;
  one.info.add_key(std::move(key));
  return one;
}

template <class Owner, class Member, class Value>
Type<Owner> key(std::string_view name, Member Owner::* member, Type<Value> type, Prose title = {},
                Prose description = {}) {
  KeyInfo info{.name = name, .title = title, .description = description, .locate = locator_of<Value>(member)};
  if (const Owner usual{}; std::same_as<Member, Value> && type.info.print) {
    info.fallback = type.info.print(&(usual.*member));
  }
  info.type = std::make_shared<const TypeInfo>(std::move(type.info));
  return unread_key<Owner>(std::move(info));
}

template <class Owner>
Type<Owner> required(Type<Owner> key) {
  key.info.keys.front().is_required = true;
  return key;
}

template <class Owner, class Value>
Type<Owner> unread_key(std::string_view name, Type<Value> type, Prose title = {}, Prose description = {}) {
  return unread_key<Owner>({name, std::make_shared<const TypeInfo>(std::move(type.info)), title, description});
}

/// The keys of a member, which stand among its owner's.
template <class Owner, class Member, class Value>
Type<Owner> keys_of(Member Owner::* member, const Type<Value>& record) {
  Type<Owner> keys;
  keys.info.embed(record.info, locator_of<Value>(member));
  return keys;
}

/// Keys of the owner that a document gathers under one name.
template <class Owner>
Type<Owner> group(std::string_view name, Prose title, Prose description, std::initializer_list<Type<Owner>> parts) {
  return unread_key<Owner>({.name = name,
                            .type = std::make_shared<const TypeInfo>(record(parts).info),
                            .title = title,
                            .description = description,
                            .fallback = json::object(),
                            .locate = [](void* owner) { return owner; }});
}

/// One of several kinds, each with a static type() whose first key tells it from the others, and then `common` keys.
template <class Owner, class... Kinds>
Type<Owner> tagged(std::variant<Kinds...> Owner::* member, const Type<Owner>& common) {
  auto kinds = std::make_shared<TypeInfo>();
  const auto add = [&]<class Kind>(const Type<Kind>& kind) {
    TypeInfo& variant =
        kinds->variants.emplace_back(TypeInfo{.title = kind.info.title, .description = kind.info.description});
    variant.embed(kind.info, [member](void* owner) -> void* {
      auto& held = static_cast<Owner*>(owner)->*member;
      return std::holds_alternative<Kind>(held) ? std::get_if<Kind>(&held) : &held.template emplace<Kind>();
    });
    variant.embed(common.info, {});
    kinds->key_names.push_back(variant.key_names.front());
    kinds->has_references |= variant.has_references;
  };
  (add(Kinds::type()), ...);

  TypeInfo info = *kinds;
  info.parse = [kinds](const Field& field, void* value) {
    kinds->variants[field.kind(kinds->key_names)].read(field, value);
  };
  return {std::move(info)};
}

}  // namespace dw
