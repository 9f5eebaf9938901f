#pragma once

#include <array>

#include "storage/sql/schema.h"

namespace dw {

// An empty password_hash, linking or proof_hash is none.
inline constexpr std::string_view kAccountTablesSql = R"(
  CREATE TABLE accounts (
    identity      BLOB PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL,
    tag           TEXT NOT NULL,
    password_hash BLOB NOT NULL,
    created_at_ms INTEGER NOT NULL,
    UNIQUE (name_key, tag)
  ) STRICT;
  CREATE INDEX accounts_by_password ON accounts (name_key, password_hash);
  CREATE TABLE account_salt (
    id   INTEGER PRIMARY KEY,
    salt TEXT NOT NULL
  ) STRICT;
  CREATE TABLE recovery_codes (
    code_hash BLOB PRIMARY KEY,
    identity  BLOB NOT NULL REFERENCES accounts
  ) STRICT;
  CREATE INDEX recovery_codes_by_identity ON recovery_codes (identity);
  CREATE TABLE provider_links (
    identity BLOB PRIMARY KEY REFERENCES accounts,
    issuer   TEXT NOT NULL,
    subject  TEXT NOT NULL,
    UNIQUE (issuer, subject)
  ) STRICT;
  CREATE TABLE known_addresses (
    identity     BLOB NOT NULL REFERENCES accounts,
    address_hash BLOB NOT NULL,
    at_ms        INTEGER NOT NULL,
    PRIMARY KEY (identity, address_hash)
  ) STRICT;
  CREATE TABLE try_counts (
    subject  BLOB PRIMARY KEY,
    tries    INTEGER NOT NULL,
    until_ms INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX try_counts_by_time ON try_counts (until_ms);
  CREATE TABLE provider_attempts (
    attempt_hash BLOB PRIMARY KEY,
    state_hash   BLOB NOT NULL UNIQUE,
    nonce        TEXT NOT NULL,
    verifier     TEXT NOT NULL,
    redirect_url TEXT NOT NULL,
    linking      BLOB NOT NULL,
    until_ms     INTEGER NOT NULL,
    returned     INTEGER NOT NULL,
    subject      TEXT NOT NULL,
    name         TEXT NOT NULL,
    proof_hash   BLOB NOT NULL
  ) STRICT;
  CREATE INDEX provider_attempts_by_time ON provider_attempts (until_ms);
)";

/// Those that a backup keeps. The rest last for minutes.
inline constexpr auto kAccountTables = std::to_array<Table>({
    {"accounts", "identity, name, name_key, tag, password_hash, created_at_ms"},
    {"account_salt", "id, salt"},
    {"recovery_codes", "code_hash, identity"},
    {"provider_links", "identity, issuer, subject"},
    {"known_addresses", "identity, address_hash, at_ms", "identity, address_hash"},
});
/// Those whose rows go with their `identity`, each before those that it refers to.
inline constexpr auto kPersonalAccountTables =
    std::to_array<std::string_view>({"recovery_codes", "provider_links", "known_addresses", "accounts"});

}  // namespace dw
