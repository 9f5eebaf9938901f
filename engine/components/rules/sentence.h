#pragma once

#include "reflect/types.h"

namespace dw {

/// How a condition or an effect reads in the inspector.
struct Sentence {
  Prose title;
  Prose description;
  /// A `{key}` is that key's widget. Keys that it leaves out go beneath it.
  std::string_view text;
  /// For `is` or `to`: what true, false and "toggle" are called.
  std::vector<std::string_view> words{};
};

/// The first key is required, and tells this kind from the others.
template <class Kind>
Type<Kind> sentence(const Sentence& reading, std::initializer_list<Type<Kind>> keys) {
  Type<Kind> type = required(record(keys)).titled(reading.title, reading.description);
  type.info.keywords["x-sentence"] = reading.text;
  if (!reading.words.empty()) type.info.keywords["x-words"] = json::array(reading.words.begin(), reading.words.end());
  return type;
}

}  // namespace dw
