#pragma once

#include "core/hash.h"
#include "http/transport/message.h"
#include "reflect/json.h"

namespace dw {

// What a request gives a route, checked.

Result<json::value> parse_body(const HttpRequest& request, json::storage_ptr storage = {});
/// A JSON object with all of the `required` keys, and no others than the `optional` ones. `storage` is as for
/// parse_json(), and worth giving if the body holds a world.
Result<json::object> read_body(const HttpRequest& request, std::initializer_list<std::string_view> required,
                               std::initializer_list<std::string_view> optional = {}, json::storage_ptr storage = {});

Result<uint64_t> read_whole(const json::object& body, std::string_view key);
/// From 1 to `most`.
Result<uint64_t> read_count(const json::object& body, std::string_view key, uint64_t most);
Result<std::optional<bool>> read_flag(const json::object& body, std::string_view key);
/// One line of printable text; empty when absent.
Result<std::string> read_line(const json::object& body, std::string_view key, size_t max_bytes);
/// Nothing when absent.
Result<std::optional<Digest>> read_hash(const json::object& body, std::string_view key);

/// Of the query.
Result<std::optional<uint64_t>> read_whole(const HttpRequest& request, std::string_view name);

}  // namespace dw
