#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/bytes.h"
#include "core/text.h"

namespace dw {

// HTTP as plain values, so that only the files that touch sockets compile Beast.

/// A player's tokens, separated by commas.
inline constexpr std::string_view kTokenHeader = "darkwind-token";

/// Names are lowercase.
struct Headers : std::map<std::string, std::string, std::less<>> {
  using map::map;

  /// Empty when absent.
  std::string_view get(std::string_view name) const;
  /// A repeated header becomes a list.
  void add(std::string_view name, std::string_view value);
};

struct HttpRequest {
  std::string method = "GET";
  /// The path and the query, still percent-encoded.
  std::string target;
  Headers headers;
  std::string body;
  /// Who sent it, as TrustedProxies::client_of() has it. Empty for the developer's own machine, which needs no
  /// invitation and has no limits.
  std::string client{};
  /// Another server has passed it on, so it goes no further.
  bool is_relayed = false;

  std::string_view path() const;
  /// To a WebSocket.
  bool is_upgrade() const;
  /// Decoded.
  std::optional<std::string> query(std::string_view name) const;
};

struct HttpResponse {
  int status = 200;
  Headers headers;
  /// Null for none.
  SharedBytes body;
  /// What is sent of it, if not all.
  std::optional<ByteView> part{};

  std::string_view text() const { return body ? as_text(part.value_or(*body)) : std::string_view(); }
};

std::string percent_encode(std::string_view text);

/// Decimal digits and nothing else.
std::optional<uint64_t> parse_whole(std::string_view text);

/// The pieces between separators, without the spaces around them.
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace dw
