#pragma once

#include "editor/scene/draft_scene.h"
#include "editor/scene/line_list.h"

namespace dw::editor {

struct Overlays {
  /// What blocks travelers.
  bool collision = false;
  /// Where things can be used from, and the volumes of triggers and portals.
  bool reach = false;
  /// The ways of platforms and NPCs, and doors as they stand when open.
  bool routes = false;

  bool operator==(const Overlays&) const = default;
};

inline constexpr Color kFixedColor = 0x2BFF6A;
inline constexpr Color kMovingColor = 0x22D8FF;
inline constexpr Color kReachColor = 0xFFE01A;
inline constexpr Color kTriggerColor = 0xFF6A1A;
inline constexpr Color kPortalColor = 0xC050FF;
inline constexpr Color kRouteColor = 0xFF3C9A;
inline constexpr Color kSpawnColor = 0x30A0FF;
inline constexpr Color kGuideColor = 0xFFFFFF;

struct OverlayLines {
  LineList lines;
  /// The collision did not all fit, and is drawn around the focus.
  bool is_partial = false;
};

/// The spawn, and the overlays that are on.
OverlayLines draw_overlays(const DraftScene& scene, Overlays overlays, Vec3 focus);

/// What is unseen about selected objects: volumes, routes, hidden forms and how far lights and sounds carry.
LineList draw_guides(const DraftScene& scene, const Layout& edited, std::span<const uint32_t> selection);

/// Past this many triangles, each further piece is outlined as its box.
inline constexpr size_t kMaxOutlineTriangles = 100'000;
/// Past this many, further pieces are not outlined.
inline constexpr size_t kMaxOutlineTrianglesWithBoxes = 300'000;

/// The corners of the triangles that fill these objects' outline.
std::vector<Float3> silhouette_of(const DraftScene& scene, const Layout& edited, std::span<const uint32_t> objects);

}  // namespace dw::editor
