// A site's worlds, as players find them and as the owner keeps them.
#include "hosting/rooms/seating.h"
#include "http/arguments.h"
#include "http/endpoints.h"

namespace dw {
namespace {

constexpr size_t kMaxDescriptionBytes = 500;

/// By the key of each world.
Result<std::map<WorldKey, uint64_t>> count_by_world(Site& site) {
  const std::map<std::string, uint64_t> by_room = DW_TRY(count_players(site.stores(), site.rooms()));
  std::map<WorldKey, uint64_t> counts;
  DW_TRY(site.stores().sql.run("SELECT DISTINCT room, world FROM progress WHERE held = 1", {}, [&](const SqlRow& row) {
    if (const auto room = by_room.find(row.text(0)); room != by_room.end()) counts[row.text(1)] += room->second;
  }));
  return counts;
}

Result<json::object> summarize(const Services& services, const WorldEntry& world) {
  const Release release = DW_TRY(ReleaseStore(services.site.stores().sql, world.key).due_in());
  return json::object{{"id", world.id},
                      {"url", concat(services.settings.root, '/', world.id)},
                      {"title", release.title},
                      {"description", world.options.description},
                      {"listed", world.options.is_listed},
                      {"needsAccount", world.options.needs_account},
                      {"room", default_room_of(world.key)},
                      {"developmentRoom", development_room_of(world.key)},
                      {"release", json::object{{"revision", release.head.revision}, {"name", release.name}}}};
}

/// With how many play each, which is too slow to find at every visit.
Result<json::array> describe(const Services& services, std::span<const WorldEntry> worlds) {
  std::map<WorldKey, uint64_t> players = DW_TRY(count_by_world(services.site));
  json::array described;
  for (const WorldEntry& world : worlds) {
    json::object summary = DW_TRY(summarize(services, world));
    summary["players"] = players[world.key];
    described.push_back(std::move(summary));
  }
  return described;
}

Result<json::value> describe(const Services& services, const WorldEntry& world) {
  return DW_TRY(describe(services, std::span(&world, 1))).front();
}

/// What the body leaves out stays as it is.
Result<WorldOptions> read_options(const json::object& body, WorldOptions options) {
  if (body.contains("description")) options.description = DW_TRY(read_line(body, "description", kMaxDescriptionBytes));
  options.is_listed = DW_TRY(read_flag(body, "listed")).value_or(options.is_listed);
  options.needs_account = DW_TRY(read_flag(body, "needsAccount")).value_or(options.needs_account);
  return options;
}

Result<WorldFile> read_template(const WebSettings& settings, const std::string& name, const std::string& id,
                                const std::string& title) {
  const Path file = settings.templates / name / "world.json";
  if (std::error_code absent; !check_world_id(name) || !std::filesystem::exists(file, absent))
    return fail(ErrorCode::Invalid, "template: there is none called ", quote(name));
  json::value world = DW_TRY(parse_json(DW_TRY(read_world_text(file))));
  world.as_object()["id"] = id;
  world.as_object()["title"] = title;
  return read_world_file(file, canonical_json(world));
}

Result<HttpResponse> get_listed_worlds(const Services& services, const Call&) {
  std::vector<WorldEntry> worlds = DW_TRY(services.site.worlds().list());
  std::erase_if(worlds, [](const WorldEntry& world) { return !world.options.is_listed; });
  return json_response(json::object{{"worlds", DW_TRY(describe(services, worlds))}});
}

Result<HttpResponse> get_world(const Services& services, const Call& call) {
  return json_response(DW_TRY(describe(services, DW_TRY(services.site.worlds().store().find(call.id)))));
}

Result<HttpResponse> get_about_room(const Services& services, const Call& call) {
  const Stores& stores = services.site.stores();
  const std::optional<Preview> preview = DW_TRY(stores.previews.find(call.room, unix_time_ms()));
  const RoomEntry room =
      preview ? RoomEntry{.id = preview->id, .belonging = {preview->world}} : DW_TRY(stores.directory.find(call.room));
  const WorldEntry world = DW_TRY(services.site.worlds().store().find_by_key(room.belonging.world));
  json::object about{{"id", room.id}, {"kind", preview ? "preview" : room.kind()}, {"public", room.is_public()}};
  about["needsAccount"] = DW_TRY(takes_only_accounts(stores.sql, room.id));
  about["world"] = DW_TRY(summarize(services, world));
  return json_response(about);
}

Result<HttpResponse> get_own_worlds(const Services& services, const Call& call) {
  std::vector<WorldEntry> worlds = DW_TRY(services.site.worlds().list());
  std::erase_if(worlds, [&](const WorldEntry& world) { return !call.is_owner && world.key != call.world->key(); });
  return json_response(json::object{{"worlds", DW_TRY(describe(services, worlds))}, {"limit", kMaxWorlds}});
}

Result<HttpResponse> post_world(const Services& services, const Call& call) {
  const json::object body =
      DW_TRY(read_body(call.request, {"id"}, {"title", "template", "description", "listed", "needsAccount"}));
  const std::string id = DW_TRY(read_line(body, "id", kMaxSmallBodyBytes));
  DW_TRY(check_world_id(id));
  const std::string title = DW_TRY(read_line(body, "title", kMaxIdBytes));
  const std::string source = DW_TRY(read_line(body, "template", kMaxIdBytes));
  const WorldOptions options = DW_TRY(read_options(body, {}));
  const WorldFile file =
      DW_TRY(read_template(services.settings, source.empty() ? "starter" : source, id, is_visible(title) ? title : id));

  Call made = call;
  made.world = DW_TRY(services.site.worlds().add(id, options, file));
  DW_TRY(audit(services, made, "world.create", id));
  return json_response(DW_TRY(describe(services, DW_TRY(services.site.worlds().store().find(id)))));
}

Result<HttpResponse> patch_settings(const Services& services, const Call& call) {
  const json::object body = DW_TRY(read_body(call.request, {}, {"description", "listed", "needsAccount"}));
  WorldStore& store = services.site.worlds().store();
  WorldEntry world = DW_TRY(store.find_by_key(call.world->key()));
  world.options = DW_TRY(read_options(body, world.options));
  DW_TRY(store.set_options(world.key, world.options));
  DW_TRY(audit(services, call, "world.change", world.id, canonical_json(body)));
  return json_response(DW_TRY(describe(services, world)));
}

}  // namespace

std::span<const Endpoint> world_endpoints() {
  using enum Access;
  static constexpr Endpoint kAll[] = {
      {"GET", "/api/worlds", Public, Blocking{get_listed_worlds}},
      {"GET", "/api/worlds/:id", Public, Blocking{get_world}},
      {"GET", "/api/rooms/:room/about", Public, Blocking{get_about_room}},
      {"GET", "/api/authoring/worlds", Keyholder, Blocking{get_own_worlds}},
      {"POST", "/api/authoring/worlds", Owner, Importing{post_world}},
      {"PATCH", "/api/authoring/settings", Owner, Blocking{patch_settings}},
  };
  return kAll;
}

}  // namespace dw
