#pragma once

#include <memory>

#include "content/diff.h"

namespace dw {

/// What a fork does about a traveler whom new collision would overlap.
enum class Overlaps { Reject, MoveAside };

/// A revision that one simulation has found compatible. Only that simulation can fork by it, and only once.
class RevisionPlan {
 public:
  /// One that no simulation made, and none accepts.
  RevisionPlan() = default;

  const std::shared_ptr<const Content>& content() const { return content_; }
  const std::shared_ptr<const ContentDiff>& changes() const { return changes_; }

 private:
  friend class Simulation;

  /// A simulation's identity. A move keeps it, and a copy is another simulation.
  struct Source {
    Source() = default;
    Source(const Source&) {}
    Source(Source&&) = default;
    Source& operator=(Source other) {
      token = std::move(other.token);
      return *this;
    }

    std::shared_ptr<const char> token = std::make_shared<const char>();
  };

  std::shared_ptr<const Content> content_;
  std::shared_ptr<const ContentDiff> changes_;
  bool restarts_ = false;
  std::weak_ptr<const char> source_;
  /// Shared with its copies.
  std::shared_ptr<bool> used_;
};

}  // namespace dw
