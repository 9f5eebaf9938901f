#pragma once

#include "http/message.h"

namespace dw {

/// Whether a page of another site made the request: its Origin is neither the Host that it asked for nor listed.
/// A script sends no Origin, and is not foreign.
bool is_foreign(const HttpRequest& request, std::string_view allowed_origins);

/// "Authorization: Bearer KEY", compared in constant time.
bool bears_key(const HttpRequest& request, std::string_view key);

}  // namespace dw
