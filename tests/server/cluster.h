#pragma once

#include "program.h"
#include "support/real_services.h"

namespace dw {

/// Three servers on one database. ServerTest's requests go to whichever was last chosen.
class ClusterTest : public ServerTest {
 protected:
  static constexpr size_t kServers = 3;

  void start_all(const std::string& url_of_database, const Words& extra_flags = {}) {
    database_url = url_of_database;
    flags_ = {"--database", database_url, "--editor", "--editor-key", kKey, "--start-development"};
    flags_.append_range(extra_flags);
    // Together, so that they race to make the tables and to seed them.
    for (size_t i = 0; i < kServers; ++i) {
      address.port = ports[i] = reserve_port();
      servers[i].emplace(serve_arguments(flags_));
    }
    for (std::optional<RealProgram>& each : servers) each->await_output("Apply:");
    database = connect_to(database_url);
    use(0);
  }

  void restart(size_t index) {
    const ServerAddress chosen = std::exchange(address, {.port = ports[index]});
    servers[index].emplace(serve_arguments(flags_)).await_address("Apply:");
    address = chosen;
  }

  void use(size_t index) { use_url(concat("http://127.0.0.1:", ports[index % kServers])); }
  void use_url(const std::string& chosen) { address = must(resolve_server(url = chosen)); }

  /// By the database's word.
  std::optional<size_t> find_holder(std::string_view room) const {
    const auto port =
        database->first("SELECT port FROM holdings JOIN servers ON server = id WHERE room = ? AND expires_at > now()",
                        {room}, number_column);
    if (!port || !*port) return std::nullopt;
    return std::ranges::find(ports, **port) - ports.begin();
  }

  size_t holder(std::string_view room = "development") const {
    std::optional<size_t> found;
    wait_until("the room is held", [&] { return (found = find_holder(room)).has_value(); });
    return *found;
  }

  /// Zero while the database is away.
  uint64_t epoch() const {
    const auto found = database->first("SELECT epoch FROM rooms WHERE id = 'development'", {}, number_column);
    return found.value_or(0).value_or(0);
  }

  std::string database_url;
  std::unique_ptr<Postgres> database;
  std::array<std::optional<RealProgram>, kServers> servers;
  std::array<uint16_t, kServers> ports{};

 private:
  Words flags_;
};

}  // namespace dw
