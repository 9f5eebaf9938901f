#include "hosting/rooms.h"

#include "core/check.h"
#include "hosting/props/jolt_solver.h"
#include "hosting/salvage.h"
#include "storage/log.h"
#include "storage/secrets.h"

namespace dw {

namespace {

RoomSettings settings_for(const RoomPlan& plan) {
  return {.capacity = plan.capacity,
          .live_revisions = plan.live_revisions,
          .build = std::string(build_id()),
          .seed = random_seed(),
          .prop_solver = make_jolt_solver()};
}

Error still_opening() { return {ErrorCode::Unavailable, "the room is opening; try again shortly"}; }

}  // namespace

Rooms::~Rooms() {
  const std::vector<HostedRoom*> rooms = hosted();
  for (HostedRoom* room : rooms) room->shut_down();
  for (HostedRoom* room : rooms) room->wait_until_stopped();
  threads_.stop();
}

void Rooms::declare(const RoomPlan& plan) {
  if (plan.unload_after_ms) return set_trouble(plan, still_opening());
  if (const auto head = ledger_.find_head(plan.id); !head || *head) return resume_or_explain(plan);
  set_trouble(plan, {ErrorCode::NotFound, concat("the room ", quote(plan.id), " has not been started. Apply a world ",
                                                 "to it with `darkwind apply`, or serve with --start-development")});
}

bool Rooms::is_dormant(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  const auto slot = slots_.find(id);
  if (slot == slots_.end() || !slot->second.plan.unload_after_ms) return false;
  return !slot->second.room || !slot->second.room->note_use();
}

void Rooms::wake(std::string_view id) {
  const std::scoped_lock waking(waking_mutex_);
  if (is_dormant(id)) resume_or_explain(find_plan(id).value());
}

void Rooms::resume_or_explain(const RoomPlan& plan) {
  set_trouble(plan, still_opening());
  const Result<> resumed = resume(plan);
  if (resumed) return;
  const std::string message = concat("the room ", quote(plan.id), " cannot run: ", resumed.error().message,
                                     plan.live_revisions ? ". Apply a good revision to start it again" : "");
  log_error(message);
  set_trouble(plan, {ErrorCode::Unavailable, message});
}

Result<Operation> Rooms::found(std::string_view id, const Revision& revision, bool restart) {
  const RoomPlan plan = DW_TRY(find_plan(id));
  if (!DW_TRY(ledger_.find_head(id))) DW_TRY(ledger_.create_room(id, revision.head()));
  StoredRoom stored = DW_TRY(ledger_.claim_room(id));
  Operation founding{.id = random_seed(), .head = revision.head(), .state = OperationState::Live};

  const Result<Salvage> salvaged = salvage(stored, revision, restart);
  if (!salvaged) {
    founding.state = OperationState::Rejected;
    founding.obstacle = Obstacle::Incompatible;
    founding.reason = concat("the room's stored state cannot be carried over: ", salvaged.error().message);
    return founding;
  }
  // A broken head is replaced only once the stored state is known to open on the new one.
  HostedRoom& room = host_for(plan);
  HostedRoom::Opened opened = DW_TRY(room.open(settings_for(plan), revision.world, std::move(stored)));
  if (salvaged->commit) DW_TRY(ledger_.commit(id, *salvaged->commit));
  for (const std::string& item : salvaged->lost_items) {
    log_warning(concat("room ", quote(id), ": its new revision has no item ", quote(item), ", so its owner lost it"));
  }
  room.start(std::move(opened), founding);
  return founding;
}

Result<HostedRoom*> Rooms::find(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  const Slot& slot = *DW_TRY(find_slot(id));
  if (!slot.room || !slot.room->note_use()) return std::unexpected(slot.trouble);
  return slot.room.get();
}

Result<RoomPlan> Rooms::find_plan(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  return DW_TRY(find_slot(id))->plan;
}

Result<const Rooms::Slot*> Rooms::find_slot(std::string_view id) const {
  const auto slot = slots_.find(id);
  if (slot == slots_.end()) return fail(ErrorCode::NotFound, "there is no room ", quote(id));
  return &slot->second;
}

std::vector<HostedRoom*> Rooms::hosted() const {
  const std::scoped_lock lock(mutex_);
  std::vector<HostedRoom*> rooms;
  for (const auto& [id, slot] : slots_) {
    if (slot.room) rooms.push_back(slot.room.get());
  }
  return rooms;
}

Result<> Rooms::resume(const RoomPlan& plan) {
  StoredRoom stored = DW_TRY(ledger_.claim_room(plan.id));
  const SharedWorld world = DW_TRY(library_.open_retained(*plan.archive, stored.head.document));
  // Another version of the engine may have compiled the same document to another hash.
  stored.head.content = world->content->hash;
  HostedRoom& room = host_for(plan);
  room.start(DW_TRY(room.open(settings_for(plan), world, std::move(stored))), std::nullopt);
  return {};
}

HostedRoom& Rooms::host_for(const RoomPlan& plan) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<HostedRoom>& room = slots_.at(plan.id).room;
  if (!room) {
    room = std::make_unique<HostedRoom>(plan.id, RoomServices{ledger_, library_, *plan.archive, disk_, chores_},
                                        threads_.least_loaded(), plan.unload_after_ms);
  }
  return *room;
}

void Rooms::set_trouble(const RoomPlan& plan, Error trouble) {
  const std::scoped_lock lock(mutex_);
  Slot& slot = slots_[plan.id];
  DW_CHECK(slots_.size() <= kMaxRooms);
  slot.plan = plan;
  slot.trouble = std::move(trouble);
}

}  // namespace dw
