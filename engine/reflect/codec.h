#pragma once

#include <cstring>
#include <optional>
#include <ranges>
#include <variant>

#include <boost/pfr/core.hpp>
#include <flatbuffers/flatbuffers.h>

#include "core/bytes.h"
#include "core/hash.h"
#include "reflect/plain.h"

namespace dw {

// Turns a struct into a FlatBuffer and back, with code that is generated from its members.
//
//   An aggregate          a table, with one field for each member, in order. What is absent reads as zero or empty
//   std::variant          a union, which takes two fields
//   std::optional         a field that may be absent
//   Digest                a vector of 32 bytes
//   A type with kIsPlain  a struct: its own bytes, in place
//   A type with a Packing whatever that packs it to
//
// So in anything that is stored, members and alternatives are only ever added, at the end.
//
// Reading verifies every offset, refuses numbers that are not finite, and asks each value that has an is_valid().
// An enum of 8 bits must have a last_of(Enum), so that its range can be checked.

namespace codec {

using flatbuffers::uoffset_t;
using flatbuffers::voffset_t;

template <class Value, template <class...> class Template>
inline constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIs<Template<Arguments...>, Template> = true;

constexpr voffset_t field_at(size_t index) { return static_cast<voffset_t>(4 + 2 * index); }

class Writer {
 public:
  /// `format`, if it is not zero, takes the first field.
  template <class Value>
  Bytes finish(const Value& value, const char* identifier, uint16_t format) && {
    if (format != 0) add(0, format);
    out_.Finish(flatbuffers::Offset<void>(table(value, 0, format != 0 ? 1 : 0)), identifier);
    return to_bytes({out_.GetBufferPointer(), out_.GetSize()});
  }

 private:
  /// A field that waits for its table to begin, since all that a table points to must be written before it.
  struct Waiting {
    voffset_t field = 0;
    uoffset_t offset = 0;
    /// Of a plain value, instead.
    std::array<uint8_t, 48> bytes{};
    size_t size = 0;
    size_t alignment = 1;
  };

  uoffset_t end_table(size_t first_waiting);

  template <class Value>
  uoffset_t table(const Value& value, size_t first_waiting, size_t index = 0) {
    boost::pfr::for_each_field(value, [&]<class Member>(const Member& member) {
      if constexpr (kIs<Member, std::variant>) {
        add(index++, static_cast<uint8_t>(member.index() + 1));
        std::visit([&](const auto& held) { add(index++, held); }, member);
      } else if constexpr (kIs<Member, std::optional>) {
        if (member) add(index, *member);
        ++index;
      } else {
        if (!is_nothing(member)) add(index, member);
        ++index;
      }
    });
    return end_table(first_waiting);
  }

  template <class Value>
  static bool is_nothing(const Value& value) {
    if constexpr (kIsPlain<Value> || std::same_as<Value, Digest>) {
      return std::ranges::all_of(bytes_of(value), std::logical_not());
    } else if constexpr (std::ranges::range<Value>) {
      return value.empty();
    }
    return false;
  }

  template <class Value>
  static ByteView bytes_of(const Value& value) {
    return {reinterpret_cast<const uint8_t*>(&value), sizeof value};
  }

  template <class Value>
  void add(size_t index, const Value& value) {
    if constexpr (kIsPlain<Value>) {
      static_assert(sizeof value <= sizeof Waiting::bytes);
      waiting_.push_back({.field = field_at(index), .size = sizeof value, .alignment = alignof(Value)});
      std::ranges::copy(bytes_of(value), waiting_.back().bytes.begin());
    } else if constexpr (Packed<Value>) {
      add(index, Packing<Value>::pack(value));
    } else {
      const uoffset_t offset = write(value);
      waiting_.push_back({field_at(index), offset});
    }
  }

  uoffset_t write(const std::string& text) { return out_.CreateString(text).o; }
  uoffset_t write(const Digest& digest) { return out_.CreateVector(digest.bytes.data(), digest.bytes.size()).o; }

  template <class Element>
  uoffset_t write(const std::vector<Element>& elements) {
    if constexpr (kIsPlain<Element>) {
      uint8_t* bytes = nullptr;
      const uoffset_t offset =
          out_.CreateUninitializedVector(elements.size(), sizeof(Element), alignof(Element), &bytes);
      std::ranges::copy(std::as_bytes(std::span(elements)), reinterpret_cast<std::byte*>(bytes));
      return offset;
    } else if constexpr (Packed<Element>) {
      return write(elements | std::views::transform(Packing<Element>::pack) | std::ranges::to<std::vector>());
    } else {
      std::vector<flatbuffers::Offset<void>> offsets;
      offsets.reserve(elements.size());
      for (const Element& element : elements) offsets.emplace_back(write(element));
      return out_.CreateVector(offsets).o;
    }
  }

  template <class Value>
  uoffset_t write(const Value& value) {
    return table(value, waiting_.size());
  }

  flatbuffers::FlatBufferBuilder out_{256};
  std::vector<Waiting> waiting_;
};

template <class Value>
bool is_valid(const Value& value) {
  if constexpr (std::floating_point<Value>) return std::isfinite(value);
  if constexpr (std::same_as<Value, Float3>) return is_finite(value);
  if constexpr (std::is_enum_v<Value> && sizeof value == 1) return value <= last_of(value);
  if constexpr (requires { value.is_valid(); }) return value.is_valid();
  return true;
}

/// Each read says whether it succeeded.
class Reader {
 public:
  explicit Reader(ByteView bytes);

  /// Null if it is not there.
  const flatbuffers::Table* root(const char* identifier);

  template <class Value>
  bool read_table(const flatbuffers::Table* table, Value& value, size_t index = 0) {
    if (table && !table->VerifyTableStart(verifier_)) return false;
    bool is_read = true;
    boost::pfr::for_each_field(value, [&]<class Member>(Member& member) {
      if constexpr (kIs<Member, std::variant>) {
        uint8_t tag = 0;
        is_read = is_read && read_field(table, index++, tag) && read_alternative(table, index++, tag, member);
      } else if constexpr (kIs<Member, std::optional>) {
        member.reset();
        if (table && table->CheckField(field_at(index)))
          is_read = is_read && read_field(table, index, member.emplace());
        ++index;
      } else {
        is_read = is_read && read_field(table, index++, member);
      }
    });
    return is_read && (!table || verifier_.EndTable()) && is_valid(value);
  }

 private:
  template <class... Kinds>
  bool read_alternative(const flatbuffers::Table* table, size_t index, uint8_t tag, std::variant<Kinds...>& value) {
    uint8_t number = 0;
    return ((++number == tag && read_field(table, index, value.template emplace<Kinds>())) || ...);
  }

  template <class Value>
  bool read_field(const flatbuffers::Table* table, size_t index, Value& value) {
    const uint8_t* field = table ? table->GetAddressOf(field_at(index)) : nullptr;
    if constexpr (kIsPlain<Value>) {
      static constexpr uint8_t kZeros[sizeof value]{};
      return (!field || verifier_.VerifyFromPointer(field, sizeof value)) && read_plain(field ? field : kZeros, value);
    } else if constexpr (Packed<Value>) {
      decltype(Packing<Value>::pack(value)) packed{};
      const bool is_read = read_field(table, index, packed);
      value = Packing<Value>::unpack(packed);
      return is_read;
    } else {
      const uint8_t* target = field ? follow(field) : nullptr;
      return (!field || target) && read(target, value);
    }
  }

  template <class Value>
  static bool read_plain(const uint8_t* bytes, Value& value) {
    if constexpr (std::same_as<Value, bool>) {
      value = *bytes != 0;
    } else {
      std::memcpy(&value, bytes, sizeof value);
    }
    return is_valid(value);
  }

  /// Null if the offset that lies there leads outside.
  const uint8_t* follow(const uint8_t* offset);
  /// The elements of a vector that may be absent.
  std::optional<ByteView> elements_at(const uint8_t* vector, size_t element_size);

  bool read(const uint8_t* at, std::string& text);
  bool read(const uint8_t* at, Digest& digest);

  template <Packed Element>
  bool read(const uint8_t* at, std::vector<Element>& elements) {
    std::vector<decltype(Packing<Element>::pack(elements[0]))> packed;
    const bool is_read = read(at, packed);
    elements = packed | std::views::transform(Packing<Element>::unpack) | std::ranges::to<std::vector>();
    return is_read;
  }

  template <class Element>
  bool read(const uint8_t* at, std::vector<Element>& elements) {
    constexpr size_t kSize = kIsPlain<Element> ? sizeof(Element) : sizeof(uoffset_t);
    const std::optional<ByteView> bytes = elements_at(at, kSize);
    if (!bytes) return false;
    elements.clear();
    for (const uint8_t* next = bytes->data(); next != bytes->data() + bytes->size(); next += kSize) {
      if constexpr (kIsPlain<Element>) {
        if (!read_plain(next, elements.emplace_back())) return false;
      } else {
        if (const uint8_t* target = follow(next); !target || !read(target, elements.emplace_back())) return false;
      }
    }
    return true;
  }

  template <class Value>
  bool read(const uint8_t* at, Value& value) {
    return read_table(reinterpret_cast<const flatbuffers::Table*>(at), value);
  }

  /// A copy, since the verifier needs it aligned.
  Bytes bytes_;
  flatbuffers::Verifier verifier_;
  /// Fields may share what they point to, so a few bytes could describe more than the memory holds.
  size_t bytes_allowed_;
};

}  // namespace codec

/// An identifier has four characters. With a `format`, read it with format_in() and decode_after_format().
template <class Value>
Bytes encode(const Value& value, const char* identifier = nullptr, uint16_t format = 0) {
  return codec::Writer().finish(value, identifier, format);
}

/// Nothing if the bytes are damaged. `first_field` is 1 where a format comes first.
template <class Value>
std::optional<Value> decode(ByteView bytes, const char* identifier = nullptr, size_t first_field = 0) {
  codec::Reader reader(bytes);
  const flatbuffers::Table* root = reader.root(identifier);
  std::optional<Value> value(std::in_place);
  if (!root || !reader.read_table(root, *value, first_field)) value.reset();
  return value;
}

}  // namespace dw
