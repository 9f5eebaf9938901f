#pragma once

#include <boost/asio/ssl/host_name_verification.hpp>
#include <boost/asio/ssl/stream.hpp>

#include "http/transport/addresses.h"

namespace dw {

boost::asio::ssl::context& tls_context();

/// Its handshake succeeds only with a certificate for `host` from an authority that the system trusts, or that
/// SSL_CERT_FILE names.
template <class Next>
boost::asio::ssl::stream<Next> make_tls_stream(auto& argument, const std::string& host) {
  boost::asio::ssl::stream<Next> stream(argument, tls_context());
  if (!parse_address(host)) SSL_set_tlsext_host_name(stream.native_handle(), host.c_str());
  stream.set_verify_callback(boost::asio::ssl::host_name_verification(host));
  return stream;
}

}  // namespace dw
