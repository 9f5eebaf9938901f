#include "hosting/membership.h"

#include <algorithm>

#include "storage/log.h"
#include "storage/secrets.h"

namespace dw {
namespace {

constexpr int kRenewalsInALease = 10;
/// Allows for a database whose clock runs fast.
constexpr double kTrustedShare = 0.95;

}  // namespace

Result<std::unique_ptr<Membership>> Membership::join(Leases& leases, MembershipSettings settings) {
  std::unique_ptr<Membership> membership(new Membership(leases, std::move(settings)));
  DW_TRY(membership->begin_term());
  // After a failure the term just runs on toward its end.
  membership->renewing_.emplace(membership->lease_ms() / kRenewalsInALease,
                                [self = membership.get()] { std::ignore = self->renew(); });
  return membership;
}

Membership::~Membership() {
  renewing_.reset();
  if (term_) std::ignore = leases_.leave(term_->id());
}

Result<std::shared_ptr<const Term>> Membership::term() const {
  std::shared_ptr<const Term> term = latest_term();
  if (!term->holds_at(now_ms())) return fail(ErrorCode::Unavailable, kOutOfTouch);
  return term;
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
  std::ignore = leases_.begin_leaving(latest_term()->id());
}

Result<> Membership::begin_term() {
  auto term = std::make_shared<Term>(random_hex(kSecretIdBytes), now_ms() + lease_ms() * kTrustedShare);
  DW_TRY(leases_.join({term->id(), settings_.host, settings_.port}, lease_ms()));
  log_info("joined the servers of the database", {{"host", settings_.host}, {"port", concat(settings_.port)}});
  const std::scoped_lock lock(mutex_);
  term_ = std::move(term);
  return {};
}

Result<> Membership::renew() {
  const std::shared_ptr<Term> term = latest_term();
  const Millis asked_at = now_ms();
  const bool is_renewed = DW_TRY(leases_.renew(term->id(), lease_ms(), travelers_));
  term->set_end(is_renewed ? asked_at + lease_ms() * kTrustedShare : 0);
  if (!is_renewed && !is_leaving_) {
    log_warning("this server's lease ran out, and it holds no room any more");
    DW_TRY(begin_term());
  }
  std::vector<Server> alive = DW_TRY(leases_.live_servers());
  const std::scoped_lock lock(mutex_);
  alive_ = std::move(alive);
  alive_asked_at_ = asked_at;
  return {};
}

std::shared_ptr<Term> Membership::latest_term() const {
  const std::scoped_lock lock(mutex_);
  return term_;
}

}  // namespace dw
