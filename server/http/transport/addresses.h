#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "core/allowance.h"
#include "core/error.h"

namespace dw {

/// Past this, an address that has not been seen lately gets no session until others have been forgotten.
inline constexpr size_t kMaxRememberedAddresses = 65'536;

/// IPv6, or IPv4 mapped into it.
using IpAddress = std::array<uint8_t, 16>;

std::optional<IpAddress> parse_address(std::string_view text);
bool is_loopback(const IpAddress& address);
/// "localhost", a name under it, or a loopback address: one that no stranger's DNS can point here.
bool is_loopback_name(std::string_view host);

/// The reverse proxies whose X-Forwarded-For is believed.
class TrustedProxies {
 public:
  /// Addresses and networks, separated by commas: "127.0.0.1, 10.0.0.0/8".
  static Result<TrustedProxies> parse(std::string_view list);

  bool includes(const IpAddress& address) const;
  /// What a client is counted under: its IPv4 address or its IPv6 /64.
  std::string client_of(IpAddress peer, std::string_view forwarded_for) const;

 private:
  struct Network {
    IpAddress address;
    size_t prefix_bits;
  };

  std::vector<Network> networks_;
};

/// Holds a place for as long as any copy lives.
using Pass = std::shared_ptr<const void>;

/// Counts what is held under each name. Any thread may use it, and a pass may outlive it.
class Tally {
 public:
  /// Null if the name has `limit` already.
  Pass take(const std::string& name, size_t limit);
  size_t count(const std::string& name) const;

 private:
  struct Counts {
    std::mutex mutex;
    std::map<std::string, size_t> by_name;
  };

  std::shared_ptr<Counts> counts_ = std::make_shared<Counts>();
};

/// How often each address may do something. Any thread may use it.
class AddressRates {
 public:
  explicit AddressRates(uint32_t per_minute) : rate_{.per_second = per_minute / 60.0, .burst = 1.0 * per_minute} {}

  bool take(const std::string& client, Millis now);

 private:
  struct Use {
    Allowance allowance;
    Millis last_at = 0;
  };

  Rate rate_;
  std::mutex mutex_;
  std::map<std::string, Use> uses_;
  Millis swept_at_ = 0;
};

}  // namespace dw
