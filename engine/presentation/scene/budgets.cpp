#include "presentation/scene/budgets.h"

#include "presentation/actors/rig_budget.h"
#include "presentation/scene/scene_plan.h"

namespace dw {

Result<> check_budgets(const Content& content) {
  for (const PlaceEntry& entry : content.places) {
    if (entry.place) DW_TRY(plan_scene(content, *entry.place));
  }
  return check_rig(content);
}

}  // namespace dw
