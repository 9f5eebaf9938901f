#include "cli/commands/serve_accounts.h"

#include "cli/remote/network.h"
#include "http/transport/addresses.h"

namespace dw {
namespace {

constexpr Millis kProviderTimeoutMs = 5000;
constexpr size_t kMaxProviderAnswerBytes = 256 << 10;
constexpr size_t kMaxProviderNameBytes = 64;

/// Codes and the client's secret cross no network in the clear.
Result<SiteUrl> parse_provider_url(std::string_view text) {
  SiteUrl url = DW_TRY(parse_site_url(text));
  if (!text.starts_with("https://") && !(text.starts_with("http://") && is_loopback_name(url.host))) {
    return fail(ErrorCode::Invalid, "expected an https:// address, or http:// on this machine, not ", quote(text));
  }
  return url;
}

Result<ProviderAnswer> ask_provider(const ProviderRequest& asked) {
  const ServerAddress server = DW_TRY(resolve_server(DW_TRY(parse_provider_url(asked.url)).origin(), "--oidc-issuer"));
  // As it was given: a slash at its end, or a query, may matter.
  std::string_view target = std::string_view(asked.url).substr(0, asked.url.find('#'));
  target.remove_prefix(std::min(target.find_first_of("/?", target.find("://") + 3), target.size()));
  if (!is_printable(target) || target.contains(' ')) return fail(ErrorCode::Invalid, "bad address ", quote(asked.url));

  HttpRequest request{.target = concat(target.starts_with('/') ? "" : "/", target),
                      .headers = {{"accept", "application/json"}, {"user-agent", "Darkwind"}},
                      .body = asked.form};
  if (!asked.form.empty()) {
    request.method = "POST";
    request.headers.add("content-type", "application/x-www-form-urlencoded");
  }
  if (!asked.authorization.empty()) request.headers.add("authorization", asked.authorization);
  const HttpResponse response = DW_TRY(fetch(server, std::move(request), kProviderTimeoutMs, kMaxProviderAnswerBytes));
  return ProviderAnswer{response.status, std::string(response.text())};
}

}  // namespace

Result<AccountSettings> account_settings(const ServeOptions& options) {
  AccountSettings settings;
  if (const Result<SiteUrl> url = parse_site_url(options.public_url)) settings.public_url = url->origin() + url->root;
  if (options.oidc_issuer.empty()) {
    if (options.oidc_client_id.empty() && options.oidc_client_secret.empty()) return settings;
    return fail(ErrorCode::Invalid, "--oidc-client-id and --oidc-client-secret need --oidc-issuer");
  }

  const SiteUrl issuer = DW_TRY(within("--oidc-issuer", parse_provider_url(options.oidc_issuer)));
  if (options.oidc_issuer.find_first_of("?#") != std::string::npos || options.oidc_issuer.contains("/.well-known")) {
    return fail(ErrorCode::Invalid, "--oidc-issuer: give the issuer itself, with no query and no /.well-known");
  }
  if (options.oidc_client_id.empty()) return fail(ErrorCode::Invalid, "--oidc-issuer needs --oidc-client-id");
  if (options.oidc_name.size() > kMaxProviderNameBytes || !is_printable(options.oidc_name)) {
    return fail(ErrorCode::Invalid, "--oidc-name: expected one line, of at most ", kMaxProviderNameBytes, " bytes");
  }
  settings.provider = {options.oidc_issuer, options.oidc_client_id, options.oidc_client_secret,
                       options.oidc_name.empty() ? issuer.host : options.oidc_name, ask_provider};
  return settings;
}

}  // namespace dw
