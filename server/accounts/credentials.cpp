#include "accounts/credentials.h"

#include <set>

#include <sodium.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "base/secrets.h"
#include "core/check.h"

namespace dw {
namespace {

/// libsodium's "interactive" cost, written out because stored hashes depend on it.
constexpr unsigned kHashPasses = 2;
constexpr size_t kHashMemoryBytes = 64 << 20;

constexpr size_t kMaxTagDigits = 12;
constexpr size_t kMinDistinctBytes = 4;
constexpr std::string_view kCommonWords[] = {"password", "passw0rd", "p@ssw0rd", "iloveyou", "sunshine", "princess",
                                             "football", "baseball", "superman", "welcome",  "letmein",  "qwerty",
                                             "dragon",   "monkey",   "admin",    "abc",      "abcd",     "darkwind"};
constexpr std::string_view kRuns[] = {"01234567890", "9876543210", "abcdefghijklmnopqrstuvwxyz",
                                      "qwertyuiop",  "asdfghjkl",  "1q2w3e4r5t6y",
                                      "1qaz2wsx3edc"};

/// Crockford's base 32.
constexpr std::string_view kCodeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr size_t kCodeLength = 16;
constexpr size_t kCodeGroup = 4;

using Form = const icu::Normalizer2* (*)(UErrorCode&);

icu::UnicodeString normalized(std::string_view text, Form form) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = form(status);
  DW_CHECK(U_SUCCESS(status));
  return normalizer->normalize(icu::UnicodeString::fromUTF8(text), status);
}

std::string to_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

std::string folded(std::string_view text) {
  return to_utf8(normalized(text, icu::Normalizer2::getNFKCCasefoldInstance));
}

/// With none at either end.
std::string with_single_spaces(const icu::UnicodeString& text) {
  icu::UnicodeString tidy;
  for (int32_t i = 0; i < text.length(); i = text.moveIndex32(i, 1)) {
    if (const UChar32 character = text.char32At(i); !u_isUWhiteSpace(character)) {
      tidy.append(character);
    } else if (!tidy.endsWith(u" ", 1)) {
      tidy.append(u' ');
    }
  }
  return to_utf8(tidy.trim());
}

/// One of these would turn the tag, and whatever a page puts after it, around.
bool has_direction_marks(const icu::UnicodeString& text) {
  for (int32_t i = 0; i < text.length(); ++i) {
    if (u_hasBinaryProperty(text[i], UCHAR_BIDI_CONTROL)) return true;
  }
  return false;
}

bool is_digit(char character) { return character >= '0' && character <= '9'; }

bool is_easily_guessed(std::string_view password, std::string_view name_key) {
  const std::string plain = folded(password);
  const std::string_view word = std::string_view(plain).substr(0, plain.find_last_not_of("0123456789!") + 1);
  return plain == name_key || word == name_key || std::ranges::contains(kCommonWords, word) ||
         std::ranges::any_of(kRuns, [&](std::string_view run) { return run.contains(plain); }) ||
         std::set(plain.begin(), plain.end()).size() < kMinDistinctBytes;
}

}  // namespace

Result<AccountName> read_account_name(std::string_view typed) {
  std::string tag;
  if (const size_t mark = std::min(typed.find('#'), typed.find("＃")); mark != std::string_view::npos) {
    tag = folded(typed.substr(mark)).substr(1);
    std::erase(tag, ' ');
    if (tag.empty() || tag.size() > kMaxTagDigits || !std::ranges::all_of(tag, is_digit)) {
      return fail(ErrorCode::Invalid, "name: only an account's number goes after \"#\"");
    }
    typed = typed.substr(0, mark);
  }
  const icu::UnicodeString composed = normalized(typed, icu::Normalizer2::getNFCInstance);
  const std::string text = with_single_spaces(composed);
  const std::string key = with_single_spaces(normalized(text, icu::Normalizer2::getNFKCCasefoldInstance));
  if (key.empty() || !is_visible(text) || count_code_points(text) > kMaxAccountNameLength) {
    return fail(ErrorCode::Invalid, "name: use 1 to ", kMaxAccountNameLength, " characters");
  }
  if (!is_utf8(typed) || !is_printable(text) || has_direction_marks(composed) || key.contains('#')) {
    return fail(ErrorCode::Invalid, "name: leave out \"#\" and control characters");
  }
  return AccountName{text, key, tag};
}

Result<AccountName> read_new_account_name(std::string_view typed) {
  if (folded(typed).contains('#')) return fail(ErrorCode::Invalid, "name: leave out \"#\"; a number is added for you");
  return read_account_name(typed);
}

Result<> check_new_password(std::string_view password, std::string_view name_key) {
  const size_t length = normalized(password, icu::Normalizer2::getNFCInstance).countChar32();
  if (length < kMinPasswordLength || length > kMaxPasswordLength) {
    return fail(ErrorCode::Invalid, "use ", kMinPasswordLength, " to ", kMaxPasswordLength, " characters");
  }
  if (is_easily_guessed(password, name_key)) {
    return fail(ErrorCode::Invalid, "that is too easy to guess; try a few unrelated words");
  }
  return {};
}

Result<Digest> hash_password(std::string_view password, const Digest& salt) {
  static_assert(sizeof salt.bytes >= crypto_pwhash_SALTBYTES);
  DW_CHECK(sodium_init() >= 0);
  const std::string plain = to_utf8(normalized(password, icu::Normalizer2::getNFKCInstance));
  Digest hash;
  if (crypto_pwhash(hash.bytes.data(), hash.bytes.size(), plain.data(), plain.size(), salt.bytes.data(), kHashPasses,
                    kHashMemoryBytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
    return fail(ErrorCode::Unavailable, "the server is short of memory; try again shortly");
  }
  return hash;
}

std::string make_recovery_code() {
  std::string code;
  for (size_t i = 0; i < kCodeLength; ++i) {
    if (i > 0 && i % kCodeGroup == 0) code += '-';
    code += kCodeAlphabet[random_seed() % kCodeAlphabet.size()];
  }
  return code;
}

Result<Digest> hash_recovery_code(std::string_view typed) {
  std::string code = folded(typed);
  std::erase_if(code, [](char character) { return !is_digit(character) && (character < 'a' || character > 'z'); });
  std::ranges::replace(code, 'o', '0');
  std::ranges::replace_if(code, [](char character) { return character == 'i' || character == 'l'; }, '1');
  if (code.size() != kCodeLength) {
    return fail(ErrorCode::Invalid, "code: give one recovery code, of ", kCodeLength, " letters and digits");
  }
  return sha256(code);
}

}  // namespace dw
