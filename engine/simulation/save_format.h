#pragma once

// What the codecs of saves.fbs share.

#include "core/flatbuffer.h"
#include "simulation/saves.h"
#include "simulation/saves_generated.h"

namespace dw {

inline stored::Vec3 to_stored(const Float3& vector) { return {vector.x, vector.y, vector.z}; }
inline Float3 from_stored(const stored::Vec3* vector) {
  return vector ? Float3(vector->x(), vector->y(), vector->z()) : Float3(0, 0, 0);
}

template <class Table>
Result<const Table*> open_save(ByteView bytes, const char* identifier, std::string_view what) {
  const Table* table = verified_root<Table>(bytes, identifier);
  if (!table || table->format() == 0) return fail(ErrorCode::Corrupt, what, " is damaged");
  if (table->format() > kSaveFormat) {
    return fail(ErrorCode::Incompatible, what, " has format ", table->format(), ", from a newer Darkwind");
  }
  return table;
}

inline constexpr char kSharedStateIdentifier[] = "DWSS";

}  // namespace dw
