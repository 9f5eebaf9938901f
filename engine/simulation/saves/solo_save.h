#pragma once

#include "simulation/simulation.h"

namespace dw {

inline constexpr PlayerId kSoloPlayer{1};

/// All that a browser keeps of a solo journey.
struct SoloSave {
  /// The revision that it was stored against.
  Digest document;
  Journey journey;
  StoredState state;
  /// If it is damaged, play resumes from the journey.
  Bytes checkpoint;

  bool operator==(const SoloSave&) const = default;
};

Bytes encode_solo_save(const SoloSave& save);
Result<SoloSave> decode_solo_save(ByteView bytes);

/// Opens a save under its own content, and forks it onto the head, whatever that has changed. If its place is gone,
/// nobody is in the result.
Result<Simulation> resume_solo(const SoloSave& save, const std::shared_ptr<const Content>& own,
                               const std::shared_ptr<const Content>& head);

}  // namespace dw
