#pragma once

#include <vector>

#include "content/content.h"
#include "editor/scene/draft_scene.h"

namespace dw::editor {

/// Coloured lines, to be drawn over a place.
class LineList {
 public:
  /// Further ones are left out.
  static constexpr size_t kMaxLines = 150'000;

  /// Two for each line.
  std::span<const Float3> ends() const { return ends_; }
  /// One for each line.
  std::span<const Color> colors() const { return colors_; }
  bool is_full() const { return colors_.size() == kMaxLines; }

  /// Of what is drawn from now on.
  void set_color(Color color) { color_ = color; }

  void line(Vec3 from, Vec3 to);
  void arrow(Vec3 from, Vec3 to);
  void box(const Mat44& frame, const AABox& box);
  /// `u` and `v` are two radii at right angles.
  void circle(Vec3 centre, Vec3 u, Vec3 v);
  void sphere(Vec3 centre, float radius);
  /// A ring on the ground, with an arrow for a facing.
  void footprint(Vec3 feet, float yaw);

 private:
  std::vector<Float3> ends_;
  std::vector<Color> colors_;
  Color color_ = 0xFFFFFF;
};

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
