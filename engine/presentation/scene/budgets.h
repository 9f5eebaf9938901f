#pragma once

#include "content/content.h"
#include "core/limits.h"

namespace dw {

struct CellPlan;

/// Of the models of one cell, or of a place's own objects, counted once for each instance.
inline constexpr uint64_t kMaxSceneTriangles = 20'000'000;
/// Distinct pairs of shape and material, whatever its colour, and distinct meshes.
inline constexpr size_t kMaxSceneBatches = 4096;
/// Outside its cells.
inline constexpr size_t kMaxSceneLights = 4096;
/// Those that models bring, beside them.
inline constexpr size_t kMaxSceneModelLights = 65'536;
inline constexpr size_t kMaxSceneSounds = 4096;
/// Of all of a place's models that play clips. Each frame poses them all.
inline constexpr size_t kMaxAnimatedNodes = 16'384;

/// The player's own traveler and the nearest others.
inline constexpr size_t kMaxShownTravelers = 257;
inline constexpr size_t kMaxNameplates = 16;
inline constexpr size_t kMaxFrameSigns = 64;

/// Whether every player could stage the rig and each loaded place.
Result<> check_budgets(const Content& content, PerCell<CellPlan>& cells);
Result<> check_budgets(const Content& content);

size_t count_draws(const Avatar& avatar);
/// One for a primitive, and one for each draw of a model.
size_t count_instances(const Attachment& attachment);

/// Whether all that the rig and each avatar name is in their models, and each fits the budgets, as does all that can be
/// carried.
Result<> check_rig(const Content& content);

}  // namespace dw
