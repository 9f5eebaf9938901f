#include "cli/remote/tls.h"

namespace dw {
namespace {

namespace ssl = boost::asio::ssl;

ssl::context make_context() {
  ssl::context context(ssl::context::tls_client);
  context.set_verify_mode(ssl::verify_peer);
  // OpenSSL's own default is a folder of the machine that built it.
  const char* chosen = std::getenv("SSL_CERT_FILE");
  const std::vector<const char*> bundles =
      chosen ? std::vector{chosen}
             : std::vector{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem"};
  for (const char* bundle : bundles) {
    if (boost::system::error_code absent; !context.load_verify_file(bundle, absent)) break;
  }
  return context;
}

}  // namespace

ssl::context& tls_context() {
  static ssl::context context = make_context();
  return context;
}

}  // namespace dw
