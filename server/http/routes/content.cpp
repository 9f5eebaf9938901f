// Downloads of what rooms and previews run.

#include "authoring/drafting.h"
#include "content/program.h"
#include "core/sorted.h"
#include "http/route.h"
#include "reflect/codec.h"
#include "storage/sql/players/avatar_store.h"

namespace dw {
namespace {

constexpr std::string_view kJson = "application/json";
constexpr std::string_view kSoundTypes[] = {"audio/ogg", "audio/mpeg", "audio/wav", "audio/flac"};

/// A world that the caller may have.
struct Granted {
  SharedWorld world;
  Audience audience = Audience::Anyone;
  /// A creator has made it, to play alone.
  bool is_preview = false;
};

Result<Granted> open_head(const Services& services, const Call& call) {
  if (SharedWorld preview = DW_TRY(services.site.previews().find(call.room, unix_time_ms()))) return Granted{preview};
  const SharedWorld world = DW_TRY(services.site.rooms().find(call.room))->status().world;
  if (!world) return fail(ErrorCode::Unavailable, kRoomIsOpening);
  return Granted{world, DW_TRY(services.site.room_access().check_reader(call.room, caller_of(call)))};
}

Result<Granted> open_revision(const Services& services, const Call& call) {
  if (SharedWorld preview = DW_TRY(services.site.previews().find(call.room, unix_time_ms()))) {
    if (preview->document.hash == call.hash) return Granted{.world = preview, .is_preview = true};
    return fail(ErrorCode::NotFound, "this preview has no revision ", call.hash.hex());
  }
  Rooms& rooms = services.site.rooms();
  // What a room that cannot run has retained is still served.
  if (const auto room = rooms.find(call.room); !room && room.error().code == ErrorCode::NotFound) {
    return std::unexpected(room.error());
  }
  const Audience audience = DW_TRY(services.site.room_access().check_reader(call.room, caller_of(call)));
  // The other rooms share one archive, and an open one must not hand out a locked one's world.
  if (!is_development_room(call.room)) {
    const Stores& stores = services.site.stores();
    const RoomEntry room = DW_TRY(stores.directory.find(call.room));
    const bool has_it =
        room.head.document == call.hash ||
        (room.is_public() && DW_TRY(ReleaseStore(stores.sql, room.belonging.world).has_document(call.hash)));
    if (!has_it) return unknown_document(call.hash);
  }
  return Granted{DW_TRY(services.site.library().open_retained(rooms.archive_of(call.room), call.hash)), audience};
}

Downloadable document_of(const CompiledWorld& world, Caching caching) {
  return {world.document.hash, kJson, caching, [&] { return share(to_bytes(as_bytes(world.document.text))); }};
}

/// Never cached for ever, even by revision: another version of the engine may cook the same models differently.
Downloadable manifest_of(const CompiledWorld& world) {
  return {world.content->hash, kJson, Caching::Revalidate, [&] { return world.manifest; }};
}

Result<Downloadable> place_of(const CompiledWorld& world, const std::string& id) {
  const PublishedPlace* place = find_sorted(world.places, id);
  if (!place) return fail(ErrorCode::NotFound, "this revision has no place ", quote(id));
  if (world.content->find_place(id)->cells.empty())
    return Downloadable{place->hash, kJson, Caching::Forever, [place] { return place->bytes; }};
  return Downloadable{sha256(id + world.content->hash.hex()), kJson, Caching::Forever,
                      [&world, place] { return share(to_bytes(as_bytes(whole_text(world, *place)))); }};
}

Result<Downloadable> file_of(const CompiledWorld& world, const AssetType& type, const std::string& id,
                             AssetStore& assets) {
  for (const AssetRef& asset : world.assets) {
    if (asset.kind != type.kind || asset.id != id) continue;
    return Downloadable{asset.hash, kBinary, Caching::Forever,
                        [&] { return assets.read(asset.hash).transform(share); }};
  }
  return fail(ErrorCode::NotFound, "this revision has no ", type.name, " ", quote(id));
}

Result<> check_scripts_shared(const Granted& granted) {
  if (granted.is_preview || granted.world->content->offers_solo()) return {};
  return fail(ErrorCode::Forbidden, "this game cannot be played alone, since its scripts stay on the server");
}

Downloadable scripts_of(const CompiledWorld& world) {
  const auto load = [&] {
    return share(encode(world.content->program ? ScriptBundle{world.content->program->modules} : ScriptBundle()));
  };
  return {sha256("scripts" + world.content->hash.hex()), kBinary, Caching::Revalidate, load};
}

Result<> serve(const Services& services, const Call& call, const Granted& granted, Downloadable wanted,
               const Reply& reply) {
  wanted.is_private = granted.audience == Audience::Admitted;
  return services.downloads.serve(call.request, wanted, reply);
}

}  // namespace

Result<> get_head_document(const Services& services, const Call& call, const Reply& reply) {
  const Granted granted = DW_TRY(open_head(services, call));
  return serve(services, call, granted, document_of(*granted.world, Caching::Revalidate), reply);
}

Result<> get_head_manifest(const Services& services, const Call& call, const Reply& reply) {
  const Granted granted = DW_TRY(open_head(services, call));
  return serve(services, call, granted, manifest_of(*granted.world), reply);
}

Result<> get_revision_document(const Services& services, const Call& call, const Reply& reply) {
  const Granted granted = DW_TRY(open_revision(services, call));
  return serve(services, call, granted, document_of(*granted.world, Caching::Forever), reply);
}

Result<> get_revision_content(const Services& services, const Call& call, const Reply& reply) {
  const Granted granted = DW_TRY(open_revision(services, call));
  const auto place = call.request.query("place");
  Downloadable wanted = manifest_of(*granted.world);
  if (call.request.query("scripts") || call.request.query("script")) DW_TRY(check_scripts_shared(granted));
  if (call.request.query("scripts")) wanted = scripts_of(*granted.world);
  for (const AssetType& type : asset_types()) {
    const auto id = call.request.query(type.name);
    if (id && place)
      return reply(error_response(400, concat("ask for a place or for a ", type.name, ", not both"))), Result<>();
    if (id) wanted = DW_TRY(file_of(*granted.world, type, *id, services.site.stores().assets));
  }
  if (place) wanted = DW_TRY(place_of(*granted.world, *place));
  return serve(services, call, granted, std::move(wanted), reply);
}

/// Its hash is the permission: only a manifest or a document gives that away, or having the bytes already.
Result<> get_part(const Services& services, const Call& call, const Reply& reply) {
  Library& library = services.site.library();
  // Safari streams a sound only under its own type.
  const std::string sound = call.request.query("sound").value_or("");
  const auto* named =
      std::ranges::find_if(kSoundTypes, [&](std::string_view each) { return each == "audio/" + sound; });
  const std::string_view type = named == std::end(kSoundTypes) ? kBinary : *named;
  // Not keyed by the plain hash, under which the cache may still hold a part of a preview that has expired.
  const Result<> retained = services.downloads.serve(
      call.request, {sha256(call.hash.bytes), type, Caching::Forever, [&] { return library.read_part(call.hash); }},
      reply);
  if (retained) return {};
  // Asked each time, since the cache may still hold one that has been removed.
  if (AvatarStore avatars(services.site.stores().sql); DW_TRY(avatars.has_part(call.hash))) {
    return services.downloads.serve(
        call.request,
        {call.hash, kBinary, Caching::Forever, [&] { return avatars.read_part(call.hash).transform(share); }, true},
        reply);
  }
  const SharedWorld preview = DW_TRY(services.site.previews().find_with_part(call.hash, unix_time_ms()));
  if (!preview) return retained;
  return services.downloads.serve(
      call.request, {call.hash, type, Caching::Forever, [&] { return library.read_part(*preview, call.hash); }}, reply);
}

}  // namespace dw
