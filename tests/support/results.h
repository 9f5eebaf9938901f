#pragma once

#include <ostream>
#include <stdexcept>

#include <gmock/gmock.h>

#include "core/error.h"

namespace dw {

inline void PrintTo(const Error& error, std::ostream* out) { *out << error.message; }

/// The value of a result that the test needs; a failure ends the test with its message.
template <class Value>
Value must(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

MATCHER_P2(FailsWith, code, text, concat("fails with a message containing ", quote(text))) {
  *result_listener << (arg ? std::string("it succeeded") : "the message is: " + arg.error().message);
  return !arg && arg.error().code == code && arg.error().message.contains(text);
}

}  // namespace dw
