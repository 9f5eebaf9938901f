#include "reflect/codec.h"

namespace dw::codec {
namespace {

/// Far more than equal texts that were stored once come to.
constexpr size_t kMaxExpansion = 64;

flatbuffers::Verifier::Options options_for(size_t size) {
  flatbuffers::Verifier::Options options;
  // No table is shared, and each takes an offset's bytes.
  options.max_tables = static_cast<uoffset_t>(size / sizeof(uoffset_t));
  return options;
}

}  // namespace

uoffset_t Writer::end_table(size_t first_waiting) {
  const uoffset_t start = out_.StartTable();
  for (const Waiting& waiting : std::span(waiting_).subspan(first_waiting)) {
    if (waiting.size == 0) {
      out_.AddOffset(waiting.field, flatbuffers::Offset<void>(waiting.offset));
    } else {
      out_.Align(waiting.alignment);
      out_.PushBytes(waiting.bytes.data(), waiting.size);
      out_.TrackField(waiting.field, out_.GetSize());
    }
  }
  waiting_.resize(first_waiting);
  return out_.EndTable(start);
}

Reader::Reader(ByteView bytes)
    : bytes_(to_bytes(bytes.size() < FLATBUFFERS_MAX_BUFFER_SIZE ? bytes : ByteView())),
      verifier_(bytes_.data(), bytes_.size(), options_for(bytes_.size())),
      bytes_allowed_(std::min(bytes_.size(), SIZE_MAX / kMaxExpansion) * kMaxExpansion) {}

const flatbuffers::Table* Reader::root(const char* identifier) {
  if (bytes_.size() < 2 * sizeof(uoffset_t)) return nullptr;
  if (identifier && !flatbuffers::BufferHasIdentifier(bytes_.data(), identifier)) return nullptr;
  return reinterpret_cast<const flatbuffers::Table*>(follow(bytes_.data()));
}

const uint8_t* Reader::follow(const uint8_t* offset) {
  const size_t distance = verifier_.VerifyOffset(static_cast<size_t>(offset - bytes_.data()));
  return distance == 0 ? nullptr : offset + distance;
}

std::optional<ByteView> Reader::elements_at(const uint8_t* vector, size_t element_size) {
  if (!vector) return ByteView();
  if (!verifier_.VerifyVectorOrString(vector, element_size)) return std::nullopt;
  const size_t size = flatbuffers::ReadScalar<uoffset_t>(vector) * element_size;
  if (size > bytes_allowed_) return std::nullopt;
  bytes_allowed_ -= size;
  return ByteView(vector + sizeof(uoffset_t), size);
}

bool Reader::read(const uint8_t* at, std::string& text) {
  const std::optional<ByteView> bytes = elements_at(at, 1);
  if (bytes) text = as_text(*bytes);
  return bytes.has_value();
}

bool Reader::read(const uint8_t* at, Digest& digest) {
  const std::optional<ByteView> bytes = elements_at(at, 1);
  digest = {};
  if (!bytes || bytes->size() != digest.bytes.size()) return !at;
  std::ranges::copy(*bytes, digest.bytes.begin());
  return true;
}

}  // namespace dw::codec
