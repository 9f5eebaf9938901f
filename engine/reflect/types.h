#pragma once

#include "core/limits.h"
#include "reflect/declare.h"

namespace dw {

// The types that keys are declared with.

namespace types {

Type<bool> flag();
/// With a unit, such as "m", the inspector also takes "20 cm".
Type<float> number(Range range, std::string_view unit = {});
Type<uint32_t> whole_number(Range range);
Type<Vec3> vector(Range range, std::string_view unit = {});
Type<Color> color();

Type<std::string> id();
/// The id of something that the world has elsewhere, such as a "flag", or else one of `built_in`, which must last.
Type<std::string> reference(std::string_view kind, std::span<const std::string_view> built_in = {});
/// One line of text.
Type<std::string> name();
/// Text that may hold line breaks.
Type<std::string> page();

inline constexpr Range kCoordinates{-kMaxCoordinate, kMaxCoordinate};
inline constexpr Range kDegrees{-36'000, 36'000};

inline Type<Vec3> point() { return vector(kCoordinates, "m"); }
Type<Float3> stored_point();
/// Degrees, kept as radians.
Type<float> angle(Range degrees);
Type<Vec3> angles(Range degrees);
/// The same, from -π to π.
Type<float> yaw();
/// Seconds, kept as ticks.
Type<uint32_t> duration(Range seconds);
uint32_t whole_ticks(float seconds);

TypeInfo choice_info(std::span<const std::string_view> words);
/// Field::choice(), in any case. Zero after a fault.
size_t choose_word(const Field& field, std::string_view kind, std::span<const std::string_view> words);

/// Gives each colour and each choice in a value the one spelling that is stored: "#55aa55" for "#5A5", and "box" for
/// "Box". What was always valid stays as it is, so that no world's hash changes.
void respell(const TypeInfo& type, json::value& value);

/// One of `words`, which are in the order of the enum and must last. A message calls one a `kind`.
template <class Enum>
Type<Enum> choice(std::string_view kind, std::span<const std::string_view> words) {
  const auto parse = [=](const Field& field) { return static_cast<Enum>(choose_word(field, kind, words)); };
  return printed_by(parsed_by(parse, choice_info(words)),
                    [=](Enum chosen) { return words[static_cast<size_t>(chosen)]; });
}

template <class Item>
Type<std::vector<Item>> list(Type<Item> item, size_t limit) {
  TypeInfo info{.keywords = {{"maxItems", limit}}, .has_references = item.info.has_references};
  info.items = std::make_shared<const TypeInfo>(std::move(item.info));
  info.parse = [items = info.items, limit](const Field& field, void* value) {
    const std::vector<Field> elements = field.elements(limit);
    auto& read = *static_cast<std::vector<Item>*>(value);
    read.clear();
    read.resize(elements.size());
    for (size_t i = 0; i < elements.size() && field.ok(); ++i) items->read(elements[i], &read[i]);
  };
  info.print = [](const void*) { return json::value(json::array()); };
  return {std::move(info)};
}

/// `things` is what a message calls that many.
template <class Item>
Type<std::vector<Item>> at_least(size_t count, std::string_view things, Type<std::vector<Item>> list) {
  list.info.keywords["minItems"] = count;
  list.info.print = nullptr;
  return std::move(list).checked([=](const Field& field, const std::vector<Item>& items) {
    if (items.size() < count) field.reject(concat("expected at least ", count, " ", things));
  });
}

/// Refuses a list in which two items have one `id`.
template <class Item>
void check_unique_ids(const Field& list, const std::vector<Item>& items) {
  for (size_t i = 0; i < items.size(); ++i) {
    if (std::ranges::find(items, items[i].id, &Item::id) == items.begin() + static_cast<ptrdiff_t>(i)) continue;
    list.elements(items.size())[i]["id"].reject(concat(quote(items[i].id), " is used twice"));
  }
}

}  // namespace types

}  // namespace dw
