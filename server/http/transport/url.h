#pragma once

#include "core/error.h"

namespace dw {

/// Where a site is, as a person gives it.
struct SiteUrl {
  bool uses_tls = false;
  /// In lowercase, and without the port or brackets.
  std::string host;
  uint16_t port = 0;
  /// What comes before each route, such as "/game". Usually empty.
  std::string root;
  /// Without the "?".
  std::string query;

  /// As a browser's Host and Origin headers have them.
  std::string authority() const;
  std::string origin() const { return concat(uses_tls ? "https://" : "http://", authority()); }
};

/// "http://host:port/path", "https://…" or just "host:port". A page's name is no part of the root, so any link that
/// the server printed will do.
Result<SiteUrl> parse_site_url(std::string_view text);

/// "host:port", with brackets around an IPv6 address.
std::string authority_of(std::string_view host, uint16_t port);

}  // namespace dw
