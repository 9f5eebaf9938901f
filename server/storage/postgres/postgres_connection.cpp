#include "storage/postgres/postgres_connection.h"

#include <libpq-fe.h>
#include <netdb.h>

#include "core/overloaded.h"

namespace dw {
namespace {

constexpr Oid kByteaType = 17;
constexpr Oid kBigintType = 20;
constexpr Oid kTextType = 25;
constexpr int kBinaryFormat = 1;
constexpr int kMaxStatementMs = 30'000;
/// For either end to give up on a peer that takes no more bytes.
constexpr const char* kMaxUnacknowledgedMs = "5000";
constexpr const char* kMaxConnectSeconds = "3";

using Answer = std::unique_ptr<PGresult, decltype(&PQclear)>;

std::string first_line(std::string_view text) { return std::string(text.substr(0, text.find('\n'))); }

/// "?" and "?2" become "$1" and "$2".
std::string number_placeholders(std::string_view sql) {
  std::string numbered;
  for (size_t at = 0, count = 0; at < sql.size(); ++at) {
    const bool has_number = at + 1 < sql.size() && sql[at + 1] >= '0' && sql[at + 1] <= '9';
    if (sql[at] != '?') {
      numbered += sql[at];
    } else {
      numbered += has_number ? "$" : concat('$', ++count);
    }
  }
  return numbered;
}

/// Values as libpq takes them, in binary.
struct Parameters {
  explicit Parameters(std::span<const SqlValue> values) {
    numbers.reserve(values.size());
    const auto add_number = [&](uint64_t number) {
      const uint64_t& stored = numbers.emplace_back(std::byteswap(number));
      add(kBigintType, {reinterpret_cast<const uint8_t*>(&stored), sizeof stored});
    };
    for (const SqlValue& value : values) {
      std::visit(Overloaded{add_number, [&](std::string_view text) { add(kTextType, as_bytes(text)); },
                            [&](ByteView bytes) { add(kByteaType, bytes); },
                            [&](const Digest& digest) { add(kByteaType, digest.bytes); }},
                 value);
    }
  }

  void add(Oid type, ByteView bytes) {
    types.push_back(type);
    // A null pointer would be NULL.
    starts.push_back(bytes.empty() ? "" : as_text(bytes).data());
    lengths.push_back(static_cast<int>(bytes.size()));
    formats.push_back(kBinaryFormat);
  }

  std::vector<uint64_t> numbers;
  std::vector<Oid> types;
  std::vector<const char*> starts;
  std::vector<int> lengths;
  std::vector<int> formats;
};

class PostgresRow final : public SqlRow {
 public:
  PostgresRow(const PGresult* result, int row) : result_(result), row_(row) {}

  SqlValue value(int column) const override {
    const Oid type = PQftype(result_, column);
    if (type == kByteaType) return bytes(column);
    return type == kTextType ? SqlValue(as_text(bytes(column))) : SqlValue(number(column));
  }
  uint64_t number(int column) const override {
    uint64_t number = 0;
    for (const uint8_t byte : bytes(column)) number = number << 8 | byte;
    return number;
  }
  ByteView bytes(int column) const override {
    return as_bytes({PQgetvalue(result_, row_, column), static_cast<size_t>(PQgetlength(result_, row_, column))});
  }

 private:
  const PGresult* result_;
  int row_;
};

Result<> check_url(const std::string& url) {
  PQconninfoOption* parsed = PQconninfoParse(url.c_str(), nullptr);
  PQconninfoFree(parsed);
  if (parsed) return {};
  return fail(ErrorCode::Invalid, "--database: expected a URL like postgresql://user:password@host:5432/name");
}

}  // namespace

Result<Postgres::Borrowed> Postgres::Connection::open(const std::string& url, Millis max_idle_ms) {
  DW_TRY(check_url(url));
  // The URL overrides what comes before it, and not what follows.
  const std::array<const char*, 7> names = {"connect_timeout",
                                            "tcp_user_timeout",
                                            "keepalives_idle",
                                            "application_name",
                                            "dbname",
                                            "client_encoding",
                                            nullptr};
  const std::array<const char*, 7> values = {
      kMaxConnectSeconds, kMaxUnacknowledgedMs, "5", "darkwind", url.c_str(), "UTF8", nullptr};
  auto connection = std::make_unique<Connection>(PQconnectdbParams(names.data(), values.data(), /*expand_dbname=*/1));
  if (connection->is_broken()) return fail(ErrorCode::Unavailable, first_line(PQerrorMessage(connection->handle_)));
  PQsetNoticeProcessor(connection->handle_, [](void*, const char*) {}, nullptr);
  DW_TRY(connection->run_script(concat(
      "SET idle_in_transaction_session_timeout = ", static_cast<int64_t>(max_idle_ms), ';',
      "SET statement_timeout = ", kMaxStatementMs, "; SET tcp_user_timeout = ", kMaxUnacknowledgedMs, ';',
      "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'")));
  return connection;
}

bool Postgres::Connection::is_down(const std::string& url) {
  const std::array<const char*, 3> names = {"connect_timeout", "dbname", nullptr};
  const std::array<const char*, 3> values = {kMaxConnectSeconds, url.c_str(), nullptr};
  const PGPing answer = PQpingParams(names.data(), values.data(), /*expand_dbname=*/1);
  return answer == PQPING_NO_RESPONSE || answer == PQPING_REJECT;
}

std::string Postgres::Connection::own_address() const {
  sockaddr_storage address{};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  std::array<char, NI_MAXHOST> text{};
  if (::getsockname(PQsocket(handle_), generic, &size) != 0 || address.ss_family == AF_UNIX) return {};
  return ::getnameinfo(generic, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) == 0 ? text.data() : "";
}

Postgres::Connection::~Connection() { PQfinish(handle_); }

Result<> Postgres::Connection::execute(std::string_view sql, std::span<const SqlValue> values, const OnRow& on_row) {
  const Parameters given(values);
  const Answer answer(
      PQexecParams(handle_, number_placeholders(sql).c_str(), static_cast<int>(values.size()), given.types.data(),
                   given.starts.data(), given.lengths.data(), given.formats.data(), kBinaryFormat),
      PQclear);
  DW_TRY(check(answer.get()));
  for (int row = 0; on_row && row < PQntuples(answer.get()); ++row) on_row(PostgresRow(answer.get(), row));
  return {};
}

Result<> Postgres::Connection::run_script(const std::string& sql) {
  return check(Answer(PQexec(handle_, sql.c_str()), PQclear).get());
}

bool Postgres::Connection::is_broken() const { return PQstatus(handle_) != CONNECTION_OK; }

bool Postgres::Connection::is_idle() const { return PQtransactionStatus(handle_) == PQTRANS_IDLE; }

Result<> Postgres::Connection::check(const PGresult* result) const {
  const ExecStatusType status = PQresultStatus(result);
  if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return {};
  const char* cause = result ? PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY) : nullptr;
  return fail(ErrorCode::Unavailable, "the database: ", first_line(cause ? cause : PQerrorMessage(handle_)));
}

}  // namespace dw
