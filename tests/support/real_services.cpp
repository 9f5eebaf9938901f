#include "support/real_services.h"

namespace dw {

RealPostgres& RealPostgres::shared() {
  static RealPostgres instance;
  return instance;
}

void RealPostgres::start() {
  process_.emplace(in_repository("tests/support/postgres.sh"), Words{DW_TOOLS, folder_.path(), concat(port_)},
                   Words{"PATH=/usr/bin:/bin"});
  wait_until("PostgreSQL is up", [&] {
    if (process_->has_exited()) throw std::runtime_error(process_->err());
    return process_->err().contains("ready to accept connections");
  });
}

void RealPostgres::crash() { process_->stop(SIGQUIT); }

std::string RealPostgres::create_database() {
  const std::string name = concat("site", ++databases_);
  const Result<> created = connect_to(url_of("postgres"))->run("CREATE DATABASE " + name);
  if (!created) throw std::runtime_error(created.error().message);
  return url_of(name);
}

Exit RealPostgres::run_script(const std::string& url, const std::filesystem::path& file) {
  return RealProgram(DW_TOOLS "/bin/psql", {"--no-psqlrc", "--set", "ON_ERROR_STOP=1", "--file", file, url}, {}).wait();
}

std::string RealPostgres::url_of(std::string_view database) const {
  return concat("postgresql://darkwind:hunter2@127.0.0.1:", port_, '/', database);
}

std::unique_ptr<Postgres> connect_to(const std::string& url) {
  Result<std::unique_ptr<Postgres>> database = Postgres::connect(url, kPatienceSeconds * 1000);
  if (!database) throw std::runtime_error(database.error().message);
  return *std::move(database);
}

RealCaddy::RealCaddy(std::span<const uint16_t> upstream_ports, const std::string& path) {
  std::string upstreams;
  for (const uint16_t upstream : upstream_ports) upstreams += concat(" 127.0.0.1:", upstream);
  Words environment{"DW_SITE=" + url, "DW_UPSTREAMS=" + upstreams, "CADDY_GLOBAL_OPTIONS=default_bind 127.0.0.1",
                    "HOME=" + folder_.path().native()};
  if (!path.empty()) environment.push_back("DW_PATH=" + path);
  process_.emplace(DW_TOOLS "/bin/caddy", Words{"run", "--config", in_repository("deploy/Caddyfile")}, environment);
  wait_until("Caddy is up", [&] {
    if (process_->has_exited()) throw std::runtime_error(process_->err());
    return process_->err().contains("serving initial configuration");
  });
}

}  // namespace dw
