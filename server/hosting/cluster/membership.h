#pragma once

#include <atomic>

#include "base/event_loop.h"
#include "base/work_queue.h"
#include "storage/postgres/leases.h"

namespace dw {

inline constexpr std::string_view kOutOfTouch = "the server has lost touch with its database";

/// One lease of this server. It ends here, by the monotonic clock, no later than it does in the database.
class Lease {
 public:
  Lease(std::string id, Millis end) : id_(std::move(id)), end_(end) {}

  const std::string& id() const { return id_; }
  Millis end() const { return end_; }
  bool holds_at(Millis now) const { return now < end_; }
  void set_end(Millis end) { end_ = end; }

 private:
  std::string id_;
  std::atomic<Millis> end_;
};

struct MembershipSettings {
  /// Where the other servers reach this one. Numeric.
  std::string host;
  uint16_t port = 0;
  Millis lease_ms = 0;
};

/// This server's place among those that share a database. Any thread may ask.
class Membership {
 public:
  static Result<std::unique_ptr<Membership>> join(Leases& leases, MembershipSettings settings);
  /// Its rooms are then anyone's at once.
  ~Membership();

  Leases& leases() { return leases_; }
  Millis lease_ms() const { return settings_.lease_ms; }
  /// ErrorCode::Unavailable while there is none that holds.
  Result<std::shared_ptr<const Lease>> lease() const;
  /// Whether the server has a lease, as far as is known by asking the database after `known_at`.
  bool is_alive(std::string_view server, Millis known_at) const;
  /// Those that had a lease when the database was last asked, this one too.
  std::vector<Server> servers() const;

  /// Ends the lease of each server that has missed a renewal, and at whose address nothing listens: its process is
  /// gone. Either alone could be the database's doing, or a wrong address.
  Result<> dismiss_the_dead();

  /// For the choice of where new rooms go.
  void report_travelers(uint64_t count) { travelers_ = count; }
  /// No more rooms come here.
  void begin_leaving();

 private:
  Membership(Leases& leases, MembershipSettings settings) : leases_(leases), settings_(std::move(settings)) {}

  Result<> begin_lease();
  Result<> renew();
  std::shared_ptr<Lease> latest_lease() const;

  Leases& leases_;
  MembershipSettings settings_;
  std::atomic<uint64_t> travelers_ = 0;
  std::atomic<bool> is_leaving_ = false;

  mutable std::mutex mutex_;
  std::shared_ptr<Lease> lease_;
  std::vector<Server> alive_;
  Millis alive_asked_at_ = 0;

  std::optional<Routine> renewing_;
};

}  // namespace dw
