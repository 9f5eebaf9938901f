#pragma once

#include <expected>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/text.h"

namespace dw {

enum class ErrorCode {
  Invalid,       ///< The input is malformed or breaks a rule.
  NotFound,      ///< What the input names does not exist.
  Forbidden,     ///< Whoever asked may not.
  Conflict,      ///< The input was made against a state that has since changed.
  Incompatible,  ///< The input is valid, but cannot replace or follow what exists.
  Limit,         ///< A named limit would be passed.
  Unavailable,   ///< Nothing happened, and trying again later may work.
  Ambiguous,     ///< A write may or may not have happened.
  Corrupt,       ///< Stored data is damaged.
};

/// Steps from a document's root: keys, and for an entry of a list, its index or its id.
using JsonPath = std::vector<std::variant<std::string, uint32_t>>;

/// Where in a document an error lies, as data.
struct Fault {
  JsonPath path;
  /// The error's message, without the words for where.
  std::string cause;

  bool operator==(const Fault&) const = default;
};

/// A failure that is not our own mistake. The message names the cause, for someone who can act on it.
struct Error {
  ErrorCode code;
  std::string message;
  /// Null unless it is of one part of a document.
  std::shared_ptr<const Fault> fault{};

  /// It says nothing against the input or what is stored.
  bool may_pass() const { return code == ErrorCode::Unavailable || code == ErrorCode::Ambiguous; }
};

template <class Value = void>
using Result = std::expected<Value, Error>;

template <class... Parts>
std::unexpected<Error> fail(ErrorCode code, const Parts&... parts) {
  return std::unexpected(Error{code, concat(parts...)});
}

/// Says where a failure happened: "context: message".
template <class Value>
Result<Value> within(std::string_view context, Result<Value> result) {
  if (!result) result.error().message = concat(context, ": ", result.error().message);
  return result;
}

/// The same, for a part of a document.
template <class Value>
Result<Value> within(JsonPath path, std::string_view context, Result<Value> result) {
  if (!result) result.error().fault = std::make_shared<const Fault>(std::move(path), result.error().message);
  return within(context, std::move(result));
}

}  // namespace dw

/// The value of a Result, or an early return of its error.
#define DW_TRY(...)                                                       \
  __extension__({                                                         \
    _Pragma("clang diagnostic push");                                     \
    _Pragma("clang diagnostic ignored \"-Wshadow\"");                     \
    auto dw_result = (__VA_ARGS__);                                       \
    _Pragma("clang diagnostic pop");                                      \
    if (!dw_result) return std::unexpected(std::move(dw_result).error()); \
    *std::move(dw_result);                                                \
  })
