#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/error.h"

namespace dw {

struct ProviderRequest {
  std::string url;
  /// With one it is a POST.
  std::string form{};
  std::string authorization{};
};

struct ProviderAnswer {
  int status = 0;
  std::string body;
};

/// An OpenID Connect provider, and this site as its client.
struct ProviderSettings {
  /// Exactly as its ID tokens have it.
  std::string issuer;
  std::string client_id;
  /// Empty for a public client.
  std::string client_secret;
  /// What players call it.
  std::string name;
  /// Blocks, for a bounded time. Any status is a success.
  std::function<Result<ProviderAnswer>(const ProviderRequest&)> fetch;
};

struct AccountSettings {
  std::optional<ProviderSettings> provider;
  /// With no slash at its end. Empty without --public-url.
  std::string public_url;
};

}  // namespace dw
