#include "content/fingerprint.h"

#include <boost/hash2/xxhash.hpp>

namespace dw {
namespace {

using Hasher = boost::hash2::xxhash_64;

/// For values without padding.
template <class Value>
void add_memory(Hasher& hasher, const Value& value) {
  hasher.update(&value, sizeof value);
}

void add_text(Hasher& hasher, std::string_view text) {
  add_memory(hasher, static_cast<uint32_t>(text.size()));
  hasher.update(text.data(), text.size());
}

void add_json(Hasher& hasher, const json::value& value) {
  add_memory(hasher, value.kind());
  if (const json::object* object = value.if_object()) {
    add_memory(hasher, static_cast<uint32_t>(object->size()));
    for (const auto& member : *object) {
      add_text(hasher, member.key());
      add_json(hasher, member.value());
    }
  } else if (const json::array* array = value.if_array()) {
    add_memory(hasher, static_cast<uint32_t>(array->size()));
    for (const json::value& element : *array) add_json(hasher, element);
  } else if (value.is_string()) {
    add_text(hasher, value.get_string());
  } else if (value.is_number()) {
    add_memory(hasher, value.to_number<double>());
  } else if (value.is_bool()) {
    add_memory(hasher, value.get_bool());
  }
}

}  // namespace

uint64_t fingerprint_of(const json::value& definition, const Object& object, const Mat44& stretch) {
  Hasher hasher;
  add_json(hasher, definition);
  add_memory(hasher, object.pose.matrix());
  add_memory(hasher, stretch);
  add_memory(hasher, object.visible);
  for (const Piece& piece : object.pieces) {
    if (piece.asset) add_memory(hasher, piece.asset->source.bytes);
  }
  return hasher.result();
}

}  // namespace dw
