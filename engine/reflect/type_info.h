#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "reflect/field.h"

namespace dw {

// One description of each type of the world format. It is read by that, and its references and its JSON Schema follow
// from it. Write one with declare.h, which keeps the pointers here honest.

struct TypeInfo;

/// Reads a field into a value, or checks and completes a value that has been read.
using ReadStep = std::function<void(const Field&, void* value)>;
/// Finds a member of a value. An optional one is created.
using Locator = std::function<void*(void* owner)>;

struct KeyInfo {
  std::string_view name;
  std::shared_ptr<const TypeInfo> type;
  /// Where these are empty, the type's own count.
  std::string_view title{};
  std::string_view description{};
  bool is_required = false;
  /// What its absence stands for. Null if that cannot be said.
  json::value fallback{};
  /// Empty for a key that whoever reads the owner reads by itself.
  Locator locate{};
};

/// A record has keys, a list has items, and a tagged union has variants. Any other type only has `parse`.
struct TypeInfo {
  /// Under which the schema defines it once for all its uses.
  std::string_view name{};
  std::string_view title{};
  std::string_view description{};
  /// Of JSON Schema, beyond what the other members give.
  json::object keywords{};
  /// The kind of thing that a value names, such as "flag".
  std::string_view reference{};
  /// What it may name although the world has no such thing.
  std::span<const std::string_view> built_in{};
  /// There is a reference in it, at any depth.
  bool has_references = false;

  std::vector<KeyInfo> keys{};
  std::shared_ptr<const TypeInfo> items{};
  /// Records, each known by its first key.
  std::vector<TypeInfo> variants{};
  /// Those of `keys`, or the first key of each variant.
  std::vector<std::string_view> key_names{};

  /// Empty for a record that is read key by key.
  ReadStep parse{};
  /// They run in order, while there is no fault.
  std::vector<ReadStep> checks{};
  /// A value as a document has it, for defaults. Null, or an empty function, for none.
  std::function<json::value(const void* value)> print{};

  void read(const Field& field, void* value) const;
  /// Of a record: reads the keys that it has, and lets any others be.
  void read_keys(const Field& field, void* value) const;

  /// Takes in the keys and the checks of a record that is the member which `locate` finds.
  void embed(const TypeInfo& record, const Locator& locate);
  void add_key(KeyInfo key);
};

using TextVisitor = std::function<void(const TypeInfo& type, const json::value& text)>;

/// Calls `visit` with each text in the value, and its type. The value need not be valid.
void visit_texts(const TypeInfo& type, const json::value& value, const TextVisitor& visit);
/// The same, of only those that name something.
void visit_references(const TypeInfo& type, const json::value& value, const TextVisitor& visit);

/// With the `$defs` of all the named types in it.
json::object to_json_schema(const TypeInfo& root);

}  // namespace dw
