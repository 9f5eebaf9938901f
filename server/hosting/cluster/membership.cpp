#include "hosting/cluster/membership.h"

#include <algorithm>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "base/log.h"
#include "base/secrets.h"

namespace dw {
namespace {

constexpr int kRenewalsInALease = 10;
/// Allows for a database whose clock runs fast.
constexpr double kTrustedShare = 0.95;
/// Of the time between renewals.
constexpr double kOverdueShare = 1.5;
constexpr std::chrono::milliseconds kKnockTimeout{100};

/// Only a machine that is up can say so. One that is off or cut off says nothing.
bool refuses_connections(const Server& server) {
  boost::asio::io_context context;
  boost::asio::ip::tcp::socket socket(context);
  boost::system::error_code outcome;
  socket.async_connect({boost::asio::ip::make_address(server.host, outcome), server.port},
                       [&](boost::system::error_code error) { outcome = error; });
  context.run_for(kKnockTimeout);
  return outcome == boost::asio::error::connection_refused;
}

}  // namespace

Result<std::unique_ptr<Membership>> Membership::join(Leases& leases, MembershipSettings settings) {
  std::unique_ptr<Membership> membership(new Membership(leases, std::move(settings)));
  DW_TRY(membership->begin_lease());
  // After a failure the lease just runs on toward its end.
  membership->renewing_.emplace(membership->lease_ms() / kRenewalsInALease,
                                [self = membership.get()] { std::ignore = self->renew(); });
  return membership;
}

Membership::~Membership() {
  renewing_.reset();
  if (lease_) std::ignore = leases_.leave(lease_->id());
}

Result<std::shared_ptr<const Lease>> Membership::lease() const {
  std::shared_ptr<const Lease> lease = latest_lease();
  if (!lease->holds_at(now_ms())) return fail(ErrorCode::Unavailable, kOutOfTouch);
  return lease;
}

bool Membership::is_alive(std::string_view server, Millis known_at) const {
  const std::scoped_lock lock(mutex_);
  return alive_asked_at_ <= known_at || std::ranges::contains(alive_, server, &Server::id);
}

std::vector<Server> Membership::servers() const {
  const std::scoped_lock lock(mutex_);
  return alive_;
}

Result<> Membership::dismiss_the_dead() {
  for (const Server& server :
       DW_TRY(leases_.overdue_servers(lease_ms() / kRenewalsInALease * kOverdueShare, lease_ms()))) {
    if (server.id == latest_lease()->id() || !refuses_connections(server)) continue;
    log_warning("a server has died, so its rooms go to the others",
                {{"host", server.host}, {"port", concat(server.port)}});
    DW_TRY(leases_.leave(server.id));
  }
  return {};
}

void Membership::begin_leaving() {
  is_leaving_ = true;
  std::ignore = leases_.begin_leaving(latest_lease()->id());
}

Result<> Membership::begin_lease() {
  auto lease = std::make_shared<Lease>(random_hex(kSecretIdBytes), now_ms() + lease_ms() * kTrustedShare);
  DW_TRY(leases_.join({lease->id(), settings_.host, settings_.port}, lease_ms()));
  log_info("joined the servers of the database", {{"host", settings_.host}, {"port", concat(settings_.port)}});
  const std::scoped_lock lock(mutex_);
  lease_ = std::move(lease);
  return {};
}

Result<> Membership::renew() {
  const std::shared_ptr<Lease> lease = latest_lease();
  const Millis asked_at = now_ms();
  const bool is_renewed = DW_TRY(leases_.renew(lease->id(), lease_ms(), travelers_));
  lease->set_end(is_renewed ? asked_at + lease_ms() * kTrustedShare : 0);
  if (!is_renewed && !is_leaving_) {
    log_warning("this server's lease ran out, and it holds no room any more");
    DW_TRY(begin_lease());
  }
  std::vector<Server> alive = DW_TRY(leases_.live_servers());
  const std::scoped_lock lock(mutex_);
  alive_ = std::move(alive);
  alive_asked_at_ = asked_at;
  return {};
}

std::shared_ptr<Lease> Membership::latest_lease() const {
  const std::scoped_lock lock(mutex_);
  return lease_;
}

}  // namespace dw
