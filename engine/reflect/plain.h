#pragma once

#include <array>
#include <type_traits>

#include "core/math.h"

namespace dw {

/// Whether reflect/codec.h stores a type as its own bytes. For a type without padding, or one that is only ever read.
template <class Value>
inline constexpr bool kIsPlain = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;
template <>
inline constexpr bool kIsPlain<Float3> = true;
template <class Element, size_t kCount>
inline constexpr bool kIsPlain<std::array<Element, kCount>> = kIsPlain<Element>;

/// Specialize it, with a static pack() and unpack(), for a type that is to be stored as another.
template <class Value>
struct Packing;
template <class Value>
concept Packed = requires(Value value) { Packing<Value>::pack(value); };

}  // namespace dw
