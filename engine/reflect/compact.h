#pragma once

#include "core/bit_stream.h"
#include "reflect/codec.h"

namespace dw::compact {

// The same structs as in codec.h, with the same checks, in about a quarter of the bytes: members follow one another,
// with nothing to say which is which. So only the build that wrote them can read them, and they are never stored.
//
//   A whole number, an enum, a length, a variant's index  7 bits at a time
//   A bool, whether an optional is there                  1 bit
//   A float or a double                                   1 bit for zero, and otherwise that and all of its own

inline constexpr int kGroup = 7;
/// In all the lists of one value. A few bits can stand for a large struct.
inline constexpr size_t kMaxElements = size_t{1} << 19;

template <class Value>
concept Fixed = std::same_as<Value, Float3> || requires { std::tuple_size<Value>::value; };

template <class Value>
void write(BitWriter& out, const Value& value) {
  if constexpr (std::same_as<Value, bool>) {
    out.flag(value);
  } else if constexpr (std::is_enum_v<Value>) {
    write(out, std::to_underlying(value));
  } else if constexpr (std::unsigned_integral<Value>) {
    out.varying(value, kGroup);
  } else if constexpr (std::signed_integral<Value>) {
    out.signed_varying(value, kGroup);
  } else if constexpr (std::floating_point<Value>) {
    const auto words = std::bit_cast<std::array<uint32_t, sizeof value / 4>>(value);
    const bool is_set = words != decltype(words){};
    out.flag(is_set);
    for (const uint32_t word : words) out.bits(word, is_set ? 32 : 0);
  } else if constexpr (std::same_as<Value, Float3>) {
    for (const float part : {value.x, value.y, value.z}) write(out, part);
  } else if constexpr (std::same_as<Value, Digest>) {
    for (const uint8_t byte : value.bytes) out.bits(byte, 8);
  } else if constexpr (std::same_as<Value, std::string>) {
    write(out, value.size());
    for (const char byte : value) out.bits(static_cast<uint8_t>(byte), 8);
  } else if constexpr (std::ranges::range<Value>) {
    if constexpr (!Fixed<Value>) write(out, value.size());
    for (const auto& element : value) write(out, element);
  } else if constexpr (codec::kIs<Value, std::optional>) {
    out.flag(value.has_value());
    if (value) write(out, *value);
  } else if constexpr (codec::kIs<Value, std::variant>) {
    write(out, value.index());
    std::visit([&](const auto& held) { write(out, held); }, value);
  } else {
    boost::pfr::for_each_field(value, [&](const auto& member) { write(out, member); });
  }
}

class Reader {
 public:
  explicit Reader(ByteView bytes) : in_(bytes) {}

  /// Says whether the bytes are such a value, and nothing more.
  template <class Value>
  bool read_whole(Value& value) {
    read(value);
    return is_ok() && in_.finished();
  }

 private:
  bool is_ok() const { return is_valid_ && in_.ok(); }

  template <class Value>
  void read(Value& value) {
    if constexpr (std::same_as<Value, bool>) {
      value = in_.flag();
    } else if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(narrowed<std::underlying_type_t<Value>>(in_.varying(kGroup)));
    } else if constexpr (std::unsigned_integral<Value>) {
      value = narrowed<Value>(in_.varying(kGroup));
    } else if constexpr (std::signed_integral<Value>) {
      value = narrowed<Value>(in_.signed_varying(kGroup));
    } else if constexpr (std::floating_point<Value>) {
      std::array<uint32_t, sizeof value / 4> words{};
      for (const bool is_set = in_.flag(); uint32_t& word : words) word = in_.bits(is_set ? 32 : 0);
      value = std::bit_cast<Value>(words);
    } else if constexpr (std::same_as<Value, Float3>) {
      for (float* part : {&value.x, &value.y, &value.z}) read(*part);
    } else if constexpr (std::same_as<Value, Digest>) {
      for (uint8_t& byte : value.bytes) byte = static_cast<uint8_t>(in_.bits(8));
    } else if constexpr (std::same_as<Value, std::string>) {
      read_text(value);
    } else if constexpr (Fixed<Value>) {
      for (auto& element : value) read(element);
    } else if constexpr (std::ranges::range<Value>) {
      value.clear();
      for (uint64_t left = in_.varying(kGroup); left > 0 && take_element(); --left) read(value.emplace_back());
    } else if constexpr (codec::kIs<Value, std::optional>) {
      in_.flag() ? read(value.emplace()) : value.reset();
    } else if constexpr (codec::kIs<Value, std::variant>) {
      read_alternative(in_.varying(kGroup), value);
    } else {
      boost::pfr::for_each_field(value, [&](auto& member) { read(member); });
    }
    is_valid_ = is_valid_ && codec::is_valid(value);
  }

  template <class Number>
  Number narrowed(std::integral auto number) {
    is_valid_ = is_valid_ && std::in_range<Number>(number);
    return static_cast<Number>(number);
  }

  void read_text(std::string& text) {
    text.clear();
    for (uint64_t left = in_.varying(kGroup); left > 0 && in_.ok(); --left) text += static_cast<char>(in_.bits(8));
  }

  bool take_element() {
    is_valid_ = is_valid_ && ++elements_ <= kMaxElements;
    return is_ok();
  }

  template <class... Kinds>
  void read_alternative(uint64_t index, std::variant<Kinds...>& value) {
    uint64_t next = 0;
    if (!((next++ == index && (read(value.template emplace<Kinds>()), true)) || ...)) is_valid_ = false;
  }

  BitReader in_;
  size_t elements_ = 0;
  bool is_valid_ = true;
};

}  // namespace dw::compact
