#include "storage/audit.h"

#include <set>

#include "reflect/json.h"
#include "simulation/saves.h"

namespace dw {
namespace {

std::vector<Digest> models_named_in(std::string_view document) {
  const json::value world = parse_json(document).value_or(json::value());
  std::vector<Digest> models;
  for (boost::system::error_code absent;;) {
    const json::value* hash = world.find_pointer(concat("/models/", models.size(), "/sha256"), absent);
    if (!hash || !hash->is_string()) return models;
    models.push_back(Digest::from_hex(hash->get_string()).value_or(Digest{}));
  }
}

class Auditor {
 public:
  explicit Auditor(Storage& storage) : sql_(storage.sql()), stores_(storage.stores()) {}

  Result<> run() {
    DW_TRY(check_models());
    DW_TRY(check_archive(stores_.published));
    DW_TRY(check_archive(stores_.development));
    playable_ = documents_;
    DW_TRY(check_archive(stores_.saved));
    audit_.documents = documents_.size();
    check_draft();
    DW_TRY(sql_.run("SELECT id, document, shared FROM rooms", {}, [&](const SqlRow& row) { check_room(row); }));
    return sql_.run("SELECT room, document, journey, id FROM players", {},
                    [&](const SqlRow& row) { check_player(row); });
  }

  const Audit& audit() const { return audit_; }

 private:
  void note(std::string fault) {
    if (audit_.fault_count++ < kMaxReportedFaults) audit_.faults.push_back(std::move(fault));
  }

  Result<> check_models() {
    for (const Digest& hash : DW_TRY(stores_.assets.list())) {
      models_.insert(hash);
      if (const Result<Bytes> model = stores_.assets.read(hash); !model) note(model.error().message);
    }
    audit_.models = models_.size();
    return {};
  }

  void check_models_of(const Digest& hash, std::string_view document) {
    for (const Digest& model : models_named_in(document)) {
      // One that a running server stored after the listing is found by reading.
      if (!models_.insert(model).second || stores_.assets.read(model)) continue;
      note(concat("the model ", model.hex(), " is missing; revision ", hash.hex(), " names it"));
    }
  }

  Result<> check_archive(Archive& archive) {
    for (const Digest& hash : DW_TRY(archive.list())) {
      documents_.insert(hash);
      const Result<std::string> document = archive.read(hash);
      document ? check_models_of(hash, *document) : note(document.error().message);
    }
    return {};
  }

  void check_draft() {
    const Result<Draft> draft = stores_.drafts.latest();
    if (!draft) {
      note(draft.error().message);
    } else if (sha256(draft->document) != draft->stamp.hash) {
      note("the draft is damaged: it does not have its hash");
    } else {
      check_models_of(draft->stamp.hash, draft->document);
    }
  }

  void check_state(const std::string& whose, const Digest& document, const Result<>& decoded) {
    if (!playable_.contains(document)) note(concat(whose, " is on revision ", document.hex(), ", which is missing"));
    if (!decoded) note(concat(whose, " is damaged: ", decoded.error().message));
  }

  void check_room(const SqlRow& row) {
    ++audit_.rooms;
    const ByteView shared = row.bytes(2);
    check_state("room " + quote(row.text(0)), row.digest(1),
                shared.empty() ? Result<>() : decode_shared_state(shared).transform([](const SharedState&) {}));
  }

  void check_player(const SqlRow& row) {
    ++audit_.players;
    const Result<Journey> journey = decode_journey(row.bytes(2));
    // One who has never entered needs no revision.
    if (journey && !journey->whereabouts) return;
    check_state(concat("player ", row.number(3), " of room ", quote(row.text(0))), row.digest(1),
                journey.transform([](const Journey&) {}));
  }

  Sql& sql_;
  Stores stores_;
  Audit audit_;
  std::set<Digest> models_;
  std::set<Digest> documents_;
  /// Those that a room can load.
  std::set<Digest> playable_;
};

}  // namespace

Result<Audit> audit_site(Storage& storage) {
  Auditor auditor(storage);
  DW_TRY(storage.sql().read_consistently([&] { return auditor.run(); }));
  return auditor.audit();
}

}  // namespace dw
