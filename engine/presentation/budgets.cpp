#include "presentation/budgets.h"

#include "presentation/rig_budget.h"
#include "presentation/scene_plan.h"

namespace dw {

Result<> check_budgets(const Content& content) {
  for (const PlaceEntry& entry : content.places) {
    if (entry.place) DW_TRY(plan_scene(content, *entry.place));
  }
  return check_rig(content);
}

}  // namespace dw
