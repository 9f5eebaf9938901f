#pragma once

#include <cstddef>

namespace dw {

inline constexpr size_t kMaxDocumentBytes = size_t{16} << 20;
inline constexpr size_t kMaxJsonDepth = 32;
inline constexpr size_t kMaxAssetBytes = size_t{64} << 20;

inline constexpr size_t kMaxIdBytes = 128;
inline constexpr size_t kMaxNameBytes = 256;
inline constexpr size_t kMaxPlaces = 256;
inline constexpr size_t kMaxObjects = 100'000;
inline constexpr size_t kMaxModels = 1024;
inline constexpr size_t kMaxImages = 1024;
inline constexpr size_t kMaxSounds = 1024;
inline constexpr size_t kMaxHeightmaps = 64;
inline constexpr size_t kMaxScripts = 256;
inline constexpr size_t kMaxScriptBytes = size_t{128} << 10;
inline constexpr size_t kMaxActions = 8;
inline constexpr size_t kMaxPartsPerObject = 256;
/// Of one place, with all that it can spawn. A primitive is one instance; a model is one for each mesh that it draws.
inline constexpr size_t kMaxSceneInstances = 250'000;
inline constexpr size_t kMaxPlatformsPerPlace = 64;
inline constexpr size_t kMaxRouteStops = 64;
inline constexpr size_t kMaxItems = 1024;
inline constexpr size_t kMaxCoats = 16;
inline constexpr size_t kMaxAvatars = 64;
inline constexpr size_t kMaxGroupDepth = 16;
inline constexpr size_t kMaxPrefabs = 1024;
inline constexpr size_t kMaxPrefabDepth = 8;

inline constexpr size_t kMaxFlags = 1024;
inline constexpr size_t kMaxProps = 1024;
inline constexpr size_t kMaxDoorsPerPlace = 64;
inline constexpr size_t kMaxNpcsPerPlace = 64;
inline constexpr size_t kMaxPropsPerPlace = 256;
inline constexpr size_t kMaxTriggersPerPlace = 256;
inline constexpr size_t kMaxPortalsPerPlace = 64;
/// The sum of its templates' limits.
inline constexpr size_t kMaxSpawnedPerPlace = 256;
/// Of the objects that a place lists, those that scripts have moved. NPCs and props do not count.
inline constexpr size_t kMaxMovedPerPlace = 128;
inline constexpr size_t kMaxBodiesPerPlace =
    kMaxPlatformsPerPlace + kMaxDoorsPerPlace + kMaxSpawnedPerPlace + kMaxMovedPerPlace;
/// Of one stackable item, in one player's satchel.
inline constexpr uint32_t kMaxStack = 1'000'000'000;
inline constexpr size_t kMaxInteractionsPerObject = 16;
inline constexpr size_t kMaxConditions = 16;
inline constexpr size_t kMaxEffects = 32;
inline constexpr size_t kMaxScheduled = 1024;
inline constexpr size_t kMaxPages = 32;
inline constexpr size_t kMaxPageBytes = 2000;

/// Metres from the origin. Beyond it a float no longer holds a millimetre.
inline constexpr float kMaxCoordinate = 8000;
/// An object may reach past kMaxCoordinate, and a traveler may walk on it.
inline constexpr float kMaxActorCoordinate = 2 * kMaxCoordinate;
/// A flatter transform cannot be inverted reliably.
inline constexpr float kMinScale = 0.0001F;

inline constexpr size_t kMaxEquipmentDefinitions = 64;
inline constexpr size_t kMaxEquippedSlots = 4;
inline constexpr size_t kMaxAttachments = 64;
inline constexpr size_t kMaxPartsPerAttachment = 12;
/// Of an avatar's own model, and of all that a traveler can carry at once.
inline constexpr size_t kMaxBodyDraws = 256;
inline constexpr size_t kMaxCarriedInstances = 64;
/// Shared by skinned models in the scene and by one traveler.
inline constexpr size_t kMaxPaletteMatrices = 4096;

}  // namespace dw
