#include "hosting/releases/releasing.h"

#include "base/log.h"
#include "content/program.h"

namespace dw {
namespace {

/// Whether it has a `migrate` that the other does not have just so.
bool brings_migration(const Content& next, const Content* before) {
  return next.program && std::ranges::any_of(next.program->scripts, [&](const Script& script) {
           const Script* earlier =
               before && before->program ? find_sorted(before->program->scripts, script.id) : nullptr;
           return script.migrates && (!earlier || earlier->edition != script.edition);
         });
}

}  // namespace

Result<Revision> Releasing::open(const ReleaseRequest& request) {
  const Draft draft = DW_TRY(request.revision ? read_saved(stores_, *request.revision) : stores_.drafts.latest());
  SharedWorld world = library_.recall(draft.stamp.hash);
  if (!world) world = DW_TRY(library_.compile(DW_TRY(read_document(draft.document))));
  return Revision{draft.stamp.revision, world};
}

Result<std::vector<RoomEntry>> Releasing::rooms_for(const std::string& room) {
  if (room.empty()) return stores_.directory.list_public(stores_.world);
  const RoomEntry entry = DW_TRY(stores_.directory.find(room));
  if (entry.belonging.world != stores_.world) return unknown_room(room);
  if (!entry.is_public())
    return fail(ErrorCode::Invalid, "room: a release goes only to public rooms, and that is none");
  return std::vector{entry};
}

Result<Release> Releasing::newest() {
  const std::vector<Release> found = DW_TRY(store_.list(1));
  if (found.empty()) return fail(ErrorCode::Corrupt, "the world's first release is missing");
  return found.front();
}

Result<Rehearsal> Releasing::rehearse(const ReleaseRequest& request) {
  const std::vector<RoomEntry> rooms = DW_TRY(rooms_for(request.room));
  Rehearsal rehearsal{.revision = DW_TRY(open(request))};
  rehearsal.current = DW_TRY(store_.due_in(request.room));
  rehearsal.before = library_.open_retained(stores_.published, rehearsal.current.head.document).value_or(nullptr);
  const Content& next = *rehearsal.revision.world->content;
  rehearsal.run =
      DW_TRY(try_release(stores_, library_, rooms, rehearsal.before ? *rehearsal.before->content : next, next));
  return rehearsal;
}

Result<> Releasing::check_migrations(const ReleaseRequest& request, const Revision& revision) {
  const Release current = DW_TRY(store_.due_in(request.room));
  const SharedWorld before = library_.open_retained(stores_.published, current.head.document).value_or(nullptr);
  if (!brings_migration(*revision.world->content, before ? before->content.get() : nullptr)) return {};
  const std::vector<DryRun::Failure> failures = DW_TRY(rehearse({revision.number, request.room})).run.failures;
  if (failures.empty()) return {};
  const DryRun::Failure& first = failures.front();
  return fail(
      ErrorCode::Invalid, "nothing was released, because a migration would fail for ",
      first.room.empty() ? concat(first.count, first.count == 1 ? " player" : " players") : "the room " + first.room,
      ": ", first.message);
}

Result<Release> Releasing::release(const ReleaseRequest& request, bool is_forced, const AuditEntry& by) {
  std::ignore = DW_TRY(rooms_for(request.room));
  const Revision revision = DW_TRY(open(request));
  const Release last = DW_TRY(newest());
  const bool is_repeat = last.room == request.room && is_same_revision(last.head, revision.head());
  if (is_repeat && DW_TRY(find_rollout(last)).failures.empty()) return last;
  if (!is_forced) DW_TRY(check_migrations(request, revision));
  DW_TRY(library_.retain(stores_.published, revision.world));

  const Release current = DW_TRY(store_.due_in());
  const bool replaces_itself = request.room.empty() && is_same_revision(current.head, revision.head());
  return add({.number = last.number + 1,
              .head = revision.head(),
              .name = revision.world->content->release,
              .title = revision.world->content->title,
              .room = request.room,
              .previous = replaces_itself ? current.previous : current.number},
             by);
}

Result<std::optional<Release>> Releasing::find_way_back(const Release& newest) {
  const std::vector<Release> found = DW_TRY(store_.list(1, newest.previous));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Result<Release> Releasing::roll_back(uint64_t from, const AuditEntry& by) {
  const Release last = DW_TRY(newest());
  if (last.number != from)
    return fail(ErrorCode::Conflict, "release ", from, " is not the newest any more, so nothing was rolled back");
  std::optional<Release> earlier = DW_TRY(find_way_back(last));
  if (!earlier) return fail(ErrorCode::Conflict, "there is no earlier release to go back to");
  earlier->number = last.number + 1;
  earlier->is_rollback = true;
  return add(*earlier, by);
}

Result<Release> Releasing::add(Release release, AuditEntry by) {
  release.author = by.who;
  release.made_at_ms = by.at_ms;
  by.action = release.is_rollback ? "release.rollback" : "release";
  by.subject = concat("revision ", release.head.revision, release.name.empty() ? "" : concat(" (", release.name, ')'));
  if (!release.room.empty()) by.detail = "only to " + DW_TRY(stores_.directory.find(release.room)).label();
  DW_TRY(stores_.sql.transact(
      [&] { return store_.add(release).and_then([&] { return AuditLog(stores_.sql).add(by); }); }));
  log_info(concat("revision ", release.head.revision, " was released"), {{"room", default_room_of(stores_.world)}});
  return release;
}

Result<Rollout> Releasing::find_rollout(const Release& newest) {
  const std::set<std::string> loaded = DW_TRY(rooms_.loaded());
  const std::map<std::string, std::string> failures = DW_TRY(store_.failures_of(newest.number));
  Rollout rollout;
  for (const RoomEntry& room : DW_TRY(stores_.directory.list_public(stores_.world))) {
    if (!newest.room.empty() && room.id != newest.room) continue;
    // One that runs here has not announced it until it says so itself.
    const HostedRoom* hosted = rooms_.find_loaded(room.id);
    if (is_same_revision(hosted ? hosted->status().health.head : room.head, newest.head)) {
      ++rollout.live;
    } else if (const auto failure = failures.find(room.id); failure != failures.end()) {
      rollout.failures.push_back({room, failure->second});
    } else {
      ++(loaded.contains(room.id) ? rollout.waiting : rollout.asleep);
    }
  }
  return rollout;
}

}  // namespace dw
