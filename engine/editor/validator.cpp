#include "editor/validator.h"

#include "presentation/scene/budgets.h"

namespace dw::editor {

std::vector<AssetRef> Validator::read(std::string_view text) {
  draft_ = read_document(text);
  if (!draft_) return {};

  std::map<Digest, Result<CookedAsset>> kept;
  std::vector<AssetRef> missing;
  for (const AssetRef& asset : draft_->assets) {
    if (auto known = assets_.extract(asset.hash); known && known.mapped()) kept.insert(std::move(known));
    if (!kept.contains(asset.hash) && !std::ranges::contains(missing, asset.hash, &AssetRef::hash))
      missing.push_back(asset);
  }
  assets_ = std::move(kept);
  return missing;
}

void Validator::supply(const Digest& source, const Result<ByteView>& cooked) {
  assets_.insert_or_assign(source, cooked.transform([](ByteView bytes) { return CookedAsset::of(bytes, 0); }));
}

Result<CompiledWorld> Validator::judge() {
  const auto cook = [&](const AssetRef& asset) -> Result<CookedAsset> {
    const auto found = assets_.find(asset.hash);
    return found == assets_.end() ? fail(ErrorCode::NotFound, "its file was not supplied") : found->second;
  };
  CompiledWorld world = DW_TRY(compile_world(DW_TRY(draft_), cook, cache_));
  return check_budgets(*world.content).transform([&] { return std::move(world); });
}

}  // namespace dw::editor
