#pragma once

// The kinds of value that glTF has and a world document does not. Like Field's own reads, each notes the first fault
// and then gives a harmless value.

#include "reflect/field.h"

namespace dw::gltf {

/// From 0 to 2^32 - 1, so that the product of two fits in a size_t.
size_t whole(const Field& field, std::optional<size_t> fallback = {});

/// An index into a list of `count` things.
std::optional<size_t> index_below(const Field& field, size_t count);

/// The entry that an index names; after a fault, an absent field.
Field entry(const Field& index, std::span<const Field> list);

/// Field::elements() of a list of objects.
std::vector<Field> objects(const Field& list, size_t limit, std::string_view things);

std::string_view text(const Field& field, std::optional<std::string_view> fallback = {});

/// An entry's name, shortened if need be; "#N" if the entry at index N has none.
std::string name_of(const Field& entry, size_t index);

/// Fills `numbers` from a list of just that length, or leaves them when it is absent.
void read_numbers(const Field& list, std::span<float> numbers);

/// Notes a fault if a count has passed its limit. Tells whether the reading is still free of faults.
bool within_limit(const Field& where, size_t count, size_t limit, std::string_view things);

}  // namespace dw::gltf
