#pragma once

#include "accounts/settings.h"
#include "cli/commands/serve.h"

namespace dw {

/// Checks the --oidc flags. It does not call the provider, so a server starts while that is down.
Result<AccountSettings> account_settings(const ServeOptions& options);

}  // namespace dw
