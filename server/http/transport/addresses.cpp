#include "http/transport/addresses.h"

#include <algorithm>

#include <arpa/inet.h>

#include "http/transport/message.h"

namespace dw {
namespace {

constexpr size_t kAddressBits = 128;
constexpr size_t kMappedPrefixBits = 96;
constexpr IpAddress kMapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr IpAddress kLoopback6 = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
/// An allowance is full again after this.
constexpr Millis kMinuteMs = 60'000;

IpAddress masked(IpAddress address, size_t prefix_bits) {
  for (size_t bit = prefix_bits; bit < kAddressBits; ++bit)
    address[bit / 8] &= static_cast<uint8_t>(~(0x80U >> bit % 8));
  return address;
}

std::string name_of(const IpAddress& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (masked(address, kMappedPrefixBits) == kMapped) return inet_ntop(AF_INET, &address[12], text.data(), text.size());
  // One subscriber has a whole /64.
  return concat(inet_ntop(AF_INET6, masked(address, 64).data(), text.data(), text.size()), "/64");
}

}  // namespace

std::optional<IpAddress> parse_address(std::string_view text) {
  const std::string without_zone(text.substr(0, text.find('%')));
  IpAddress address = kMapped;
  if (inet_pton(AF_INET, without_zone.c_str(), &address[12]) == 1) return address;
  if (inet_pton(AF_INET6, without_zone.c_str(), address.data()) == 1) return address;
  return std::nullopt;
}

bool is_loopback(const IpAddress& address) {
  return address == kLoopback6 || (masked(address, kMappedPrefixBits) == kMapped && address[12] == 127);
}

bool is_loopback_name(std::string_view host) {
  if (host.ends_with('.')) host.remove_suffix(1);
  return host == "localhost" || host.ends_with(".localhost") ||
         parse_address(host).transform(is_loopback).value_or(false);
}

Result<TrustedProxies> TrustedProxies::parse(std::string_view list) {
  TrustedProxies proxies;
  for (const std::string_view entry : split(list, ',')) {
    if (entry.empty()) continue;
    const std::vector<std::string_view> parts = split(entry, '/');
    const size_t most = entry.contains(':') ? kAddressBits : kAddressBits - kMappedPrefixBits;
    const std::optional<IpAddress> address = parse_address(parts[0]);
    const std::optional<uint64_t> bits = parts.size() == 1 ? most : parse_whole(parts[1]);
    if (!address || !bits || *bits > most || parts.size() > 2) {
      return fail(ErrorCode::Invalid, "expected an address or a network like 10.0.0.0/8, not ", quote(entry));
    }
    const size_t prefix_bits = kAddressBits - most + *bits;
    proxies.networks_.push_back({masked(*address, prefix_bits), prefix_bits});
  }
  return proxies;
}

bool TrustedProxies::includes(const IpAddress& address) const {
  return std::ranges::any_of(networks_,
                             [&](const Network& each) { return masked(address, each.prefix_bits) == each.address; });
}

std::string TrustedProxies::client_of(IpAddress peer, std::string_view forwarded_for) const {
  // Each proxy adds whom it heard from, so all that comes before the last stranger is that stranger's own word.
  for (std::vector<std::string_view> hops = split(forwarded_for, ','); !hops.empty() && includes(peer);
       hops.pop_back()) {
    const std::optional<IpAddress> earlier = parse_address(hops.back());
    if (!earlier) break;
    peer = *earlier;
  }
  return name_of(peer);
}

Pass Tally::take(const std::string& name, size_t limit) {
  const std::scoped_lock lock(counts_->mutex);
  size_t& count = counts_->by_name[name];
  if (count >= limit) return nullptr;
  ++count;
  return {counts_.get(), [counts = counts_, name](const void*) {
            const std::scoped_lock releasing(counts->mutex);
            if (--counts->by_name[name] == 0) counts->by_name.erase(name);
          }};
}

size_t Tally::count(const std::string& name) const {
  const std::scoped_lock lock(counts_->mutex);
  const auto found = counts_->by_name.find(name);
  return found == counts_->by_name.end() ? 0 : found->second;
}

bool AddressRates::take(const std::string& client, Millis now) {
  if (client.empty()) return true;
  const std::scoped_lock lock(mutex_);
  if (now - swept_at_ >= kMinuteMs) {
    swept_at_ = now;
    std::erase_if(uses_, [&](const auto& entry) { return now - entry.second.last_at >= kMinuteMs; });
  }
  if (uses_.size() >= kMaxRememberedAddresses && !uses_.contains(client)) return false;
  Use& use = uses_[client];
  use.last_at = now;
  return use.allowance.take(rate_, now);
}

}  // namespace dw
