#pragma once

#include <atomic>

#include "http/endpoints.h"
#include "http/transport/listener.h"

namespace dw {

inline constexpr size_t kRequestWorkers = 4;
inline constexpr size_t kMaxWaitingRequests = 8192;
inline constexpr size_t kCreatorWorkers = 3;

inline constexpr size_t kImportWorkers = 2;
/// Each holds its upload in memory.
inline constexpr size_t kMaxWaitingImports = 32;
/// Players' uploads that are being received, or wait, or are read. Each is held in memory.
inline constexpr size_t kMaxFittings = 8;
/// From one address.
inline constexpr uint32_t kFittingsPerMinute = 10;
/// More than one, so that a second apply can join one that waits, or be told of it.
inline constexpr size_t kApplyWorkers = 3;
inline constexpr size_t kMaxWaitingApplies = 32;

inline constexpr size_t kHashingWorkers = 2;
inline constexpr size_t kMaxWaitingHashes = 64;

/// Checks who may use a request's route, finds the server that has its room, and runs it on the right thread.
class Router final : public HttpHandler {
 public:
  Router(Site& site, WebSettings settings)
      : settings_(std::move(settings)),
        accounts_(site.stores(), settings_.accounts),
        services_{site, settings_, downloads_, sessions_, complaints_, accounts_} {}

  void admit(const HttpRequest& head, std::function<void(Admission)> decide) override;
  bool is_own_id(std::string_view id) override;

  /// From here on it takes no request but for liveness.
  void begin_stopping() { is_stopping_ = true; }

 private:
  std::optional<HttpResponse> find_refusal(const Endpoint& route, const HttpRequest& head) const;
  bool lacks_key(const Endpoint& route, const Call& call) const;
  bool may_be_creator(const Call& call) const;
  /// Asks storage about the call's key, world and room, which may block.
  Admission look_up(const Endpoint& route, Call call);
  Admission accept(const Endpoint& route, Call call);
  void run(const Endpoint& route, Call call, const Reply& reply);

  WebSettings settings_;
  Accounts accounts_;
  Downloads downloads_;
  AddressRates sessions_{settings_.sessions_per_minute};
  AddressRates complaints_{kComplaintsPerMinute};
  AddressRates fitting_rates_{kFittingsPerMinute};
  /// Each fitting holds a copy.
  std::shared_ptr<char> fittings_ = std::make_shared<char>();
  Services services_;
  std::atomic<bool> is_stopping_ = false;
  WorkQueue importers_{kImportWorkers, kMaxWaitingImports};
  WorkQueue fitters_{1, kMaxFittings};
  WorkQueue appliers_{kApplyWorkers, kMaxWaitingApplies};
  WorkQueue hashers_{kHashingWorkers, kMaxWaitingHashes};
  /// Players never wait for these.
  WorkQueue creators_{kCreatorWorkers, kMaxWaitingRequests};
  WorkQueue workers_{kRequestWorkers, kMaxWaitingRequests};
  /// Opening a room may compile its world, which pages, downloads and other rooms must not wait for.
  WorkQueue openers_{kRequestWorkers, kMaxWaitingRequests};
};

}  // namespace dw
