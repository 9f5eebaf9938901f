#include "http/access.h"

#include <algorithm>
#include <ranges>

#include "core/hash.h"
#include "http/transport/addresses.h"
#include "http/transport/url.h"

namespace dw {
namespace {

constexpr std::string_view kProxyHeaders[] = {"forwarded",         "via",       "x-forwarded-for", "x-forwarded-host",
                                              "x-forwarded-proto", "x-real-ip", "cf-connecting-ip"};

constexpr std::string_view kCookiePrefix = "darkwind=";
/// In the header, and as many in the cookie. Sites that have been served at one address each have their own.
constexpr size_t kMaxBorneTokens = 16;
/// The most that browsers allow. Each visit renews it.
constexpr int kCookieSeconds = 400 * 24 * 60 * 60;

void add_tokens(std::vector<std::string>& tokens, std::string_view list, char separator) {
  const size_t most = tokens.size() + kMaxBorneTokens;
  for (const std::string_view token : split(list, separator)) {
    if (tokens.size() < most && Digest::from_hex(token) && !std::ranges::contains(tokens, token))
      tokens.emplace_back(token);
  }
}

/// A room's route is sent two: the room's own, and then the site's.
std::vector<std::string_view> cookies_of(const HttpRequest& request) {
  std::vector<std::string_view> values;
  for (const std::string_view cookie : split(request.headers.get("cookie"), ';')) {
    if (cookie.starts_with(kCookiePrefix) && values.size() < 2) values.push_back(cookie.substr(kCookiePrefix.size()));
  }
  return values;
}

/// A page's GET to its own site has no Origin.
bool came_by_https(const HttpRequest& request) {
  return request.headers.get("origin").starts_with("https://") ||
         request.headers.get("referer").starts_with("https://") || request.headers.get("x-forwarded-proto") == "https";
}

}  // namespace

bool is_foreign(const HttpRequest& request, std::string_view allowed_origins) {
  if (!request.headers.contains("origin")) return false;
  const std::string origin = to_lower(request.headers.get("origin"));
  const std::string host = to_lower(request.headers.get("host"));
  // Either scheme, since a proxy in front may speak TLS.
  if (origin == "http://" + host || origin == "https://" + host) return false;
  return std::ranges::none_of(split(allowed_origins, ','), [&](std::string_view allowed) {
    if (allowed.ends_with('/')) allowed.remove_suffix(1);
    return !allowed.empty() && origin == to_lower(allowed);
  });
}

std::string host_asked_by(const HttpRequest& request) {
  const std::string_view host = request.headers.get("host");
  return host.empty() ? "localhost" : parse_site_url(host).value_or(SiteUrl{}).host;
}

bool looks_direct(const HttpRequest& request) {
  const auto is_there = [&](std::string_view name) { return request.headers.contains(name); };
  return is_loopback_name(host_asked_by(request)) && std::ranges::none_of(kProxyHeaders, is_there);
}

std::vector<std::string> tokens_borne_by(const HttpRequest& request) {
  std::vector<std::string> tokens;
  add_tokens(tokens, request.headers.get(kTokenHeader), ',');
  for (const std::string_view cookie : cookies_of(request) | std::views::reverse) add_tokens(tokens, cookie, '.');
  return tokens;
}

std::string cookie_for(const HttpRequest& request, std::string_view token) {
  std::vector<std::string> tokens;
  const std::vector<std::string_view> cookies = cookies_of(request);
  add_tokens(tokens, concat(token, '.', cookies.empty() ? "" : cookies.front()), '.');
  std::string list;
  for (const std::string& each : tokens) list += concat(list.empty() ? "" : ".", each);
  // With no Path it is for the routes of this room alone, under whatever path a proxy serves them.
  return concat(kCookiePrefix, list, "; Max-Age=", kCookieSeconds, "; HttpOnly; SameSite=Strict",
                came_by_https(request) ? "; Secure" : "");
}

std::string_view key_borne_by(const HttpRequest& request) {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view given = request.headers.get("authorization");
  return to_lower(given.substr(0, kScheme.size())) == kScheme ? given.substr(kScheme.size()) : std::string_view();
}

}  // namespace dw
