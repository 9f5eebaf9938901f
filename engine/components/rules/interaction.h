#pragma once

#include "components/object.h"
#include "components/rules/effects.h"

namespace dw {

struct Dialogue {
  /// May be empty.
  std::string speaker;
  std::vector<std::string> pages;

  bool operator==(const Dialogue&) const = default;
};

struct Interaction {
  /// Empty for an object's own dialogue.
  std::string id;
  std::string prompt;
  float reach = kUsualReach;
  std::vector<Condition> conditions;
  std::vector<Effect> effects;
  std::optional<Dialogue> dialogue;
  bool once = false;
};

struct Interactive {
  uint32_t object = 0;
  /// In the order that they are tried. The object's own dialogue is last.
  std::vector<Interaction> interactions;

  /// It has two keys of its object, `dialogue` and `interactions`, and so no declaration of the usual form.
  static Type<Interactive> keys();
};

Type<bool> once_type();

}  // namespace dw
