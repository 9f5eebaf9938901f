#include "cli/commands/upkeep.h"

#include "cli/console.h"
#include "reflect/json.h"
#include "storage/audit.h"
#include "storage/copy_site.h"
#include "storage/files/data_folder.h"

namespace dw {
namespace {

/// `subject` begins the report.
Result<> verify(Storage& storage, const std::string& subject, bool json) {
  const Audit audit = DW_TRY(audit_site(storage));
  if (audit.fault_count > 0) {
    std::string faults;
    for (const std::string& fault : audit.faults) faults += "\n  " + fault;
    return fail(ErrorCode::Corrupt, subject, " has ", audit.fault_count,
                audit.fault_count == 1 ? " fault:" : " faults:", faults);
  }
  if (json) {
    print_line(canonical_json(json::object{
        {"rooms", audit.rooms}, {"players", audit.players}, {"revisions", audit.documents}, {"models", audit.models}}));
  } else {
    print_line(subject, " is sound. Rooms: ", audit.rooms, ", players: ", audit.players,
               ", revisions: ", audit.documents, ", models: ", audit.models, '.');
  }
  return {};
}

Result<> check_vacant(const Location& target) {
  std::error_code absent;
  if (target.is_shared() || DataFolder::exists(target.data_dir)) return {};
  for (const auto& entry : std::filesystem::directory_iterator(target.data_dir, absent)) {
    // The root of a volume has this.
    if (entry.path().filename() == "lost+found") continue;
    return fail(ErrorCode::Conflict, target.name(), " has other things in it; name a new or empty folder");
  }
  return {};
}

Result<> copy(const Location& from, const Location& to, bool json) {
  const std::unique_ptr<Storage> original = DW_TRY(from.look_at());
  DW_TRY(check_vacant(to));
  const std::unique_ptr<Storage> copy = DW_TRY(to.open(StorageLimits::none()));
  DW_TRY(within(concat("cannot copy to ", to.name()), copy_site(*original, *copy)));
  return verify(*copy, concat("The copy in ", to.name()), json);
}

}  // namespace

Result<> run_backup(const UpkeepOptions& options) {
  return copy(options.site, {.data_dir = options.backup}, options.json);
}

Result<> run_restore(const UpkeepOptions& options) {
  return copy({.data_dir = options.backup}, options.site, options.json);
}

Result<> run_verify(const UpkeepOptions& options) {
  const Location site = options.backup.empty() ? options.site : Location{.data_dir = options.backup};
  return verify(*DW_TRY(site.look_at()), concat("The site in ", site.name()), options.json);
}

}  // namespace dw
