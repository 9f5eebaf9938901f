#pragma once

// Boost.JSON is slow to compile: include this from source files, not from widely used headers.

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/value.hpp>

#include "core/error.h"

namespace dw {

namespace json = boost::json;

/// Takes UTF-8, with comments and trailing commas. Refuses duplicate keys and nesting deeper than kMaxJsonDepth. An
/// error gives the line and column.
/// A large value is built and freed much sooner in a json::monotonic_resource, which must outlive it and its copies.
Result<json::value> parse_json(std::string_view text, json::storage_ptr storage = {});

/// Sorted keys, no spacing, and the shortest form of each number, so that equal values give equal bytes.
std::string canonical_json(const json::value& value);

}  // namespace dw
