#pragma once

#include "http/transport/message.h"

namespace dw {

/// Whether a page of another site made the request: its Origin is neither the Host that it asked for nor listed.
/// A script sends no Origin, and is not foreign.
bool is_foreign(const HttpRequest& request, std::string_view allowed_origins);

/// The name in its Host header. Without one it is no browser's, and asks for "localhost".
std::string host_asked_by(const HttpRequest& request);

/// Whether it asks for a loopback name, and bears no mark of a proxy.
bool looks_direct(const HttpRequest& request);

/// Those in its Darkwind-Token header, and then those in the site's cookie and the room's.
std::vector<std::string> tokens_borne_by(const HttpRequest& request);
/// The Set-Cookie that puts this token before those that the request's cookie has. Browsers let a cookie that scripts
/// cannot read outlast the storage that they can.
std::string cookie_for(const HttpRequest& request, std::string_view token);

/// Of "Authorization: Bearer KEY". Empty if there is none.
std::string_view key_borne_by(const HttpRequest& request);

}  // namespace dw
