// The part of HostedRoom that brings revisions to a room, and takes them away.

#include "base/log.h"
#include "hosting/rooms/hosted_room.h"

namespace dw {

void HostedRoom::propose(Revision revision, ApplyPolicy policy, Done<Operation> done) {
  loop_.post([this, revision = std::move(revision), policy, done = std::move(done)]() mutable {
    if (!keep_if_held(now_ms())) return done(fail(ErrorCode::Unavailable, kRoomIsOpening));
    const Turn turn(status_.metrics);
    const uint64_t latest = status_.operation ? status_.operation->id : 0;
    const Result<Operation> operation = room_->propose(revision.number, revision.world->content, policy, now_ms());
    if (operation && operation->id != latest) {
      std::swap(proposed_, revision.world);
      status_.metrics.longest_turn_ms = 0;
    }
    retire(std::move(revision.world));
    // Whoever hears of the operation can find it in the status.
    advance();
    done(operation);
  });
}

void HostedRoom::check(SharedWorld world, Done<> done) {
  loop_.post([this, world = std::move(world), done = std::move(done)]() mutable {
    if (!room_) return done(fail(ErrorCode::Unavailable, kRoomIsOpening));
    const std::optional<std::string>& latched = status_.health.latched;
    done(latched ? fail(ErrorCode::Unavailable, *latched) : room_->check(*world->content));
    retire(std::move(world));
  });
}

void HostedRoom::load_revision(const Digest& document) {
  const auto open = [this, document] {
    Result<SharedWorld> world = services_.library.open_retained(services_.archive, document);
    if (world) return world;
    log_error(concat("cannot migrate journeys from ", document.hex(), ": ", world.error().message), {{"room", label_}});
    // Only the index of its parts was being written, and that can be done again.
    if (world.error().code == ErrorCode::Ambiguous) world.error().code = ErrorCode::Unavailable;
    return world;
  };
  const Done<SharedWorld> deliver = [this, document, go_back = way_back()](Result<SharedWorld> opened) {
    go_back([this, document, world = std::move(opened)]() mutable {
      const Turn turn(status_.metrics);
      room_->finish_revision_load(document, world.transform([](const SharedWorld& loaded) { return loaded->content; }),
                                  now_ms());
      advance();
      if (world) retire(*std::move(world));
    });
  };
  services_.chores.submit(open, deliver);
}

void HostedRoom::retire(SharedWorld world) {
  if (!world) return;
  services_.chores.submit([held = std::move(world)] { return Result<>(); }, Done<>([](const Result<>&) {}));
}

void HostedRoom::operation_changed(const Operation& operation) {
  const auto before = std::exchange(status_.operation, operation);
  if (before && before->id == operation.id && before->state == operation.state) return;
  const std::string subject = concat("revision ", operation.head.revision);
  if (operation.state == OperationState::Live) {
    ++status_.metrics.applies_live;
    log_info(concat(subject, " is live"), {{"room", label_}});
  } else if (operation.state == OperationState::Rejected) {
    ++status_.metrics.applies_rejected;
    log_warning(concat(subject, " was rejected: ", quote(operation.reason)), {{"room", label_}});
  }
}

}  // namespace dw
