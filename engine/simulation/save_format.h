#pragma once

// What the codecs of saves.fbs share.

#include <bit>

#include "core/flatbuffer.h"
#include "simulation/saves.h"
#include "simulation/saves_generated.h"

namespace dw {

inline stored::Vec3 to_stored(const Float3& vector) { return {vector.x, vector.y, vector.z}; }
inline Float3 from_stored(const stored::Vec3* vector) {
  return vector ? Float3(vector->x(), vector->y(), vector->z()) : Float3(0, 0, 0);
}

inline Result<> check_version(uint16_t version, uint16_t newest, std::string_view what) {
  if (version == 0) return fail(ErrorCode::Corrupt, what, " is damaged");
  if (version > newest) return fail(ErrorCode::Incompatible, what, " has format ", version, ", from a newer Darkwind");
  return {};
}

template <class Table>
Result<const Table*> open_save(ByteView bytes, const char* identifier, std::string_view what) {
  const Table* table = verified_root<Table>(bytes, identifier);
  DW_TRY(check_version(table ? table->format() : 0, kSaveFormat, what));
  return table;
}

/// For a vector of 8-byte values: the verifier checks only that its length is aligned, to 4.
inline bool is_aligned(const auto* vector) {
  return !vector || vector->size() == 0 || std::bit_cast<uintptr_t>(vector->Data()) % alignof(uint64_t) == 0;
}

flatbuffers::Offset<stored::Whereabouts> write_whereabouts(flatbuffers::FlatBufferBuilder& out,
                                                           const Whereabouts& spot);
Result<Whereabouts> read_whereabouts(const stored::Whereabouts& spot);

inline auto write_cause(flatbuffers::FlatBufferBuilder& out, const Cause& cause) {
  const stored::Vec3 position = to_stored(cause.position);
  return stored::CreateCause(out, std::to_underlying(cause.player), out.CreateSharedString(cause.place), &position);
}

inline Cause read_cause(const stored::Cause& cause) {
  return {PlayerId{cause.player()}, cause.place()->str(), from_stored(cause.position())};
}

inline constexpr char kSharedStateIdentifier[] = "DWSS";

}  // namespace dw
