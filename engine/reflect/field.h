#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/math.h"
#include "core/sorted.h"
#include "reflect/json.h"

namespace dw {

class Field;
struct ReadScope;

/// One pass over a JSON value. It keeps the first fault, and reads after a fault give harmless values, so code that
/// reads a document runs straight through and checks once.
class Reading {
 public:
  explicit Reading(const json::value& root, ReadScope* scope = nullptr) : root_(root), scope_(scope) {}

  Field root();
  /// The first fault, with its path: "places[1].objects[4].position: expected 3 numbers".
  Result<> result() const;

 private:
  friend class Field;
  const json::value& root_;
  ReadScope* scope_;
  std::optional<Error> fault_;
};

/// As "places[1].objects[4].position".
std::string describe(const JsonPath& path);

struct Range {
  double low;
  double high;
};

/// A value in a document, or the absence of one. Each read is required unless it is given a fallback.
class Field {
 public:
  explicit operator bool() const { return value_ != nullptr; }
  const json::value& value() const { return *value_; }
  /// No fault so far, anywhere in the reading.
  bool ok() const { return !reading_->fault_; }
  void reject(std::string_view cause, ErrorCode code = ErrorCode::Invalid) const;

  /// Requires an object, if anything, with no other keys than these.
  const Field& with_keys(std::span<const std::string_view> known) const;
  const Field& required() const;
  /// What names can mean here. The reading must have been given one.
  ReadScope& scope() const;
  Field root() const { return reading_->root(); }
  /// Of any value in the same document.
  Field field_of(const json::value& other) const { return {reading_, &other, nullptr, {}}; }
  Field operator[](std::string_view key) const;
  /// The elements of an array; none when absent.
  std::vector<Field> elements(size_t limit) const;

  std::string id() const;
  std::string name(std::optional<std::string_view> fallback = {}) const;
  /// Text that may hold line breaks.
  std::string page() const;
  bool flag(bool fallback) const;
  float number(Range range, std::optional<float> fallback = {}) const;
  uint32_t whole_number(Range range, std::optional<float> fallback = {}) const;
  Vec3 vector(Range range, std::optional<Vec3> fallback = {}) const;
  Color color(std::optional<Color> fallback = {}) const;

  /// Which of `choices` the text is. `kind` is what to call them: "shape", "model". A fault gives nothing.
  std::optional<size_t> choice(std::string_view kind, std::span<const std::string_view> choices) const;
  /// Which one of these keys the object has.
  size_t kind(std::span<const std::string_view> keys) const;

 private:
  friend class Reading;
  Field(Reading* reading, const json::value* value, const json::value* owner, std::string_view key)
      : reading_(reading), value_(value), owner_(owner), key_(key) {}

  std::string_view text(size_t max_bytes) const;
  std::string line(size_t max_bytes) const;

  Reading* reading_;
  const json::value* value_;
  /// Where an absent field would be.
  const json::value* owner_;
  std::string_view key_;
};

/// Field::choice() among the names of some things.
template <class Things, class GetName>
std::optional<size_t> choose(const Field& field, std::string_view kind, const Things& things, GetName get_name) {
  std::vector<std::string_view> names;
  names.reserve(std::size(things));
  for (const auto& thing : things) names.push_back(std::invoke(get_name, thing));
  return field.choice(kind, names);
}

/// The one that the text names, among things that are sorted by id. A fault gives null.
template <class Thing>
const Thing* look_up(const Field& field, std::string_view kind, const std::vector<Thing>& things) {
  const Thing* found = find_sorted(things, field.name());
  if (!found && field.ok()) choose(field, kind, things, &Thing::id);
  return found;
}

}  // namespace dw
