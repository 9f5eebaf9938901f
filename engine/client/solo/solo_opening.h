#pragma once

#include "client/connection/backoff.h"
#include "client/loading/download.h"
#include "simulation/saves/solo_save.h"

namespace dw {

/// Gets a solo journey ready: downloads the world's head, and if the save is of an earlier revision, that too.
class SoloOpening {
 public:
  struct Opened {
    Simulation simulation;
    Journey journey;
  };

  /// `save` is empty on a first visit.
  SoloOpening(ClientHost& network, ContentCache& cache, std::string room, Bytes save, bool is_imported, uint64_t seed)
      : requests_(network),
        cache_(cache),
        room_(std::move(room)),
        save_(std::move(save)),
        is_imported_(is_imported),
        random_(seed) {}

  void advance(Millis now);
  /// Gives the journey with the last download. A failure that may pass is tried again, and any other is final.
  std::optional<Opened> receive(const Response& response, Millis now);

  float progress() const { return download_ ? download_->progress() : 0; }
  /// The latest failure.
  const std::string& reason() const { return reason_; }
  bool has_failed() const { return failed_; }
  /// The world is there, so it is the save that cannot be opened.
  bool is_stranded() const { return failed_ && head_; }

 private:
  Result<std::optional<Opened>> accept(std::shared_ptr<const Content> content);

  Requests requests_;
  ContentCache& cache_;
  std::string room_;
  Bytes save_;
  bool is_imported_;
  Random random_;
  Backoff backoff_;

  std::optional<Download> download_;
  Millis download_at_ = 0;
  std::shared_ptr<const Content> head_;
  SoloSave decoded_;
  std::string reason_;
  bool failed_ = false;
};

}  // namespace dw
