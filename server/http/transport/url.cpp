#include "http/transport/url.h"

#include "http/transport/message.h"

namespace dw {
namespace {

uint16_t usual_port(bool uses_tls) { return uses_tls ? 443 : 80; }

std::string bracketed(std::string_view host) { return host.contains(':') ? concat('[', host, ']') : std::string(host); }

/// Takes all from the first `mark` on off the end of the text, and gives it.
std::string_view cut_from(std::string_view& text, char mark) {
  const std::string_view end = text.substr(std::min(text.find(mark), text.size()));
  text.remove_suffix(end.size());
  return end;
}

}  // namespace

std::string authority_of(std::string_view host, uint16_t port) { return concat(bracketed(host), ':', port); }

std::string SiteUrl::authority() const {
  return port == usual_port(uses_tls) ? bracketed(host) : authority_of(host, port);
}

Result<SiteUrl> parse_site_url(std::string_view text) {
  const auto malformed = [] { return fail(ErrorCode::Invalid, "expected an address like http://127.0.0.1:8080"); };
  SiteUrl url;
  cut_from(text, '#');
  if (const std::string_view query = cut_from(text, '?'); !query.empty()) url.query = query.substr(1);
  if (const size_t end = text.find("://"); end != std::string_view::npos) {
    const std::string scheme = to_lower(text.substr(0, end));
    if (scheme != "http" && scheme != "https") return fail(ErrorCode::Invalid, "only http:// and https:// are spoken");
    url.uses_tls = scheme == "https";
    text.remove_prefix(end + 3);
  }
  if (!is_printable(text) || text.contains(' ')) return malformed();

  std::string_view path = cut_from(text, '/');
  if (path.ends_with(".html")) path = path.substr(0, path.rfind('/'));
  url.root = path.substr(0, path.find_last_not_of('/') + 1);

  url.port = usual_port(url.uses_tls);
  if (const size_t colon = text.rfind(':'); colon != std::string_view::npos && !text.ends_with(']')) {
    const std::optional<uint64_t> port = parse_whole(text.substr(colon + 1));
    if (!port || *port > UINT16_MAX) return fail(ErrorCode::Invalid, "the port is not valid");
    url.port = static_cast<uint16_t>(*port);
    text = text.substr(0, colon);
  }
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  if (text.empty() || text.contains('@')) return malformed();
  url.host = to_lower(text);
  return url;
}

}  // namespace dw
