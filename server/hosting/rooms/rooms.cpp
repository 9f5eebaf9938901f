#include "hosting/rooms/rooms.h"

#include "authoring/drafting.h"
#include "base/log.h"
#include "base/secrets.h"
#include "base/wall_clock.h"
#include "hosting/props/jolt_solver.h"
#include "room/records.h"
#include "storage/sql/notices.h"
#include "storage/sql/players/avatar_store.h"
#include "storage/sql/players/block_store.h"
#include "storage/sql/players/progress_store.h"
#include "storage/sql/worlds/world_store.h"
#include "storage/storage.h"

namespace dw {
namespace {

/// Moves a stored room onto a revision without a fork, which needs the revision before it to be readable. Players are
/// kept. Unless it is to `restart`, so are the rows and the props. Gives the commit that makes the ledger agree, or
/// nothing if it does already.
Result<std::optional<Commit>> salvage(StoredRoom& stored, const Revision& revision, bool restart) {
  const RoomHead head = revision.head();
  JourneyFate journeys = JourneyFate::Kept;
  if (restart) {
    journeys = JourneyFate::Restarted;
    stored.state = {};
  } else if (SavedState saved = DW_TRY(decode_state(stored.state)); stored.head.document != head.document) {
    // An earlier revision may be as unreadable as the head. Entering finds a traveler free ground.
    journeys = JourneyFate::Rebased;
    // Without the routes that they were phases of, tracks mean nothing. Platforms and doors follow their rows afresh.
    saved.movement.tracks.clear();
    stored.state = encode_state(saved);
  }
  if (std::exchange(stored.head, head) == head && !restart) return std::nullopt;
  return Commit{
      .epoch = stored.epoch++, .head = head, .state = stored.state, .replaces_state = true, .journeys = journeys};
}

/// For a room that is opening to take the release that it has missed, before whoever asked for it is answered.
constexpr Millis kCatchUpPatienceMs = 10'000;
constexpr std::chrono::milliseconds kCatchUpPoll{1};

/// Slots outlast deleted rooms, whose sockets may still refer to them.
constexpr size_t kMaxSlots = 2 * kMaxRooms;

Error not_started(std::string_view id) {
  return {ErrorCode::NotFound, concat("the room ", quote(id), " has not been started. Apply a world to it with ",
                                      "`darkwind apply`, or serve with --start-development")};
}

}  // namespace

Rooms::Rooms(const Stores& stores, Library& library, RoomLimits limits, Membership* membership)
    : stores_(stores), library_(library), limits_(limits), membership_(membership) {}

Rooms::~Rooms() {
  const std::vector<HostedRoom*> rooms = hosted();
  for (HostedRoom* room : rooms) room->shut_down();
  for (HostedRoom* room : rooms) room->wait_until_stopped();
  threads_.stop();
  voice_threads_.stop();
}

bool Rooms::needs_summons(std::string_view id) const {
  // Nobody else can have founded or mended it.
  if (!membership_ && is_development_room(id) && is_broken(id)) return false;
  return !find(id);
}

Result<std::optional<Server>> Rooms::summon(std::string_view id) {
  if (!needs_summons(id)) return std::nullopt;
  if (membership_) {
    const std::shared_ptr<const Lease> lease = DW_TRY(membership_->lease());
    if (!DW_TRY(stores_.ledger.find_head(id)) && !DW_TRY(is_of_a_world(id))) return note_unknown(id);
    Server holder = DW_TRY(membership_->leases().place(id));
    if (holder.id != lease->id()) return holder;
  }
  DW_TRY(wake(id));
  return std::nullopt;
}

Result<HostedRoom*> Rooms::find(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = slots_.find(id);
  if (found == slots_.end()) return unknown_room(id);
  const Slot& slot = found->second;
  if (!slot.room || !slot.room->note_use()) return std::unexpected(slot.trouble);
  return slot.room.get();
}

HostedRoom* Rooms::find_loaded(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = slots_.find(id);
  HostedRoom* room = found == slots_.end() ? nullptr : found->second.room.get();
  return room && room->is_loaded() ? room : nullptr;
}

std::vector<HostedRoom*> Rooms::hosted() const {
  const std::scoped_lock lock(mutex_);
  std::vector<HostedRoom*> rooms;
  for (const auto& [id, slot] : slots_) {
    if (slot.room) rooms.push_back(slot.room.get());
  }
  return rooms;
}

Result<std::set<std::string>> Rooms::loaded() const {
  if (membership_) {
    const std::vector<std::string> held = DW_TRY(membership_->leases().held_rooms());
    return std::set(held.begin(), held.end());
  }
  std::set<std::string> ids;
  for (const HostedRoom* room : hosted()) {
    if (room->is_loaded()) ids.insert(room->id());
  }
  return ids;
}

Archive& Rooms::archive_of(std::string_view id) const {
  if (!is_development_room(id)) return stores_.published;
  return stores_.storage.stores_of(WorldKey(world_of_development_room(id))).development;
}

Result<bool> Rooms::is_of_a_world(std::string_view development_room) const {
  const WorldKey key(world_of_development_room(development_room));
  if (development_room != development_room_of(key)) return false;
  const Result<WorldEntry> world = WorldStore(stores_.sql).find_by_key(key);
  if (!world && world.error().code != ErrorCode::NotFound) return std::unexpected(world.error());
  return world.has_value();
}

bool Rooms::is_broken(std::string_view id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = slots_.find(id);
  return found != slots_.end() && found->second.is_broken;
}

Result<Operation> Rooms::found(std::string_view id, const Belonging& belonging, const Revision& revision,
                               bool restart) {
  const auto changing = changing_.lock(id);
  if (!DW_TRY(stores_.ledger.find_head(id))) DW_TRY(stores_.ledger.create_room(id, revision.head(), belonging));
  return salvage_onto(DW_TRY(stores_.directory.find(id)), revision, restart);
}

Result<Operation> Rooms::salvage_onto(const RoomEntry& entry, const Revision& revision, bool restart) {
  const std::string& id = entry.id;
  Claim claimed = DW_TRY(claim(id));
  Operation founding{.id = random_seed(), .head = revision.head(), .state = OperationState::Live};

  const Result<std::optional<Commit>> salvaged = salvage(claimed.stored, revision, restart);
  if (!salvaged) {
    founding.state = OperationState::Rejected;
    founding.obstacle = Obstacle::Incompatible;
    founding.reason = concat("the room's stored state cannot be carried over: ", salvaged.error().message);
    return founding;
  }
  // A broken head is replaced only once the stored state is known to open on the new one.
  HostedRoom::Opened opened = DW_TRY(open(entry, revision.world, std::move(claimed)));
  if (*salvaged) DW_TRY(stores_.ledger.commit(id, **salvaged));
  start(id, std::move(opened), founding);
  return founding;
}

Result<> Rooms::refresh_rules(std::string_view id) {
  const auto changing = changing_.lock(id);
  if (HostedRoom* room = find_loaded(id)) room->set_rules(DW_TRY(read_rules(DW_TRY(stores_.directory.find(id)))));
  return {};
}

Result<bool> Rooms::follow_release(std::string_view id) {
  const auto changing = changing_.lock(id);
  HostedRoom* room = find_loaded(id);
  return room ? follower_.advance(*room) : true;
}

Result<> Rooms::remove(std::string_view id) {
  const auto changing = changing_.lock(id);
  DW_TRY(stores_.directory.remove(id));
  std::ignore = note_unknown(id);
  if (HostedRoom* room = find_loaded(id)) room->drop(CloseCode::Removed, "the room's owner has closed it for good");
  return {};
}

Result<> Rooms::release_if_unloaded(std::string_view id, const Lease& lease) {
  if (is_standing(id) || is_development_room(id) || find_loaded(id)) return {};
  const auto changing = changing_.lock(id);
  return find_loaded(id) ? Result<>() : membership_->leases().release(id, lease.id());
}

Result<> Rooms::wake(std::string_view id) {
  const auto changing = changing_.lock(id);
  if (find(id)) return {};
  const Result<RoomEntry> entry = stores_.directory.find(id);
  if (!entry) {
    if (entry.error().code != ErrorCode::NotFound) return std::unexpected(entry.error());
    if (!DW_TRY(is_of_a_world(id))) return note_unknown(id);
    set_trouble(id, not_started(id), true);
    return {};
  }
  if (const std::scoped_lock lock(mutex_); slots_.size() >= kMaxSlots && !slots_.contains(id)) {
    return fail(ErrorCode::Unavailable, "this server has opened ", kMaxSlots, " rooms; restart it to open others");
  }

  Result<> resumed = resume(*entry);
  if (!resumed && !resumed.error().may_pass() && entry->is_public()) resumed = mend(*entry, resumed.error());
  if (resumed) return {};
  // A database comes back and a disk is freed, and an apply must not take either trouble for a broken head.
  const bool lasts = !resumed.error().may_pass();
  const std::string message =
      concat("the room cannot run: ", resumed.error().message,
             lasts && is_development_room(id) ? ". Apply a good revision to start it again" : "");
  log_error(message, {{"room", entry->label()}});
  set_trouble(id, {ErrorCode::Unavailable, message}, lasts);
  return {};
}

Result<> Rooms::resume(const RoomEntry& entry) {
  Claim claimed = DW_TRY(claim(entry.id));
  const SharedWorld world = DW_TRY(library_.open_retained(archive_of(entry.id), claimed.stored.head.document));
  // Another version of the engine may have compiled the same document to another hash.
  claimed.stored.head.content = world->content->hash;
  start(entry.id, DW_TRY(open(entry, world, std::move(claimed))), std::nullopt);

  const Millis deadline = now_ms() + kCatchUpPatienceMs;
  while (HostedRoom* room = find_loaded(entry.id)) {
    const Result<bool> is_done = follower_.advance(*room);
    if (is_done && *is_done) break;
    // It plays on as it is, and the upkeep takes over.
    if (!is_done || now_ms() > deadline) return std::ignore = Notices(stores_.sql).post(entry.id), Result<>();
    std::this_thread::sleep_for(kCatchUpPoll);
  }
  return {};
}

/// A public room whose own head cannot run may yet run a later release.
Result<> Rooms::mend(const RoomEntry& entry, const Error& trouble) {
  ReleaseStore releases(stores_.sql, entry.belonging.world);
  const Release due = DW_TRY(releases.due_in(entry.id));
  if (is_same_revision(due.head, entry.head)) return std::unexpected(trouble);
  const auto onto = [&](const Revision& revision) { return salvage_onto(entry, revision, false); };
  const Result<Operation> mended = follower_.open(due).and_then(onto);
  if (mended && mended->state == OperationState::Live) return {};
  DW_TRY(releases.note_failure(entry.id, due.number, mended ? mended->reason : mended.error().message));
  return std::unexpected(trouble);
}

Result<Rooms::Claim> Rooms::claim(std::string_view id) {
  if (!membership_) return Claim{DW_TRY(stores_.ledger.claim_room(id)), nullptr};
  const std::shared_ptr<const Lease> lease = DW_TRY(membership_->lease());
  return Claim{DW_TRY(membership_->leases().claim(id, lease->id())), lease};
}

Result<HouseRules> Rooms::read_rules(const RoomEntry& entry) {
  HouseRules rules{.locked = entry.options.locked, .allows_voice = entry.options.allows_voice};
  if (entry.options.capacity != 0) rules.capacity = entry.options.capacity;
  for (const Sanction& sanction : DW_TRY(stores_.directory.sanctions(entry.id))) {
    if (sanction.muted) rules.muted.insert(sanction.player);
    if (sanction.banned) rules.banned.insert(sanction.player);
  }
  rules.wanted = DW_TRY(ProgressStore(stores_.sql).wanted_from(entry.id));
  rules.erased = DW_TRY(Identities(stores_.sql).erased_in(entry.id));
  // Whoever still has one from before that would have heard of it by then.
  rules.removed_avatars = DW_TRY(AvatarStore(stores_.sql).removed_since(unix_time_ms() - kDayMs));
  rules.block_changes = DW_TRY(BlockStore(stores_.sql).recent_changes(entry.id, unix_time_ms()));
  return rules;
}

Result<HostedRoom::Opened> Rooms::open(const RoomEntry& entry, const SharedWorld& world, Claim claim) {
  std::unique_lock lock(mutex_);
  std::unique_ptr<HostedRoom>& room = slots_[entry.id].room;
  if (!room) {
    room = std::make_unique<HostedRoom>(entry.id, entry.label(),
                                        RoomServices{stores_.ledger, library_, archive_of(entry.id), disk_, chores_,
                                                     entry.is_public() ? &analytics_ : nullptr, entry.belonging.world},
                                        threads_.least_loaded(), voice_threads_.least_loaded(),
                                        is_standing(entry.id) ? std::nullopt : std::optional(limits_.unload_after_ms));
  }
  lock.unlock();

  RoomSettings settings{.capacity = limits_.capacity,
                        .live_revisions = entry.is_public() || is_development_room(entry.id),
                        .shares_progress = entry.is_public(),
                        .build = std::string(build_id()),
                        .seed = random_seed(),
                        .prop_solver = make_jolt_solver(),
                        .voice_secret = random_hex(kSecretIdBytes)};
  HostedRoom::Opened opened = DW_TRY(room->open(std::move(settings), world, std::move(claim.stored)));
  opened.rules = DW_TRY(read_rules(entry));
  opened.lease = std::move(claim.lease);
  if (entry.is_public()) opened.boards = DW_TRY(boards_.read(entry.belonging.world));
  return opened;
}

void Rooms::start(std::string_view id, HostedRoom::Opened opened, const std::optional<Operation>& founding) {
  set_trouble(id, Slot().trouble, false);
  std::unique_lock lock(mutex_);
  HostedRoom& room = *slots_.find(id)->second.room;
  lock.unlock();
  room.start(std::move(opened), founding);
}

std::unexpected<Error> Rooms::note_unknown(std::string_view id) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = slots_.find(id); found != slots_.end()) found->second.trouble = unknown_room(id).error();
  return unknown_room(id);
}

void Rooms::set_trouble(std::string_view id, Error trouble, bool lasts) {
  const std::scoped_lock lock(mutex_);
  Slot& slot = slots_[std::string(id)];
  slot.trouble = std::move(trouble);
  slot.is_broken = lasts;
}

}  // namespace dw
