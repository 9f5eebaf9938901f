#pragma once

#include "assets/asset.h"

namespace dw {

inline constexpr std::string_view kScriptExtensions[] = {".ts", ".js"};

/// A script without its types. One that cannot be read is cooked too, so that a draft never loses what was typed.
struct CookedScript {
  /// JavaScript, line for line.
  std::string code;
  /// Why there is none, and where.
  std::string problem{};
  uint32_t line = 0;
};

struct ScriptAsset : Asset {
  static constexpr AssetKind kKind = AssetKind::Script;

  CookedScript script;
};

/// That of a script whose entry has neither a `path` nor a `file`.
inline std::string usual_script_path(std::string_view id) { return concat("scripts/", id, ".ts"); }

TypeInfo describe_scripts();
Result<std::shared_ptr<Asset>> load_script(ByteView cooked, AssetCache& cache);

}  // namespace dw
