#pragma once

#include "cli/commands/serve.h"

namespace dw {

// From the flags of `serve` to the settings of its parts.

StorageLimits storage_limits(const ServeOptions& options);
ImporterSettings importer_settings(const ServeOptions& options);
Result<ListenerSettings> listener_settings(const ServeOptions& options, size_t max_open_files);
/// The site must have been seeded.
Result<WebSettings> web_settings(const ServeOptions& options, const Listener& listener, Storage& storage);
/// `port` is the one that it listens on.
Result<MembershipSettings> membership_settings(const ServeOptions& options, uint16_t port, Leases& leases);

}  // namespace dw
