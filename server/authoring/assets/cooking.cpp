#include "authoring/assets/cooking.h"

#include "presentation/scene/budgets.h"

namespace dw {

Result<CookedAsset> cook_asset(AssetKind kind, ByteView source, Age age) {
  return CookedAsset::of(DW_TRY(format_of(kind).import(source, age)).cooked, source.size());
}

Result<CompiledWorld> compile_playable_world(Document document, const AssetCooker& cook, ContentCache& cache) {
  CompiledWorld world = DW_TRY(compile_world(std::move(document), cook, cache));
  DW_TRY(check_budgets(*world.content));
  return world;
}

}  // namespace dw
