#include "storage/sql/players/provider_attempts.h"

namespace dw {
namespace {

constexpr std::string_view kColumns =
    "attempt_hash, state_hash, nonce, verifier, redirect_url, linking, until_ms, subject, name";

ProviderAttempt read_attempt(const SqlRow& row) {
  return {.attempt_hash = row.digest(0),
          .state_hash = row.digest(1),
          .nonce = row.text(2),
          .verifier = row.text(3),
          .redirect_url = row.text(4),
          .linking = row.bytes(5).empty() ? std::nullopt : std::optional(row.digest(5)),
          .until_ms = row.time(6),
          .subject = row.text(7),
          .name = row.text(8)};
}

}  // namespace

Result<> ProviderAttempts::add(const ProviderAttempt& attempt) {
  DW_TRY(sql_.run("DELETE FROM provider_attempts WHERE until_ms <= ?", {sql_time(now_ms_)}));
  if (DW_TRY(sql_.first("SELECT COUNT(*) FROM provider_attempts", {}, number_column)) >= kMaxProviderAttempts) {
    return fail(ErrorCode::Unavailable, "too many people are signing in; try again shortly");
  }
  const SqlValue none = as_bytes("");
  return sql_.run(concat("INSERT INTO provider_attempts (", kColumns, ", returned, proof_hash) ",
                         "VALUES (?, ?, ?, ?, ?, ?, ?, '', '', 0, ?)"),
                  {attempt.attempt_hash, attempt.state_hash, attempt.nonce, attempt.verifier, attempt.redirect_url,
                   attempt.linking ? SqlValue(*attempt.linking) : none, sql_time(attempt.until_ms), none});
}

Result<std::optional<ProviderAttempt>> ProviderAttempts::take_returned(const Digest& state_hash) {
  return sql_.first(concat("UPDATE provider_attempts SET returned = 1 ",
                           "WHERE state_hash = ? AND returned = 0 AND until_ms > ? RETURNING ", kColumns),
                    {state_hash, sql_time(now_ms_)}, read_attempt);
}

Result<> ProviderAttempts::prove(const ProviderAttempt& attempt, const Digest& proof_hash) {
  return sql_.run("UPDATE provider_attempts SET subject = ?, name = ?, proof_hash = ? WHERE attempt_hash = ?",
                  {attempt.subject, attempt.name, proof_hash, attempt.attempt_hash});
}

Result<std::optional<ProviderAttempt>> ProviderAttempts::take_proved(const Digest& attempt_hash,
                                                                     const Digest& proof_hash) {
  return sql_.first(concat("DELETE FROM provider_attempts ",
                           "WHERE attempt_hash = ? AND proof_hash = ? AND until_ms > ? RETURNING ", kColumns),
                    {attempt_hash, proof_hash, sql_time(now_ms_)}, read_attempt);
}

}  // namespace dw
