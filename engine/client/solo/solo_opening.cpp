#include "client/solo/solo_opening.h"

namespace dw {

void SoloOpening::advance(Millis now) {
  if (failed_ || download_ || now < download_at_) return;
  download_.emplace(requests_, cache_, head_ ? manifest_path(room_, decoded_.document) : head_manifest_path(room_),
                    std::nullopt, "", Extent::EveryPlace);
}

std::optional<SoloOpening::Opened> SoloOpening::receive(const Response& response, Millis now) {
  if (!download_) return std::nullopt;
  Result<std::shared_ptr<const Content>> content = download_->receive(response);
  if (content && !*content) return std::nullopt;
  download_.reset();
  if (head_ && !content && response.is_not_found()) {
    if (is_imported_) {
      content = fail(ErrorCode::Incompatible, "it was saved in another game, or in a version that is gone");
    } else {
      // Its revision has been pruned, so it is taken for one of the head, as far as that goes.
      decoded_.checkpoint.clear();
      content = head_;
    }
  }

  Result<std::optional<Opened>> opened = content.and_then([&](const auto& loaded) { return accept(loaded); });
  if (opened) return *std::move(opened);
  failed_ = opened.error().code != ErrorCode::Unavailable;
  reason_ = opened.error().message;
  if (is_stranded() && !is_imported_) reason_ = "your journey cannot be brought up to date: " + reason_;
  download_at_ = now + backoff_.next(random_);
  return std::nullopt;
}

Result<std::optional<SoloOpening::Opened>> SoloOpening::accept(std::shared_ptr<const Content> content) {
  if (!head_) {
    head_ = content;
    if (save_.empty()) return Opened{Simulation(std::move(content)), {}};
    decoded_ = DW_TRY(decode_solo_save(save_));
    if (decoded_.document != head_->document_hash) return std::nullopt;
  }
  Opened opened{DW_TRY(resume_solo(decoded_, content, head_)), {.receipts = decoded_.journey.receipts}};
  if (const Player* player = opened.simulation.find_player(kSoloPlayer)) {
    opened.journey.whereabouts = whereabouts_of(opened.simulation.live(*player), player->traveler);
  }
  return opened;
}

}  // namespace dw
