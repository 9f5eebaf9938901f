#include "components/looks/signs.h"

#include <ranges>

#include "components/declaration.h"

namespace dw {
namespace {

using namespace types;

constexpr size_t kMaxPostersPerPlace = 1024;
constexpr size_t kMaxTextsPerPlace = 1024;
constexpr size_t kMaxAlternates = 32;
constexpr Range kSides{0.01, 1000};

/// Metres in front of what it lies on. Any less, and the two flicker from afar.
constexpr float kPosterLift = 0.01F;
constexpr float kTextLift = 0.02F;
/// Of the front of its object, which what lies on it leaves a margin around.
constexpr float kFrontShare = 0.9F;
// In ems.
constexpr float kLineHeight = 1.25F;
constexpr float kNarrowLetter = 0.6F;

/// Where something flat lies on its object. It is never mirrored, so that it can be read.
struct Front {
  Mat44 transform;
  /// What there is room for, if the object has a form.
  std::optional<Vec3> room;

  Front(const Owner& owner, Vec3 offset, float lift) {
    const AABox bounds = bounds_of(owner.object.pieces);
    const Mat44 stretch = bounds.IsValid() ? owner.frame.inherited : owner.frame.stretch();
    const Vec3 scale = axis_lengths(stretch);
    Vec3 middle = stretch.Multiply3x3(offset);
    if (bounds.IsValid()) {
      middle += bounds.GetCenter() + Vec3(0, 0, bounds.GetExtent().GetZ() + lift);
      room = bounds.GetSize() / scale * kFrontShare;
    }
    transform = Mat44::sTranslation(middle).PreScaled(scale);
  }
};

}  // namespace

Declaration<Poster> Poster::declare() {
  const Type<std::shared_ptr<const ImageAsset>> picture = flat_image();
  auto alternate = converted(picture, [](const Field& id, std::shared_ptr<const ImageAsset> read) {
    return std::pair(id.id(), std::move(read));
  });
  return {
      {.key = "poster", .plural = "posters", .limit_per_place = kMaxPostersPerPlace, .fits_templates = true},
      record<Poster>(
          {
              required(key("image", &Poster::image, picture, "Image", "One of the world's images.")),
              key("width", &Poster::width, number(kSides, "m"), "Width",
                  "Metres. By default 1, or what fits the object's front."),
              key("height", &Poster::height, number(kSides, "m"), "Height", "Metres. By default, as the image has it."),
              key("glow", &Poster::glow, number({0, 1}), "Glow", "1 shines by itself, as a screen does."),
              key("offset", &Poster::offset, point(), "Offset", "From the object's front, or its position."),
              key("alternates", &Poster::alternates, list(std::move(alternate).titled("Image", ""), kMaxAlternates),
                  "Alternates", "Images that scripts can show in its place."),
          })
          .titled("Poster", "An image that hangs facing the object's +Z.")};
}

void Poster::attach(const Owner& owner) {
  const Front front(owner, offset, kPosterLift);
  const float aspect = image->aspect();
  const float fitting = front.room ? std::min(front.room->GetX(), front.room->GetY() * aspect) : 1;
  const float across = width.value_or(height ? *height * aspect : fitting);
  transform = front.transform.PreScaled(Vec3(across, height.value_or(across / aspect), 1));
}

Piece Poster::showing(std::shared_ptr<const ImageAsset> shown) const {
  const auto grey = static_cast<Color>(std::lround(255 * (1 - glow)));
  return {.shape = Shape::Poster,
          .material = {.color = grey * 0x010101,
                       .emissive = 0xFFFFFF,
                       .emissive_intensity = glow,
                       .map = shown,
                       .emissive_map = std::move(shown)},
          .transform = transform};
}

Declaration<Text> Text::declare() {
  static constexpr std::string_view kFonts[] = {"sans", "serif", "mono"};
  static constexpr std::string_view kAlignments[] = {"left", "center", "right"};
  return {
      {.key = "text",
       .plural = "texts",
       .limit_per_place = kMaxTextsPerPlace,
       .fits_templates = true,
       .preset = R"({"id": "text", "position": [0, 1.6, 0], "text": {"content": "Welcome", "outline": "#202020"}})"},
      record<Text>(
          {
              required(key("content", &Text::content, page().with("examples", R"(["Welcome"])"), "Words",
                           "In any script, on any number of lines.")),
              key("size", &Text::size, number({0.005, 100}, "m"), "Size", "Metres: the font's size."),
              key("width", &Text::width, number(kSides, "m"), "Width",
                  "Metres at which lines wrap. By default, the object's front, if it has one."),
              key("color", &Text::color, types::color(), "Colour", "Of the letters."),
              key("outline", &Text::outline, types::color(), "Outline", "The colour of a rim around them."),
              key("font", &Text::font, choice<Font>("font", kFonts), "Font", "Of the player's device."),
              key("bold", &Text::is_bold, flag(), "Bold", "Heavier letters."),
              key("align", &Text::align, choice<Align>("alignment", kAlignments), "Alignment", "Of its lines."),
              key("glow", &Text::glow, number({0, 10}), "Glow", "0 is paint, and 1 shines by itself."),
              key("faceCamera", &Text::faces_camera, flag(), "Faces the camera", "Turns it to each player."),
              key("offset", &Text::offset, point(), "Offset", "From the object's front, or its position."),
          })
          .titled("Text", "Words that face the object's +Z.")};
}

void Text::attach(const Owner& owner) {
  const Front front(owner, offset, kTextLift);
  transform = front.transform;
  if (front.room && faces_camera) {
    // It would turn into its object, so it stands over it.
    const AABox bounds = bounds_of(owner.object.pieces);
    const float rise = bounds.GetExtent().GetY() + (extent_of(content).GetY() + size) / 2;
    transform.SetTranslation(bounds.GetCenter() + offset + Vec3(0, rise, 0));
  } else if (front.room && !width) {
    width = std::max(front.room->GetX(), size);
  }
}

Vec3 Text::extent_of(std::string_view words) const {
  float widest = 0;
  float lines = 0;
  for (const auto range : std::views::split(words, '\n')) {
    const std::string_view line(range);
    // Letters that take more bytes are mostly wider.
    const size_t letters = count_code_points(line);
    const float length =
        size * (kNarrowLetter * static_cast<float>(letters) + 0.2F * static_cast<float>(line.size() - letters));
    widest = std::max(widest, std::min(length, width.value_or(length)));
    lines += width ? std::max(std::ceil(length / *width), 1.0F) : 1;
  }
  return {std::max(widest, size), std::max(lines, 1.0F) * size * kLineHeight, 0};
}

}  // namespace dw
