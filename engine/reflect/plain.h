#pragma once

#include <type_traits>

#include "core/math.h"

namespace dw {

/// Whether reflect/codec.h stores a type as its own bytes. For a type without padding, or one that is only ever read.
template <class Value>
inline constexpr bool kIsPlain = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;
template <>
inline constexpr bool kIsPlain<Float3> = true;

}  // namespace dw
