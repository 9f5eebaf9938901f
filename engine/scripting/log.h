#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace dw {

/// What a script wrote to its console, or why it failed.
struct ScriptLine {
  enum class Level : uint8_t { Info, Warning, Error };
  static constexpr std::string_view kLevelNames[] = {"info", "warn", "error"};

  Level level = Level::Info;
  /// Any UTF-8.
  std::string message;
  /// Of the file that the line is in.
  std::string script;
  std::string file;
  /// Zero if it is not known.
  uint32_t line = 0;
  /// The engine says it, and not the script.
  bool is_failure = false;
};

using ScriptLog = std::function<void(ScriptLine)>;

}  // namespace dw
