#include "authoring/world_file.h"

#include "authoring/assets/importer.h"
#include "base/decode_text.h"
#include "core/limits.h"
#include "import/asset_format.h"
#include "import/gltf/reading/container.h"
#include "import/script_format.h"

namespace dw {

Result<std::string> read_world_text(const Path& file) {
  return decode_world_text(DW_TRY(read_named_file(file, kMaxDocumentBytes)), file.native());
}

Result<std::string> decode_world_text(ByteView bytes, std::string_view name) {
  const auto refuse = [&](const char* kind) { return fail(ErrorCode::Invalid, name, ": this is ", kind); };
  if (gltf::is_glb(bytes)) return refuse("a glTF model, not JSON");
  if (as_text(bytes).starts_with("\x1F\x8B") || as_text(bytes).starts_with("PK\x03\x04")) {
    return refuse("a compressed file, not JSON; unpack it first");
  }
  Result<std::string> text = within(name, decode_text(bytes));
  if (!(text ? std::string_view(*text) : as_text(bytes)).contains('\0')) return text;
  return refuse("a binary file, or UTF-16 that is damaged or has no byte-order mark; save it as UTF-8");
}

Result<Bytes> read_asset_of(const Path& world, const AssetFile& asset, std::set<Path>* sought) {
  FolderFiles folder(respelled(world.parent_path(), asset.path), world.parent_path());
  Result<Bytes> bytes = asset.is_verbatim ? read_named_file(folder.file(), kMaxAssetBytes)
                                          : pack_file(asset.kind, folder, convert_in_sandbox);
  if (sought) {
    sought->insert(folder.file());
    sought->insert_range(folder.sought());
  }
  return bytes;
}

Result<WorldFile> read_world_file(const Path& file) { return read_world_file(file, DW_TRY(read_world_text(file))); }

Result<WorldFile> read_world_file(const Path& file, std::string_view text) {
  WorldFile world;
  const auto pack = [&](const AssetFile& asset) -> Result<Digest> {
    const SharedBytes packed = share(DW_TRY(read_asset_of(file, asset)));
    return world.files[asset.path] = world.assets.emplace(sha256(*packed), packed).first->first;
  };
  const auto imports_of = [&](const std::string& script) {
    const Bytes source = pack_file(AssetKind::Script, file.parent_path() / script).value_or(Bytes());
    return find_imports(script, as_text(source), is_file_in(file.parent_path()));
  };
  world.document = DW_TRY(within(file.native(), read_document(text, pack, imports_of)));
  return world;
}

}  // namespace dw
