#pragma once

#include "storage/sql/oversight/bans.h"

namespace dw {

/// ErrorCode::Forbidden, with the words for the player, if this identity is banned from the site. Someone who has no
/// identity yet is refused at an address, as Peer::address(), that a banned player last came from.
Result<> check_not_banned(Sql& sql, const std::optional<Identity>& identity, std::string_view address);

}  // namespace dw
