#include "import/gltf/reading/fields.h"

#include <cfloat>
#include <cmath>

#include "core/limits.h"

namespace dw::gltf {

static_assert(sizeof(size_t) == 8);

size_t whole(const Field& field, std::optional<size_t> fallback) {
  if (!field && fallback) return *fallback;
  if (!field.required()) return 0;
  const double number = field.value().is_number() ? field.value().to_number<double>() : -1;
  if (number >= 0 && number <= UINT32_MAX && number == std::floor(number)) return static_cast<size_t>(number);
  field.reject(concat("expected a whole number from 0 to ", UINT32_MAX));
  return 0;
}

std::optional<size_t> index_below(const Field& field, size_t count) {
  const size_t index = whole(field);
  if (index >= count) field.reject(concat("refers to entry ", index, " of a list of ", count));
  return field.ok() ? std::optional(index) : std::nullopt;
}

Field entry(const Field& index, std::span<const Field> list) {
  const std::optional found = index_below(index, list.size());
  return found ? list[*found] : index[""];
}

std::vector<Field> objects(const Field& list, size_t limit, std::string_view things) {
  if (list && list.value().is_array()) within_limit(list, list.value().get_array().size(), limit, things);
  std::vector<Field> entries = list.elements(limit);
  for (const Field& object : entries) {
    if (!object.value().is_object()) object.reject("expected an object");
  }
  return entries;
}

std::string_view text(const Field& field, std::optional<std::string_view> fallback) {
  if (!field && fallback) return *fallback;
  if (field.required() && field.value().is_string()) return field.value().get_string();
  field.reject("expected text");
  return {};
}

std::string name_of(const Field& entry, size_t index) {
  const std::string_view name = truncate_utf8(text(entry["name"], ""), kMaxNameBytes);
  return name.empty() ? concat("#", index) : std::string(name);
}

void read_numbers(const Field& list, std::span<float> numbers) {
  if (!list) return;
  const std::vector<Field> elements = list.elements(numbers.size());
  if (elements.size() != numbers.size()) return list.reject(concat("expected ", numbers.size(), " numbers"));
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = elements[i].number({-FLT_MAX, FLT_MAX});
}

bool within_limit(const Field& where, size_t count, size_t limit, std::string_view things) {
  if (count > limit) where.reject(concat("the model has more than ", limit, " ", things), ErrorCode::Limit);
  return where.ok();
}

}  // namespace dw::gltf
