#pragma once

#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/tcp_stream.hpp>

#include "base/event_loop.h"

namespace dw {

using TlsStream = boost::asio::ssl::stream<boost::beast::tcp_stream>;

/// Its handshake succeeds only with a certificate for `host` from an authority that the system trusts, or that
/// SSL_CERT_FILE names.
TlsStream make_tls_stream(EventLoop& loop, const std::string& host);

}  // namespace dw
