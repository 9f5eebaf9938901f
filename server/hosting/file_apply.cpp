#include "hosting/file_apply.h"

#include <thread>

namespace dw {
namespace {

/// Against creators who save at the same moment.
constexpr int kMaxAttempts = 5;
constexpr std::chrono::milliseconds kLookInterval{2};

/// The room gives its players a limited time, so this ends.
Result<Operation> await_outcome(Site& site, const HostedWorld& world, Operation operation) {
  const auto unknown = [](std::string_view cause) {
    return fail(ErrorCode::Ambiguous,
                "the outcome is unknown until the room opens again, and the draft is unchanged: ", cause);
  };
  while (operation.state == OperationState::Preparing) {
    std::this_thread::sleep_for(kLookInterval);
    const Result<HostedRoom*> room = site.rooms().find(world.development_room());
    if (!room) return unknown(room.error().message);
    const RoomStatus status = (*room)->status();
    if (status.health.latched) return unknown(*status.health.latched);
    if (status.operation && status.operation->id == operation.id) {
      operation = *status.operation;
    } else if (status.health.head.document == operation.head.document) {
      operation.state = OperationState::Live;
    } else {
      return fail(ErrorCode::Conflict, "it is not live, and the draft is unchanged: another apply followed it");
    }
    if (operation.state == OperationState::Preparing && site.is_stopping()) return unknown("the server is stopping");
  }
  return operation;
}

/// The revision that the draft is at once it has the merge.
uint64_t revision_with(const Reconciled& reconciled) {
  return reconciled.draft.revision + (reconciled.merged.hash == reconciled.draft.hash ? 0 : 1);
}

/// Merges again if someone has saved meanwhile. Gives what the draft has now.
Result<Reconciled> save(HostedWorld& world, const FileApply& request, Reconciled reconciled) {
  for (int attempt = 1; reconciled.merged.hash != reconciled.draft.hash; ++attempt) {
    const Result<DraftStamp> saved = wait_for<DraftStamp>([&](const Done<DraftStamp>& done) {
      world.drafting().save({reconciled.draft.revision, reconciled.draft.hash}, reconciled.merged, done,
                            request.byline);
    });
    if (saved) break;
    if (saved.error().code != ErrorCode::Conflict || attempt == kMaxAttempts) return std::unexpected(saved.error());
    reconciled = DW_TRY(reconcile(world.stores(), request.file, Errand::Apply, request.merging));
    if (!reconciled.clashes.empty()) return reconciled;
    DW_TRY(prepare_apply(world.stores(), request.file, reconciled));
  }
  DW_TRY(record_apply(world.stores(), request.file, reconciled));
  return reconciled;
}

}  // namespace

Result<FileOutcome> apply_file(Site& site, HostedWorld& world, FileApply request) {
  // By itself first, so that a fault's path is one of the file's.
  const SharedWorld own = DW_TRY(site.library().compile_for(world.stores(), request.file.document));
  for (int attempt = 1;; ++attempt) {
    FileOutcome outcome{DW_TRY(reconcile(world.stores(), request.file, Errand::Apply, request.merging))};
    const Reconciled& planned = outcome.reconciled;
    if (!planned.clashes.empty()) return outcome;
    const Revision revision{revision_with(planned),
                            DW_TRY(within("it is valid by itself, but not together with what has been saved since",
                                          site.library().compile(planned.merged)))};
    DW_TRY(prepare_apply(world.stores(), request.file, planned));
    DW_TRY(site.library().retain(world.stores().development, revision.world).transform_error(explain_full_archive));
    const auto begin = [&](const Done<Operation>& done) { world.offer(revision, request.policy, done); };
    outcome.operation = DW_TRY(await_outcome(site, world, DW_TRY(wait_for<Operation>(begin))));
    if (outcome.operation->state != OperationState::Live) return outcome;

    Result<Reconciled> saved = save(world, request, planned);
    if (!saved)
      return fail(ErrorCode::Ambiguous, "it is live, but not in the draft; apply it again: ", saved.error().message);
    outcome.reconciled = *std::move(saved);
    const bool is_in_step = revision_with(outcome.reconciled) == revision.number &&
                            outcome.reconciled.merged.hash == revision.world->document.hash;
    if (is_in_step || !outcome.reconciled.clashes.empty() || attempt == kMaxAttempts) return outcome;
    // A save came between, and took the number that the room has. Once more brings the room to the draft.
    request.policy.restart = false;
  }
}

}  // namespace dw
