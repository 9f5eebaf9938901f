#include "reflect/json.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>
#include <vector>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>

#include "core/limits.h"

namespace dw {
namespace {

using ErrorSlot = boost::system::error_code;

/// Well above any list of a world or a model. A value is 24 bytes, held twice while its list is read.
constexpr size_t kMaxListEntries = 1'000'000;
constexpr size_t kMaxObjectKeys = 250'000;

/// The keys so far of each object that is open. Nearly all objects are small, and those cost no allocation.
class OpenKeys {
 public:
  void open() { levels_.push_back({.start = first_few_.size()}); }

  void close() {
    first_few_.resize(levels_.back().start);
    levels_.pop_back();
  }

  /// False if the innermost has it already.
  bool add(const std::string& key) {
    const auto own = std::span(first_few_).subspan(levels_.back().start);
    if (std::ranges::find(own, key) != own.end()) return false;
    if (own.size() == kFew) return levels_.back().rest.emplace(key, nullptr).second;
    first_few_.push_back(key);
    return true;
  }

 private:
  static constexpr size_t kFew = 16;

  struct Level {
    size_t start = 0;
    /// Only as a set of keys.
    json::object rest;
  };

  std::vector<std::string> first_few_;
  std::vector<Level> levels_;
};

/// Builds a value as Boost's own parser does, which would keep the last of two equal keys without a word.
class ValueBuilder {
 public:
  // NOLINTBEGIN(readability-identifier-naming): Boost.JSON names these.
  static constexpr size_t max_array_size = kMaxListEntries;
  static constexpr size_t max_object_size = kMaxObjectKeys;
  static constexpr size_t max_string_size = json::string::max_size();
  static constexpr size_t max_key_size = json::string::max_size();
  // NOLINTEND(readability-identifier-naming)

  explicit ValueBuilder(json::storage_ptr storage) { stack_.reset(std::move(storage)); }

  bool on_document_begin(ErrorSlot&) { return true; }
  bool on_document_end(ErrorSlot&) { return true; }
  bool on_array_begin(ErrorSlot&) { return true; }
  bool on_array_end(size_t count, ErrorSlot&) { return stack_.push_array(count), true; }
  bool on_object_begin(ErrorSlot&) { return keys_.open(), true; }
  bool on_object_end(size_t count, ErrorSlot&) { return keys_.close(), stack_.push_object(count), true; }
  bool on_string_part(json::string_view part, size_t, ErrorSlot&) { return stack_.push_chars(part), true; }
  bool on_string(json::string_view part, size_t, ErrorSlot&) { return stack_.push_string(part), true; }
  bool on_number_part(json::string_view, ErrorSlot&) { return true; }
  bool on_int64(int64_t number, json::string_view, ErrorSlot&) { return stack_.push_int64(number), true; }
  bool on_uint64(uint64_t number, json::string_view, ErrorSlot&) { return stack_.push_uint64(number), true; }
  bool on_bool(bool truth, ErrorSlot&) { return stack_.push_bool(truth), true; }
  bool on_null(ErrorSlot&) { return stack_.push_null(), true; }
  bool on_comment_part(json::string_view, ErrorSlot&) { return true; }
  bool on_comment(json::string_view, ErrorSlot&) { return true; }
  bool on_key_part(json::string_view part, size_t, ErrorSlot&) { return key_ += part, true; }

  bool on_double(double number, json::string_view, ErrorSlot& error) {
    if (!std::isfinite(number)) return refuse("the number is too large", error);
    stack_.push_double(number);
    return true;
  }

  bool on_key(json::string_view part, size_t, ErrorSlot& error) {
    key_ += part;
    if (!keys_.add(key_)) return refuse(concat("the key ", quote(key_), " appears twice"), error);
    stack_.push_key(key_);
    key_.clear();
    return true;
  }

  json::value release() { return stack_.release(); }
  const std::string& refusal() const { return refusal_; }

 private:
  bool refuse(std::string reason, ErrorSlot& error) {
    refusal_ = std::move(reason);
    error = json::error::syntax;
    return false;
  }

  json::value_stack stack_;
  OpenKeys keys_;
  std::string key_;
  std::string refusal_;
};

std::string describe_position(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return concat("line ", std::ranges::count(before, '\n') + 1, ", column ", count_code_points(line) + 1);
}

std::string describe_syntax_error(ErrorSlot error, std::string_view rest) {
  if (error == json::error::too_deep) return concat("nested more than ", kMaxJsonDepth, " levels deep");
  if (error == json::error::array_too_large) return concat("a list may have at most ", kMaxListEntries, " entries");
  if (error == json::error::object_too_large) return concat("an object may have at most ", kMaxObjectKeys, " keys");
  if (error == json::error::incomplete || rest.empty())
    return "the JSON ends too soon; is a bracket or quote unclosed?";
  return concat("not valid JSON at ", quote(truncate_utf8(rest.substr(0, rest.find_first_of("\r\n")), 24)));
}

void write_number(std::string& out, double number) {
  constexpr double kLargestExactInteger = 0x1p53;
  const bool is_whole = std::abs(number) <= kLargestExactInteger && number == std::floor(number);
  char digits[32];
  const char* end = is_whole ? std::to_chars(digits, std::end(digits), static_cast<int64_t>(number)).ptr
                             : std::to_chars(digits, std::end(digits), number).ptr;
  out.append(digits, end - digits);
}

void write_string(std::string& out, std::string_view text) {
  const auto is_special = [](uint8_t byte) { return byte < 0x20 || byte == '"' || byte == '\\'; };
  out += '"';
  for (;;) {
    const auto plain = static_cast<size_t>(std::ranges::find_if(text, is_special) - text.begin());
    out += text.substr(0, plain);
    if (plain == text.size()) break;
    const char byte = text[plain];
    out += byte < 0x20 ? concat(byte < 0x10 ? "\\u000" : "\\u001", "0123456789abcdef"[byte & 15]) : concat('\\', byte);
    text.remove_prefix(plain + 1);
  }
  out += '"';
}

void write_value(std::string& out, const json::value& value);

void write_array(std::string& out, const json::array& array) {
  out += '[';
  for (const json::value& element : array) {
    if (&element != array.data()) out += ',';
    write_value(out, element);
  }
  out += ']';
}

void write_object(std::string& out, const json::object& object) {
  const auto write_members = [&](const auto& members) {
    char separator = '{';
    for (const json::key_value_pair& member : members) {
      out += std::exchange(separator, ',');
      write_string(out, member.key());
      out += ':';
      write_value(out, member.value());
    }
    out += object.empty() ? "{}" : "}";
  };
  const auto key_of = [](const json::key_value_pair& member) { return std::string_view(member.key()); };
  if (std::ranges::is_sorted(object, {}, key_of)) return write_members(object);
  std::vector<std::reference_wrapper<const json::key_value_pair>> members(object.begin(), object.end());
  std::ranges::sort(members, {}, key_of);
  write_members(members);
}

void write_value(std::string& out, const json::value& value) {
  if (value.is_object()) return write_object(out, value.get_object());
  if (value.is_array()) return write_array(out, value.get_array());
  if (value.is_string()) return write_string(out, value.get_string());
  if (value.is_number()) return write_number(out, value.to_number<double>());
  out += value.is_null() ? "null" : value.get_bool() ? "true" : "false";
}

}  // namespace

Result<json::value> parse_json(std::string_view text, json::storage_ptr storage) {
  if (text.find_first_not_of(" \t\r\n") == std::string::npos)
    return fail(ErrorCode::Invalid, "there is no text at all");
  json::parse_options options;
  options.max_depth = kMaxJsonDepth;
  options.numbers = json::number_precision::precise;
  options.allow_comments = true;
  options.allow_trailing_commas = true;

  json::basic_parser<ValueBuilder> parser(options, std::move(storage));
  ErrorSlot error;
  const size_t used = parser.write_some(false, text.data(), text.size(), error);
  if (!error && used == text.size()) return parser.handler().release();

  const std::string& refusal = parser.handler().refusal();
  return fail(ErrorCode::Invalid, describe_position(text, used), ": ",
              refusal.empty() ? describe_syntax_error(error, text.substr(used)) : refusal);
}

std::string canonical_json(const json::value& value) {
  std::string out;
  write_value(out, value);
  return out;
}

}  // namespace dw
