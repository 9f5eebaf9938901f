#include "http/transport/listener.h"

#include "base/log.h"
#include "http/transport/connection.h"

namespace dw {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr Millis kAcceptRetryMs = 250;
constexpr Millis kCrowdedRetryMs = 5;

class TcpListener final : public Listener {
 public:
  TcpListener(EventLoop& loop, Tcp::acceptor acceptor)
      : loop_(loop), acceptor_(std::move(acceptor)), retry_(loop, [this] { accept(); }) {}

  uint16_t port() const override { return acceptor_.local_endpoint().port(); }
  bool is_on_loopback() const override { return acceptor_.local_endpoint().address().is_loopback(); }

  void serve(HttpHandler& handler, ListenerSettings settings) override {
    service_ = std::make_shared<Service>(loop_, handler, std::move(settings));
    accept();
  }

  size_t requests_in_progress() const override { return service_->states.count(Service::kBusy); }

 private:
  void accept() {
    // They wait in the kernel, where they take no file of ours.
    if (service_->states.count(Service::kFile) >= service_->settings.files.total) {
      return retry_.set(now_ms() + kCrowdedRetryMs);
    }
    acceptor_.async_accept([this](error_code error, Tcp::socket socket) {
      if (error == asio::error::operation_aborted) return;
      if (error) {
        // Out of descriptors, most likely: trying again at once would spin.
        log_warning(concat("cannot accept a connection: ", error.message()));
        return retry_.set(now_ms() + kAcceptRetryMs);
      }
      socket.set_option(Tcp::no_delay(true), error);
      serve_connection(std::move(socket), service_);
      accept();
    });
  }

  EventLoop& loop_;
  Tcp::acceptor acceptor_;
  Timer retry_;
  std::shared_ptr<Service> service_;
};

}  // namespace

Result<std::unique_ptr<Listener>> Listener::bind(EventLoop& loop, const std::string& host, uint16_t port) {
  try {
    const Tcp::endpoint address = *Tcp::resolver(loop.context()).resolve(host, concat(port)).begin();
    // Reusing the address lets a restart listen while the last process's connections linger.
    return std::make_unique<TcpListener>(loop, Tcp::acceptor(loop.context(), address, /*reuse_addr=*/true));
  } catch (const boost::system::system_error& error) {
    return fail(error.code() == asio::error::address_in_use ? ErrorCode::Conflict : ErrorCode::Unavailable,
                "cannot listen on ", host, " port ", port, ": ", error.code().message());
  }
}

}  // namespace dw
