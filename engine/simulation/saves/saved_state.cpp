#include "simulation/saves/saved_state.h"

#include "simulation/saves/format_1.h"
#include "simulation/saves/formats.h"

namespace dw {
namespace {

// No row's key is either, since that begins with a digit.
constexpr std::string_view kTracksKey = "tracks";
constexpr std::string_view kPropsKey = "props";

struct Header {
  Tick tick = 0;
  RowRevision revision = 0;

  bool is_valid() const { return tick < kLastTick && revision < kLastRowRevision; }
};

struct StoredMovement {
  Movement movement;
  RowRevision revision = 0;
};

std::string key_of(const Row& row) {
  // A name has no tab, so the last one parts it from the object.
  return concat(row.value.index(), '\t', std::to_underlying(row.key.player), '\t', row.key.object, '\t', row.key.name);
}

}  // namespace

Bytes encode_header(Tick tick, RowRevision revision) { return kStoredHeader.write(Header{tick, revision}); }

StateRecord record_of(const Row& row) { return {key_of(row), row.is_erased ? Bytes() : encode(row)}; }

StateRecord record_of(const Movement& movement) {
  return {std::string(kTracksKey), encode(StoredMovement{{.tracks = movement.tracks, .courses = movement.courses}})};
}

StateRecord record_of(const std::vector<PropState>& props, RowRevision revision) {
  return {std::string(kPropsKey), encode(StoredMovement{{.props = props}, revision})};
}

StoredState encode_state(const SavedState& saved) {
  StoredState stored{encode_header(saved.tick, saved.state.revision()),
                     {record_of(saved.movement), record_of(saved.movement.props, saved.props_revision)}};
  for (const Row& row : saved.state.list()) stored.records.push_back(record_of(row));
  return stored;
}

bool is_all_in_header(const StoredState& stored) { return kStoredHeader.format_in(stored.header) == 1; }

Result<SavedState> decode_state(const StoredState& stored) {
  if (stored.header.empty() && stored.records.empty()) return {};
  if (is_all_in_header(stored)) return upgrade_shared_state(stored.header);

  const Header header = DW_TRY(kStoredHeader.read<Header>(stored.header));
  SavedState saved{.tick = header.tick};
  saved.state.set_revision(header.revision);
  for (const auto& [key, value] : stored.records) {
    if (key != kTracksKey && key != kPropsKey) {
      std::optional<Row> row = decode<Row>(value);
      if (!row || key_of(*row) != key) return kStoredHeader.damaged();
      saved.state.apply(*std::move(row));
      continue;
    }
    std::optional<StoredMovement> part = decode<StoredMovement>(value);
    if (!part) return kStoredHeader.damaged();
    if (key == kTracksKey) {
      saved.movement.tracks = std::move(part->movement.tracks);
      saved.movement.courses = std::move(part->movement.courses);
    } else {
      saved.movement.props = std::move(part->movement.props);
      saved.props_revision = part->revision;
    }
  }
  return saved;
}

}  // namespace dw
