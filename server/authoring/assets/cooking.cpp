#include "authoring/assets/cooking.h"

#include "presentation/scene/budgets.h"

namespace dw {

Result<CompiledWorld> compile_playable_world(Document document, const AssetCooker& cook, ContentCache& cache) {
  PerCell<CellPlan> plans;
  return compile_playable_world(std::move(document), cook, cache, plans);
}

Result<CompiledWorld> compile_playable_world(Document document, const AssetCooker& cook, ContentCache& cache,
                                             PerCell<CellPlan>& plans) {
  CompiledWorld world = DW_TRY(compile_world(std::move(document), cook, cache));
  DW_TRY(check_budgets(*world.content, plans));
  return world;
}

}  // namespace dw
