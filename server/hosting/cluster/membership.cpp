#include "hosting/cluster/membership.h"

#include <algorithm>

#include "base/log.h"
#include "base/secrets.h"

namespace dw {
namespace {

constexpr int kRenewalsInALease = 10;
/// Allows for a database whose clock runs fast.
constexpr double kTrustedShare = 0.95;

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
