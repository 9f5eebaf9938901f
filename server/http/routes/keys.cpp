#include "authoring/drafting.h"
#include "base/log.h"
#include "base/secrets.h"
#include "http/arguments.h"
#include "http/route.h"
#include "storage/sql/worlds/creator_keys.h"

namespace dw {
namespace {

constexpr size_t kKeyIdBytes = 6;

json::object describe(const CreatorKey& key) {
  return {{"id", key.id}, {"name", key.name}, {"createdAt", key.created_at_ms}};
}

}  // namespace

Result<HttpResponse> get_keyholder(const Services&, const Call& call) {
  return json_response(json::object{{"owner", call.is_owner},
                                    {"name", call.creator},
                                    {"world", call.is_owner ? json::value() : json::value(call.world->id())}});
}

Result<HttpResponse> get_keys(const Services&, const Call& call) {
  json::array keys;
  for (const CreatorKey& key : DW_TRY(call.world->stores().keys.list())) keys.push_back(describe(key));
  return json_response(json::object{{"keys", keys}, {"limit", kMaxCreatorKeys}});
}

Result<HttpResponse> post_key(const Services& services, const Call& call) {
  const std::string name = DW_TRY(read_line(DW_TRY(read_body(call.request, {"name"})), "name", kMaxAuthorBytes));
  if (!is_visible(name)) return fail(ErrorCode::Invalid, "name: expected the creator's name");
  const std::string secret = random_hex(kKeyBytes);
  const CreatorKey key{random_hex(kKeyIdBytes), name, sha256(secret), unique_time_ms()};
  const Stores& stores = call.world->stores();
  DW_TRY(stores.sql.transact(
      [&] { return stores.keys.add(key).and_then([&] { return audit(services, call, "key.issue", name); }); }));
  log_info("a creator's key was issued", {{"id", key.id}, {"name", name}});

  json::object issued = describe(key);
  issued["key"] = secret;
  issued["url"] = concat(services.settings.root, "/editor.html", stores.world.empty() ? "" : "?world=", stores.world,
                         "#key=", secret);
  return json_response(issued);
}

Result<HttpResponse> delete_key(const Services& services, const Call& call) {
  const Stores& stores = call.world->stores();
  DW_TRY(stores.sql.transact([&]() -> Result<> {
    const std::vector<CreatorKey> keys = DW_TRY(stores.keys.list());
    DW_TRY(stores.keys.revoke(call.id));
    const auto key = std::ranges::find(keys, call.id, &CreatorKey::id);
    return audit(services, call, "key.revoke", key == keys.end() ? call.id : key->name);
  }));
  log_info("a creator's key was revoked", {{"id", call.id}});
  return json_response(json::object{});
}

}  // namespace dw
