#pragma once

#include "components/object.h"

namespace dw {

// Flat things to read. Each faces its object's +Z: on the front of its shape or model, or else at its position.

struct Poster {
  uint32_t object = 0;
  std::shared_ptr<const ImageAsset> image;
  /// What scripts can show in its place, each with its id.
  std::vector<std::pair<std::string, std::shared_ptr<const ImageAsset>>> alternates;
  /// Metres. With neither, it is as large as fits.
  std::optional<float> width;
  std::optional<float> height;
  float glow = 0;
  Vec3 offset = Vec3::sZero();
  /// From the square of 1 m around the origin to the object's frame.
  Mat44 transform = Mat44::sIdentity();

  static Declaration<Poster> declare();
  void attach(const Owner& owner);
  Piece showing(std::shared_ptr<const ImageAsset> shown) const;
};

struct Text {
  enum class Font : uint8_t { Sans, Serif, Mono };
  enum class Align : uint8_t { Left, Center, Right };

  uint32_t object = 0;
  std::string content;
  /// Metres: of an em, and of a line before it wraps.
  float size = 0.25F;
  std::optional<float> width;
  Color color = 0xFFFFFF;
  std::optional<Color> outline;
  Font font = Font::Sans;
  bool is_bold = false;
  Align align = Align::Center;
  float glow = 0.5F;
  bool faces_camera = false;
  Vec3 offset = Vec3::sZero();
  /// From metres about its middle to the object's frame.
  Mat44 transform = Mat44::sIdentity();

  static Declaration<Text> declare();
  void attach(const Owner& owner);
  /// About how wide and high these words are set. Only a page, which has the fonts, knows exactly.
  Vec3 extent_of(std::string_view words) const;
};

}  // namespace dw
