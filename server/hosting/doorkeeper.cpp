#include "hosting/doorkeeper.h"

#include <algorithm>

#include "authoring/history.h"
#include "storage/log.h"
#include "storage/secrets.h"

namespace dw {
namespace {

constexpr size_t kInvitationIdBytes = 6;

Digest hash_address(std::string_view room, std::string_view address) { return sha256(concat(room, '\n', address)); }

void log_action(std::string_view action, const HostedRoom& room, PlayerId player) {
  log_info(action, {{"room", room.label()}, {"player", concat(std::to_underlying(player))}});
}

}  // namespace

Result<std::optional<std::string>> Doorkeeper::find_objection(std::string_view room, std::string_view address,
                                                              const std::optional<std::string>& invitation_code) {
  // An invitation also lets in someone who shares a banned address.
  if (invitation_code) {
    const std::vector<Invitation> open = DW_TRY(directory_.invitations(room, unix_time_ms()));
    if (std::ranges::contains(open, sha256(*invitation_code), &Invitation::code_hash)) return std::nullopt;
  }
  if (DW_TRY(directory_.find(room)).options.locked) {
    return invitation_code ? "this invitation has expired or was withdrawn; ask the room's owner for another"
                           : "this room is locked; ask its owner for an invitation";
  }
  if (std::ranges::contains(DW_TRY(directory_.sanctions(room)), hash_address(room, address), &Sanction::address_hash)) {
    return "someone at your address is banned from this room, so you need an invitation from its owner";
  }
  return std::nullopt;
}

Result<IssuedInvitation> Doorkeeper::invite(std::string_view room, std::string name, int64_t lifetime_ms) {
  std::ignore = DW_TRY(directory_.find(room));
  const std::string code = random_hex(kSecretIdBytes);
  const int64_t now = unix_time_ms();
  const Invitation invitation{random_hex(kInvitationIdBytes), std::move(name), sha256(code), now, now + lifetime_ms};
  DW_TRY(directory_.invite(room, invitation));
  return IssuedInvitation{invitation, code};
}

Result<> Doorkeeper::kick(std::string_view room, PlayerId player) {
  HostedRoom* hosted = DW_TRY(rooms_.find(room));
  std::ignore = DW_TRY(hosted->find_guest(player));
  hosted->kick(player);
  log_action("a player was kicked", *hosted, player);
  return {};
}

Result<Sanction> Doorkeeper::sanction(std::string_view room, PlayerId player, SanctionChange change) {
  HostedRoom* hosted = DW_TRY(rooms_.find(room));
  const Guest guest = DW_TRY(hosted->find_guest(player));
  const std::scoped_lock lock(sanctions_mutex_);
  const std::vector<Sanction> stored = DW_TRY(directory_.sanctions(room));
  const auto earlier = std::ranges::find(stored, player, &Sanction::player);
  Sanction sanction = earlier == stored.end() ? Sanction{.player = player} : *earlier;
  sanction.name = guest.name;
  sanction.muted = change.muted.value_or(sanction.muted);
  sanction.banned = change.banned.value_or(sanction.banned);
  if (!sanction.banned) sanction.address_hash = {};
  if (sanction.banned && !guest.address.empty()) sanction.address_hash = hash_address(room, guest.address);

  DW_TRY(directory_.sanction(room, sanction));
  DW_TRY(rooms_.refresh_rules(room));
  log_action(sanction.banned ? "a player is banned" : (sanction.muted ? "a player is muted" : "a player was pardoned"),
             *hosted, player);
  return sanction;
}

}  // namespace dw
