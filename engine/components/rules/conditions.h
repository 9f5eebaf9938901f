#pragma once

#include <string>
#include <variant>
#include <vector>

namespace dw {

template <class Value>
struct Type;

// Each kind is declared in conditions.cpp, and answered in simulation/rules.
namespace condition {

struct FlagIsSet {
  std::string flag;
  static Type<FlagIsSet> type();
};

struct HasItem {
  std::string item;
  uint32_t count = 1;
  static Type<HasItem> type();
};

struct CarriesItem {
  std::string item;
  static Type<CarriesItem> type();
};

struct DoorIsOpen {
  std::string door;
  static Type<DoorIsOpen> type();
};

struct IsSpawned {
  std::string source;
  static Type<IsSpawned> type();
};

using Any = std::variant<FlagIsSet, HasItem, CarriesItem, DoorIsOpen, IsSpawned>;

}  // namespace condition

struct Condition {
  condition::Any question;
  /// The answer that it wants.
  bool is = true;
};

Type<std::vector<Condition>> conditions_type();

}  // namespace dw
