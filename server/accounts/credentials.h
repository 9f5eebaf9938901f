#pragma once

#include "core/error.h"
#include "core/hash.h"

namespace dw {

// Names, passwords and recovery codes, from what people type to what is stored. Lengths are in code points.

inline constexpr size_t kMaxAccountNameLength = 32;
inline constexpr size_t kMinPasswordLength = 8;
inline constexpr size_t kMaxPasswordLength = 128;
inline constexpr size_t kRecoveryCodes = 10;

struct AccountName {
  /// In NFC, with single spaces, and without the tag.
  std::string text;
  /// The same for all ways to write it: without case, width or invisible characters.
  std::string key;
  /// The digits after "#". Empty if there were none.
  std::string tag{};
};

/// Takes "Ada" or "Ada#4821".
Result<AccountName> read_account_name(std::string_view typed);
/// Takes no tag.
Result<AccountName> read_new_account_name(std::string_view typed);

/// Refuses one that is too short, too long or among the first that a stranger would try.
Result<> check_new_password(std::string_view password, std::string_view name_key);
/// Argon2id of its NFKC form. It takes 64 MiB and tens of milliseconds.
Result<Digest> hash_password(std::string_view password, const Digest& salt);

/// 80 bits, as "7K2M-9XQ4-HT0B-W5RD".
std::string make_recovery_code();
/// Ignores case, spaces and dashes, and reads O as 0, and I and L as 1.
Result<Digest> hash_recovery_code(std::string_view typed);

}  // namespace dw
