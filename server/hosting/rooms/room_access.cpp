#include "hosting/rooms/room_access.h"

#include <algorithm>

#include "authoring/drafting.h"
#include "base/log.h"
#include "base/secrets.h"
#include "simulation/saves/journey.h"

namespace dw {
namespace {

constexpr size_t kInvitationIdBytes = 6;
constexpr std::string_view kLinkPrefix = "link-";
constexpr int64_t kDayMs = int64_t{24} * 60 * 60 * 1000;
constexpr int64_t kLinkLifetimeMs = 366 * kDayMs;
/// A link that is shown is good for at least this long.
constexpr int64_t kMinLinkLifeMs = 30 * kDayMs;

/// The development room has work that has not been published.
bool is_guarded(const RoomEntry& room) { return room.options.locked || is_development_room(room.id); }

/// A key opens every room, and the developer's machine every one that is not locked.
bool is_let_in_unasked(const RoomEntry& room, const Caller& caller) {
  return caller.has_key || (caller.address.empty() && !room.options.locked);
}

std::string code_of_link(std::string_view secret, std::string_view id) {
  return sha256(concat(id, '\n', secret)).hex().substr(0, 2 * kSecretIdBytes);
}

void log_action(std::string_view action, const HostedRoom& room, PlayerId player) {
  log_info(action, {{"room", room.label()}, {"player", concat(std::to_underlying(player))}});
}

}  // namespace

Result<std::vector<RoomAccess::Known>> RoomAccess::look_up(std::string_view room, const Caller& caller) {
  std::vector<Digest> hashes(caller.tokens.size());
  std::ranges::transform(caller.tokens, hashes.begin(), [](const std::string& token) { return sha256(token); });
  std::vector<Known> known;
  std::vector<Identity> identities;
  for (const TokenHolder& holder : DW_TRY(Identities(sql_).resolve(hashes))) {
    known.push_back({{caller.tokens[std::ranges::find(hashes, holder.token_hash) - hashes.begin()], holder}});
    identities.push_back(holder.identity);
  }
  for (const PlayerRecord& record : DW_TRY(ledger_.find_players(room, identities))) {
    for (Known& each : known) {
      if (each.holder.identity == record.identity) std::tie(each.player, each.record) = std::tie(record.id, record);
    }
  }
  return known;
}

Result<std::optional<Session>> RoomAccess::resume_session(std::string_view room, const Caller& caller, bool may_join) {
  const std::vector<Known> known = DW_TRY(look_up(room, caller));
  if (known.empty()) return std::nullopt;
  const Known& first = known.front();
  const auto here = std::ranges::find_if(known, [](const Known& each) { return each.player != PlayerId{}; });
  if (here == known.end() || (here != known.begin() && !may_join)) return first;

  Identities identities(sql_);
  Session session = *here;
  if (here != known.begin()) {
    const bool is_joined = DW_TRY(identities.adopt(room, here->holder, first.holder));
    if (first.holder.has_account && !is_joined) return first;
    if (first.holder.has_account) session.token = first.token;
    if (is_joined) session.holder = first.holder;
  }
  const Result<Journey> journey = decode_journey(here->record.journey);
  if (journey && journey->is_stranger && DW_TRY(is_invited(room, caller)))
    DW_TRY(identities.note_invited(room, here->record));
  return session;
}

Result<> RoomAccess::check_newcomer(std::string_view room, const Caller& caller) {
  return check_newcomer(DW_TRY(directory_.find(room)), caller);
}

Result<> RoomAccess::check_newcomer(const RoomEntry& room, const Caller& caller) {
  if (is_let_in_unasked(room, caller)) return {};
  const Digest address = hash_address(room.id, caller.address);
  if (std::ranges::contains(DW_TRY(directory_.sanctions(room.id)), address, &Sanction::address_hash)) {
    return fail(ErrorCode::Forbidden, "someone at your address is banned from this room; ask its owner");
  }
  if (!is_guarded(room)) return {};
  if (!caller.invitation) {
    return fail(ErrorCode::Forbidden, room.options.locked ? "this room is locked" : "the development room is private",
                "; ask its owner for an invitation");
  }
  if (DW_TRY(is_invited(room.id, caller))) return {};
  return fail(ErrorCode::Forbidden, "this invitation has expired or was withdrawn; ask the room's owner for another");
}

Result<bool> RoomAccess::is_invited(std::string_view room, const Caller& caller) {
  if (caller.has_key || !caller.invitation) return caller.has_key;
  const std::vector<Invitation> open = DW_TRY(directory_.invitations(room, unix_time_ms()));
  return std::ranges::contains(open, sha256(*caller.invitation), &Invitation::code_hash);
}

Result<Audience> RoomAccess::check_reader(std::string_view room, const Caller& caller) {
  const RoomEntry entry = DW_TRY(directory_.find(room));
  if (!is_guarded(entry)) return Audience::Anyone;
  if (is_let_in_unasked(entry, caller)) return Audience::Admitted;
  const std::vector<Known> known = DW_TRY(look_up(room, caller));
  const auto session = std::ranges::find_if(known, [](const Known& each) { return each.player != PlayerId{}; });
  if (session == known.end()) return check_newcomer(entry, caller).transform([] { return Audience::Admitted; });

  const auto bans = [&](const Sanction& sanction) { return sanction.banned && sanction.player == session->player; };
  if (std::ranges::none_of(DW_TRY(directory_.sanctions(room)), bans)) return Audience::Admitted;
  return fail(ErrorCode::Forbidden, "a moderator has banned you");
}

Result<std::string> RoomAccess::development_invitation(const WorldKey& world, std::string_view secret,
                                                       std::string_view maker) {
  const std::string room = development_room_of(world);
  const std::scoped_lock lock(changing_mutex_);
  std::ignore = DW_TRY(directory_.find(room));
  const int64_t now = unix_time_ms();
  for (const Invitation& open : DW_TRY(directory_.invitations(room, now))) {
    const std::string code = code_of_link(secret, open.id);
    const bool is_theirs = (open.maker.empty() ? kOwnerMaker : open.maker) == maker;
    if (is_theirs && sha256(code) == open.code_hash && open.expires_at_ms - now > kMinLinkLifeMs) return code;
    // Whoever changes the key means to shut out those who had it, and they have seen this link.
    if (open.id.starts_with(kLinkPrefix) && sha256(code) != open.code_hash) {
      DW_TRY(directory_.revoke(room, open.id));
    }
  }
  const std::string id = concat(kLinkPrefix, random_hex(kInvitationIdBytes));
  const std::string code = code_of_link(secret, id);
  DW_TRY(directory_.invite(room,
                           {id, "whoever has the link", sha256(code), now, now + kLinkLifetimeMs, std::string(maker)}));
  return code;
}

Result<IssuedInvitation> RoomAccess::invite(std::string_view room, std::string name, int64_t lifetime_ms,
                                            std::string_view maker) {
  std::ignore = DW_TRY(directory_.find(room));
  const std::string code = random_hex(kSecretIdBytes);
  const int64_t now = unique_time_ms();
  const Invitation invitation{
      random_hex(kInvitationIdBytes), std::move(name), sha256(code), now, now + lifetime_ms, std::string(maker)};
  DW_TRY(directory_.invite(room, invitation));
  return IssuedInvitation{invitation, code};
}

Result<> RoomAccess::kick(std::string_view room, PlayerId player, std::string reason) {
  HostedRoom* hosted = DW_TRY(rooms_.find(room));
  std::ignore = DW_TRY(hosted->find_player(player));
  hosted->kick(player, std::move(reason));
  log_action("a player was kicked", *hosted, player);
  return {};
}

Result<Sanction> RoomAccess::sanction(std::string_view room, PlayerId player, SanctionChange change) {
  HostedRoom* hosted = DW_TRY(rooms_.find(room));
  const PlayerReport report = DW_TRY(hosted->find_player(player));
  const std::scoped_lock lock(changing_mutex_);
  const std::vector<Sanction> stored = DW_TRY(directory_.sanctions(room));
  const auto earlier = std::ranges::find(stored, player, &Sanction::player);
  Sanction sanction = earlier == stored.end() ? Sanction{.player = player} : *earlier;
  sanction.name = report.name;
  sanction.muted = change.muted.value_or(sanction.muted);
  sanction.banned = change.banned.value_or(sanction.banned);
  if (!sanction.banned) sanction.address_hash = {};
  if (sanction.banned && sanction.address_hash == Digest{}) sanction.address_hash = report.address_hash;

  DW_TRY(directory_.sanction(room, sanction));
  DW_TRY(rooms_.refresh_rules(room));
  log_action(sanction.banned ? "a player is banned" : (sanction.muted ? "a player is muted" : "a player was pardoned"),
             *hosted, player);
  return sanction;
}

}  // namespace dw
