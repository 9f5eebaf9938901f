#include "authoring/cooking.h"

#include "import/import.h"
#include "presentation/scene/budgets.h"

namespace dw {

Result<CookedModel> cook_model(ByteView source) {
  const SharedBytes cooked = share(encode_model(DW_TRY(import_model(source))));
  return CookedModel{cooked, sha256(*cooked), source.size()};
}

Result<CompiledWorld> compile_playable_world(Document document, const ModelCooker& cook, ContentCache& cache) {
  CompiledWorld world = DW_TRY(compile_world(std::move(document), cook, cache));
  DW_TRY(check_budgets(*world.content));
  return world;
}

}  // namespace dw
