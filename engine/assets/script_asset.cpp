#include "assets/script_asset.h"

#include "reflect/codec.h"
#include "reflect/types.h"

namespace dw {

TypeInfo describe_scripts() {
  Type<AssetEntry> more =
      key("path", &AssetEntry::path, types::name(), "Path",
          "Where other scripts import it from. By default its file, or else scripts/ID.ts.")
          .titled("Script", "A TypeScript or JavaScript file that objects can have, or other scripts import.");
  return describe_asset_list(AssetKind::Script, "Scripts", "Its rules, as code. What they import need not be listed.",
                             "A .ts or .js, relative to the world file.", std::move(more));
}

Result<std::shared_ptr<Asset>> load_script(ByteView cooked, AssetCache&) {
  std::optional<CookedScript> script = decode<CookedScript>(cooked);
  if (!script) return fail(ErrorCode::Corrupt, "the cooked script is damaged");
  auto asset = std::make_shared<ScriptAsset>();
  asset->script = *std::move(script);
  return asset;
}

}  // namespace dw
