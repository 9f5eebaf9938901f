#pragma once

#include "http/message.h"

namespace dw {

/// Whether a page of another site made the request: its Origin is neither the Host that it asked for nor listed.
/// A script sends no Origin, and is not foreign.
bool is_foreign(const HttpRequest& request, std::string_view allowed_origins);

/// Of "Authorization: Bearer KEY". Empty if there is none.
std::string_view key_borne_by(const HttpRequest& request);

}  // namespace dw
