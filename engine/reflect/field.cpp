#include "reflect/field.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/check.h"
#include "core/color.h"
#include "core/limits.h"

namespace dw {
namespace {

/// Enough for every key of an object.
constexpr size_t kMaxListedChoices = 64;

/// Paths are only wanted for the first fault, so they are searched for instead of being carried along.
bool find_path(const json::value& from, const json::value* target, JsonPath& path) {
  if (&from == target) return true;
  if (const json::object* object = from.if_object()) {
    for (const auto& member : *object) {
      if (find_path(member.value(), target, path)) return path.emplace(path.begin(), std::string(member.key())), true;
    }
  } else if (const json::array* array = from.if_array()) {
    for (uint32_t i = 0; i < array->size(); ++i) {
      if (find_path((*array)[i], target, path)) return path.emplace(path.begin(), i), true;
    }
  }
  return false;
}

/// Most keys that are asked for are absent, and their length or first letter says so without a call to memcmp.
bool is_same_key(std::string_view left, std::string_view right) {
  return left.size() == right.size() && (left.empty() || (left.front() == right.front() && left == right));
}

const json::value* find_member(const json::object& object, std::string_view key) {
  for (const auto& member : object) {
    if (is_same_key(member.key(), key)) return &member.value();
  }
  return nullptr;
}

size_t edit_distance(std::string_view from, std::string_view to) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (lower(letter) == lower(to[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

std::optional<std::string_view> near_choice(std::string_view word, std::span<const std::string_view> choices) {
  word = truncate_utf8(word, kMaxNameBytes);
  size_t allowed = std::min<size_t>(2, word.size() / 2) + 1;
  std::optional<std::string_view> nearest;
  for (const std::string_view choice : choices) {
    if (choice.size() >= word.size() + allowed || word.size() >= choice.size() + allowed) continue;
    if (const size_t distance = edit_distance(word, choice); distance < allowed) {
      allowed = distance;
      nearest = choice;
    }
  }
  return nearest;
}

std::string list_choices(std::span<const std::string_view> choices) {
  std::string listed;
  for (size_t i = 0; i < std::min(choices.size(), kMaxListedChoices); ++i) {
    listed += concat(i == 0 ? "" : i + 1 == choices.size() ? " or " : ", ", quote(choices[i]));
  }
  return choices.size() > kMaxListedChoices ? listed + ", …" : listed;
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
  if (choices.empty()) return "; there are none";
  const std::optional<std::string_view> meant = near_choice(word, choices);
  return meant ? concat("; did you mean ", quote(*meant), "?") : "; expected " + list_choices(choices);
}

/// An editor does not show them, so the message says which.
std::string name_control_character(std::string_view text) {
  if (text.contains('\t')) return "a tab; use a space";
  if (text.contains('\r')) return "a carriage return, \\r; remove it";
  if (text.contains('\n')) return "a line break, which only a dialogue's page can";
  return concat("a control character, shown here as \uFFFD: ", quote(text));
}

}  // namespace

std::string describe(const JsonPath& path) {
  std::string text;
  for (const auto& step : path) {
    const auto* key = std::get_if<std::string>(&step);
    text += key ? concat(text.empty() ? "" : ".", *key) : concat("[", std::get<uint32_t>(step), "]");
  }
  return text;
}

Field Reading::root() { return {this, &root_, nullptr, {}}; }

Result<> Reading::result() const {
  if (fault_) return std::unexpected(*fault_);
  return {};
}

void Field::reject(std::string_view cause, ErrorCode code) const {
  if (!ok()) return;
  JsonPath path;
  find_path(reading_->root_, value_ ? value_ : owner_, path);
  if (!value_) path.emplace_back(std::string(key_));
  const Result<> fault = fail(code, cause);
  reading_->fault_ = (path.empty() ? fault : within(path, describe(path), fault)).error();
}

ReadScope& Field::scope() const {
  DW_CHECK(reading_->scope_);
  return *reading_->scope_;
}

const Field& Field::with_keys(std::span<const std::string_view> known) const {
  if (!value_) return *this;
  if (!value_->is_object()) return reject("expected an object: {…}"), *this;
  for (const auto& member : value_->get_object()) {
    const std::string_view key = member.key();
    if (ok() && std::ranges::none_of(known, [&](std::string_view other) { return is_same_key(key, other); }))
      reject(concat("unknown key ", quote(key), suggest(key, known)));
  }
  return *this;
}

const Field& Field::required() const {
  if (!value_) reject("missing");
  return *this;
}

Field Field::operator[](std::string_view key) const {
  const json::object* object = value_ ? value_->if_object() : nullptr;
  return {reading_, object ? find_member(*object, key) : nullptr, value_ ? value_ : owner_, key};
}

std::vector<Field> Field::elements(size_t limit) const {
  std::vector<Field> fields;
  if (!value_) return fields;
  const json::array* array = value_->if_array();
  if (!array) {
    reject("expected a list: […]");
  } else if (array->size() > limit) {
    reject(concat("has ", array->size(), " entries; the limit is ", limit));
  } else {
    fields.reserve(array->size());
    for (const json::value& element : *array) fields.push_back({reading_, &element, value_, {}});
  }
  return fields;
}

std::string_view Field::text(size_t max_bytes) const {
  if (!required()) return {};
  if (!value_->is_string()) return reject("expected text in quotes"), std::string_view();
  if (value_->get_string().size() > max_bytes) reject(concat("is longer than ", max_bytes, " bytes"));
  return value_->get_string();
}

std::string Field::line(size_t max_bytes) const {
  const std::string_view line = text(max_bytes);
  if (!is_printable(line)) reject(concat("holds ", name_control_character(line)));
  return std::string(line);
}

std::string Field::id() const {
  std::string id = line(kMaxIdBytes);
  if (id.empty()) reject("is empty");
  return id;
}

std::string Field::name(std::optional<std::string_view> fallback) const {
  return !value_ && fallback ? std::string(*fallback) : line(kMaxNameBytes);
}

std::string Field::page() const {
  const std::string_view page = text(kMaxPageBytes);
  for (const auto line : std::views::split(page, '\n')) {
    const std::string_view words(line);
    if (!is_printable(words)) reject(concat("holds ", name_control_character(words)));
  }
  return std::string(page);
}

bool Field::flag(bool fallback) const {
  if (value_ && !value_->is_bool()) reject("expected true or false, without quotes");
  return value_ && value_->is_bool() ? value_->get_bool() : fallback;
}

float Field::number(Range range, std::optional<float> fallback) const {
  if (!value_ && fallback) return *fallback;
  const auto harmless = static_cast<float>(range.high);
  if (!required()) return harmless;
  if (!value_->is_number()) {
    return reject(value_->is_string() ? "expected a number, without quotes" : "expected a number"), harmless;
  }
  const auto number = value_->to_number<double>();
  if (number < range.low || number > range.high) {
    return reject(concat("expected a number from ", range.low, " to ", range.high, ", not ", number)), harmless;
  }
  return static_cast<float>(number);
}

uint32_t Field::whole_number(Range range, std::optional<float> fallback) const {
  const float read = number(range, fallback);
  if (read != std::floor(read)) reject("expected a whole number");
  return static_cast<uint32_t>(read);
}

Vec3 Field::vector(Range range, std::optional<Vec3> fallback) const {
  if (!value_ && fallback) return *fallback;
  if (!required()) return Vec3::sOne();
  const json::array* array = value_->if_array();
  if (!array || array->size() != 3) return reject("expected 3 numbers"), Vec3::sOne();
  Vec3 vector = Vec3::sZero();
  for (uint32_t axis = 0; axis < 3; ++axis) {
    vector.SetComponent(axis, Field(reading_, &(*array)[axis], value_, {}).number(range));
  }
  return vector;
}

Color Field::color(std::optional<Color> fallback) const {
  if (!value_ && fallback) return *fallback;
  if (!required()) return 0;
  const std::optional color = parse_color(value_->is_string() ? std::string_view(value_->get_string()) : "");
  if (!color) reject(R"(expected a colour such as "#ffb347", "#fb4" or "orange")");
  return color.value_or(0);
}

std::optional<size_t> Field::choice(std::string_view kind, std::span<const std::string_view> choices) const {
  const std::string chosen = name();
  if (!ok()) return std::nullopt;
  const auto found = std::ranges::find(choices, chosen);
  if (found != choices.end()) return found - choices.begin();
  reject(concat("unknown ", kind, " ", quote(chosen), suggest(chosen, choices)));
  return std::nullopt;
}

size_t Field::kind(std::span<const std::string_view> keys) const {
  std::optional<size_t> found;
  for (size_t i = 0; i < keys.size(); ++i) {
    const Field member = (*this)[keys[i]];
    if (member && found) member.reject(concat("cannot stand beside ", quote(keys[*found])));
    if (member && !found) found = i;
  }
  if (found) return *found;

  // Without one, whichever key looks most like one is the likely mistake.
  if (const json::object* object = value_ ? value_->if_object() : nullptr) {
    for (const auto& member : *object) {
      if (const auto meant = near_choice(member.key(), keys)) {
        reject(concat("unknown key ", quote(member.key()), "; did you mean ", quote(*meant), "?"));
      }
    }
  }
  reject(concat("expected an object with one of the keys ", list_choices(keys)));
  return 0;
}

}  // namespace dw
