#include "hosting/rooms.h"

#include "core/check.h"
#include "hosting/props/jolt_solver.h"
#include "hosting/salvage.h"
#include "storage/log.h"
#include "storage/secrets.h"

namespace dw {

Rooms::~Rooms() {
  const std::vector<HostedRoom*> rooms = running();
  for (HostedRoom* room : rooms) room->shut_down();
  for (HostedRoom* room : rooms) room->wait_until_stopped();
}

void Rooms::declare(const RoomPlan& plan) {
  if (const auto head = ledger_.find_head(plan.id); head && !*head) {
    return fill_slot(plan,
                     fail(ErrorCode::NotFound, "the room ", quote(plan.id), " has not been started. Apply a world ",
                          "to it with `darkwind apply`, or serve with --start-development"));
  }
  fill_slot(plan, resume_or_explain(plan));
}

void Rooms::declare_dormant(const RoomPlan& plan) {
  fill_slot(plan, fail(ErrorCode::Unavailable, "the room is opening; try again shortly"), true);
}

bool Rooms::is_dormant(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  const auto slot = slots_.find(id);
  return slot != slots_.end() && slot->second.wakes_on_use && !slot->second.room;
}

void Rooms::wake(std::string_view id) {
  const std::scoped_lock waking(waking_mutex_);
  if (!is_dormant(id)) return;
  const RoomPlan plan = find_plan(id).value();
  fill_slot(plan, resume_or_explain(plan), true);
}

Result<std::unique_ptr<HostedRoom>> Rooms::resume_or_explain(const RoomPlan& plan) {
  auto room = resume(plan);
  if (!room) {
    room = fail(ErrorCode::Unavailable, "the room ", quote(plan.id), " cannot run: ", room.error().message,
                plan.live_revisions ? ". Apply a good revision to start it again" : "");
    log_error(room.error().message);
  }
  return room;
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
  auto room = DW_TRY(open(plan, revision.world, std::move(stored)));
  if (salvaged->commit) DW_TRY(ledger_.commit(id, *salvaged->commit));
  for (const std::string& item : salvaged->lost_items) {
    log_warning(concat("room ", quote(id), ": its new revision has no item ", quote(item), ", so its owner lost it"));
  }
  room->start(founding);
  fill_slot(plan, std::move(room));
  return founding;
}

Result<HostedRoom*> Rooms::find(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  const auto& room = DW_TRY(find_slot(id))->room;
  if (!room) return std::unexpected(room.error());
  return room->get();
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

std::vector<HostedRoom*> Rooms::running() const {
  const std::scoped_lock lock(mutex_);
  std::vector<HostedRoom*> rooms;
  for (const auto& [id, slot] : slots_) {
    if (slot.room) rooms.push_back(slot.room->get());
  }
  return rooms;
}

Result<std::unique_ptr<HostedRoom>> Rooms::resume(const RoomPlan& plan) {
  StoredRoom stored = DW_TRY(ledger_.claim_room(plan.id));
  const SharedWorld world = DW_TRY(library_.open_retained(*plan.archive, stored.head.document));
  // Another version of the engine may have compiled the same document to another hash.
  stored.head.content = world->content->hash;
  auto room = DW_TRY(open(plan, world, std::move(stored)));
  room->start(std::nullopt);
  return room;
}

Result<std::unique_ptr<HostedRoom>> Rooms::open(const RoomPlan& plan, const SharedWorld& world, StoredRoom stored) {
  auto room = std::make_unique<HostedRoom>(plan.id, RoomServices{ledger_, library_, *plan.archive, disk_, chores_});
  DW_TRY(room->open({.capacity = plan.capacity,
                     .live_revisions = plan.live_revisions,
                     .build = std::string(build_id()),
                     .seed = random_seed(),
                     .prop_solver = make_jolt_solver()},
                    world, std::move(stored)));
  return room;
}

void Rooms::fill_slot(const RoomPlan& plan, Result<std::unique_ptr<HostedRoom>> room, bool wakes_on_use) {
  const std::scoped_lock lock(mutex_);
  const auto slot = slots_.find(plan.id);
  DW_CHECK(slot == slots_.end() ? slots_.size() < kMaxRooms : !slot->second.room);
  slots_.insert_or_assign(plan.id, Slot{plan, std::move(room), wakes_on_use});
}

}  // namespace dw
