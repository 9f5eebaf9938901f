#pragma once

#include <string>

#include <flatbuffers/flatbuffers.h>

#include "core/bytes.h"

namespace dw {

/// The root table of verified bytes, or null. The bytes must start on an 8-byte boundary, as any allocation does.
template <class Table>
const Table* verified_root(ByteView bytes, const char* identifier = nullptr) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) return nullptr;
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  return verifier.VerifyBuffer<Table>(identifier) ? flatbuffers::GetRoot<Table>(bytes.data()) : nullptr;
}

template <class Table>
Bytes finish(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<Table> root,
             const char* identifier = nullptr) {
  builder.Finish(root, identifier);
  return to_bytes({builder.GetBufferPointer(), builder.GetSize()});
}

inline std::string to_string(const flatbuffers::String* text) { return text ? text->str() : std::string(); }

/// Converts each element of a vector that may be absent.
template <class Element, class Convert>
auto read_vector(const flatbuffers::Vector<Element>* elements, Convert convert) {
  std::vector<decltype(convert(elements->Get(0)))> converted;
  if (!elements) return converted;
  converted.reserve(elements->size());
  for (const auto element : *elements) converted.push_back(convert(element));
  return converted;
}

template <class Table>
std::vector<const Table*> tables_in(const flatbuffers::Vector<flatbuffers::Offset<Table>>* tables) {
  return read_vector(tables, [](const Table* table) { return table; });
}

/// A FlatBuffer inside another has to be copied out, so that it is aligned.
inline Bytes copy_of(const flatbuffers::Vector<uint8_t>* bytes) {
  return bytes ? Bytes(bytes->data(), bytes->data() + bytes->size()) : Bytes();
}

/// Writes one table for each value.
template <class Values, class Write>
auto write_vector(flatbuffers::FlatBufferBuilder& builder, const Values& values, Write write) {
  std::vector<decltype(write(*values.begin()))> tables;
  tables.reserve(values.size());
  for (const auto& value : values) tables.push_back(write(value));
  return builder.CreateVector(tables);
}

}  // namespace dw
