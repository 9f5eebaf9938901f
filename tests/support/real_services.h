#pragma once

#include "storage/postgres/postgres.h"
#include "support/real_program.h"

namespace dw {

/// A PostgreSQL server of its own, on loopback.
class RealPostgres {
 public:
  RealPostgres() { start(); }
  ~RealPostgres() { crash(); }

  /// One for all the tests of a program that never stop it.
  static RealPostgres& shared();

  /// Waits until it takes connections.
  void start();
  /// Without a checkpoint or a farewell.
  void crash();
  /// Gives its URL.
  std::string create_database();
  static Exit run_script(const std::string& url, const std::filesystem::path& file);

 private:
  std::string url_of(std::string_view database) const;

  ScratchFolder folder_;
  uint16_t port_ = reserve_port();
  std::optional<RealProgram> process_;
  int databases_ = 0;
};

std::unique_ptr<Postgres> connect_to(const std::string& url);

/// Caddy with deploy/Caddyfile, as a plain HTTP load balancer on loopback.
class RealCaddy {
 public:
  /// `path` is what it strips, such as "/game".
  explicit RealCaddy(std::span<const uint16_t> upstream_ports, const std::string& path = "");

  const uint16_t port = reserve_port();
  const std::string url = concat("http://127.0.0.1:", port);

 private:
  ScratchFolder folder_;
  std::optional<RealProgram> process_;
};

}  // namespace dw
