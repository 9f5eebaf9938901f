#include "hosting/worlds/worlds.h"

#include "reflect/json.h"
#include "storage/sql/worlds/world_blobs.h"
#include "storage/storage.h"

namespace dw {
namespace {

/// The routes that are at the root.
constexpr std::string_view kReservedIds[] = {"api", "assets", "healthz", "metrics", "readyz", "room", "worlds"};

bool is_letter_or_digit(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'); }

/// "My Game!" is "my-game".
std::string address_like(std::string_view name) {
  std::string id;
  for (const char letter : to_lower(name.substr(0, kMaxWorldIdBytes))) {
    if (is_letter_or_digit(letter) || (!id.empty() && !id.ends_with('-')))
      id += is_letter_or_digit(letter) ? letter : '-';
  }
  if (id.ends_with('-')) id.pop_back();
  return check_world_id(id) ? id : "world";
}

std::string text_of(const json::value& document, std::string_view key) {
  const json::value* found = document.is_object() ? document.get_object().if_contains(key) : nullptr;
  return found && found->is_string() ? std::string(found->get_string()) : "";
}

}  // namespace

Result<> check_world_id(std::string_view id) {
  const bool is_well_formed =
      !id.empty() && id.size() <= kMaxWorldIdBytes && !id.starts_with('-') && !id.ends_with('-') &&
      std::ranges::all_of(id, [](char letter) { return is_letter_or_digit(letter) || letter == '-'; });
  if (!is_well_formed) {
    return fail(ErrorCode::Invalid, "id: expected up to ", kMaxWorldIdBytes,
                " lower-case letters and digits, with hyphens between, not ", quote(id));
  }
  if (std::ranges::contains(kReservedIds, id))
    return fail(ErrorCode::Invalid, "id: the server uses the address ", quote(id), " itself");
  return {};
}

Result<> Worlds::seed_first(const WorldFile& file) {
  // The room comes last, so an interrupted seeding starts over.
  const Revision seed = DW_TRY(Drafting(stores_.storage.stores_of({}), library_).seed(file));
  return rooms_.found(kDefaultRoom, {.is_public = true}, seed).transform([](const Operation&) {});
}

Result<> Worlds::open_first() {
  if (DW_TRY(store_.list()).empty()) DW_TRY(adopt_first());
  first_ = DW_TRY(find_by_key({}));
  return {};
}

Result<> Worlds::adopt_first() {
  const RoomHead head = DW_TRY(stores_.directory.find(kDefaultRoom)).head;
  // It need not compile, nor even be there: a release mends that.
  const Result<std::string> text = stores_.published.read(head.document).or_else([&](const Error&) {
    return stores_.drafts.latest().transform([](const Draft& draft) { return draft.document; });
  });
  const json::value document = parse_json(DW_TRY(text)).value_or(nullptr);
  const int64_t seeded_at = DW_TRY(read_stamp(stores_.drafts, head.revision)).saved_at_ms;
  return stores_.sql.transact([&]() -> Result<> {
    DW_TRY(store_.add({.id = address_like(text_of(document, "id")), .options = {.is_listed = true}}));
    DW_TRY(store_.mark_first_public_rooms());
    return ReleaseStore(stores_.sql, {})
        .add({.number = 1,
              .head = head,
              .name = text_of(document, "release"),
              .title = text_of(document, "title"),
              .made_at_ms = seeded_at});
  });
}

HostedWorld* Worlds::open(const WorldEntry& entry) {
  const std::scoped_lock lock(mutex_);
  return &opened_.try_emplace(entry.key, entry.id, stores_.storage.stores_of(entry.key), library_, rooms_)
              .first->second;
}

Result<HostedWorld*> Worlds::find(std::string_view id) { return open(DW_TRY(store_.find(id))); }

Result<HostedWorld*> Worlds::find_by_key(const WorldKey& key) {
  if (const std::scoped_lock lock(mutex_); opened_.contains(key)) return &opened_.at(key);
  return open(DW_TRY(store_.find_by_key(key)));
}

std::vector<HostedWorld*> Worlds::opened() {
  const std::scoped_lock lock(mutex_);
  std::vector<HostedWorld*> worlds;
  worlds.reserve(opened_.size());
  for (auto& [key, world] : opened_) worlds.push_back(&world);
  return worlds;
}

/// Or they would stop being the first world's when another stored the same.
Result<> Worlds::grant_unowned_to_first() {
  BlobOwner owner(stores_.sql, {});
  for (const auto& hashes : {stores_.assets.list(), stores_.development.list(), stores_.saved.list()})
    DW_TRY(owner.grant(DW_TRY(owner.among(DW_TRY(hashes)))));
  return {};
}

Result<HostedWorld*> Worlds::add(const std::string& id, const WorldOptions& options, const WorldFile& file) {
  DW_TRY(check_world_id(id));
  // Nobody else may seed a draft under this id meanwhile.
  const std::scoped_lock lock(adding_mutex_);
  DW_TRY(stores_.storage.exclusively([&]() -> Result<> {
    const std::vector<WorldEntry> others = DW_TRY(store_.list());
    if (std::ranges::contains(others, id, &WorldEntry::id))
      return fail(ErrorCode::Conflict, "there is a world ", quote(id), " already");
    if (others.size() >= kMaxWorlds) return fail(ErrorCode::Limit, "a site has at most ", kMaxWorlds, " worlds");
    if (others.size() == 1) DW_TRY(grant_unowned_to_first());
    const Revision seed = DW_TRY(Drafting(stores_.storage.stores_of(id), library_).seed(file));
    const Content& content = *seed.world->content;
    return stores_.sql.transact([&]() -> Result<> {
      DW_TRY(store_.add({id, id, options, unique_time_ms()}));
      DW_TRY(stores_.ledger.create_room(default_room_of(id), seed.head(), {id, true}));
      return ReleaseStore(stores_.sql, id)
          .add({.number = 1,
                .head = seed.head(),
                .name = content.release,
                .title = content.title,
                .made_at_ms = unix_time_ms()});
    });
  }));
  return find(id);
}

}  // namespace dw
