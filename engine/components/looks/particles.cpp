#include "components/looks/particles.h"

#include "components/declaration.h"

namespace dw {
namespace {

using namespace types;
using Style = ParticleStyle;

constexpr size_t kMaxEmittersPerPlace = 1024;
constexpr float kDegree = kPi / 180;

constexpr std::string_view kPresetNames[] = {"fire", "smoke", "sparks", "rain", "snow", "dust", "magic"};
// clang-format off
const Style kPresets[] = {
    {.rate = 45, .count = 40, .seconds = 0.9F, .size = 0.5F, .end_size = 0.14F, .speed = 0.5F, .spread = 20 * kDegree,
     .gravity = -1.8F, .area = {0.3F, 0.05F, 0.3F}, .color = 0xFFA030, .end_color = 0xE02404, .opacity = 0.6F,
     .glow = 2.2F, .wander = 0.05F, .trail = 0.12F, .raggedness = 0.9F, .fade_in = 0.15F},
    {.rate = 9, .count = 16, .seconds = 4.5F, .size = 0.4F, .end_size = 2, .speed = 0.9F, .spread = 14 * kDegree,
     .gravity = -0.1F, .area = {0.2F, 0.1F, 0.2F}, .color = 0x77736E, .end_color = 0xB4B2B0, .opacity = 0.45F,
     .drag = 0.25F, .wander = 0.3F, .raggedness = 1},
    {.rate = 30, .count = 40, .seconds = 0.9F, .size = 0.05F, .end_size = 0.02F, .speed = 4.5F, .spread = 55 * kDegree,
     .gravity = 8, .color = 0xFFE0A0, .end_color = 0xFF5010, .glow = 5, .drag = 0.6F, .trail = 0.04F, .fade_in = 0},
    {.rate = 1400, .count = 200, .seconds = 1.1F, .size = 0.022F, .end_size = 0.022F, .speed = 12, .spread = kDegree,
     .direction = {0.1F, -0.995F, 0}, .area = {24, 0, 24}, .color = 0xD0DCEC, .end_color = 0xD0DCEC, .opacity = 0.5F,
     .trail = 0.045F},
    {.rate = 220, .count = 120, .seconds = 9, .size = 0.07F, .end_size = 0.07F, .speed = 1.3F, .spread = 14 * kDegree,
     .direction = {0, -1, 0}, .area = {24, 0, 24}, .opacity = 0.9F, .wander = 0.4F},
    {.rate = 20, .count = 40, .seconds = 6, .size = 0.04F, .end_size = 0.04F, .speed = 0.08F, .spread = kPi,
     .area = {4, 2.5F, 4}, .color = 0xFFF0D0, .end_color = 0xFFF0D0, .opacity = 0.6F, .glow = 0.6F, .wander = 0.25F,
     .fade_in = 0.3F},
    {.rate = 20, .count = 50, .seconds = 1.6F, .size = 0.16F, .end_size = 0.03F, .speed = 1.6F, .spread = kPi,
     .gravity = -0.8F, .area = {0.4F, 0.4F, 0.4F}, .color = 0x80E0FF, .end_color = 0xB060FF, .glow = 3, .drag = 2.2F,
     .wander = 0.12F},
};
// clang-format on
static_assert(std::size(kPresets) == std::size(kPresetNames));

/// Its default is the preset's.
template <class Member, class Value>
Type<Style> own(std::string_view name, Member Style::* member, Type<Value> type, std::string_view title,
                std::string_view description) {
  type.info.print = nullptr;
  return key(name, member, std::move(type), title, description);
}

Type<Style> style_keys(std::string_view preset_key, const Type<Style>& amount) {
  const Type<Style> preset =
      converted(choice<size_t>("preset", kPresetNames), [](const Field&, size_t index) { return kPresets[index]; });
  const auto stored = [](const Field&, Vec3 read) { return to_float3(read); };
  constexpr Range kSizes{0.001, 100};
  return record<Style>(
             {
                 unread_key<Style>({.name = preset_key,
                                    .type = std::make_shared<const TypeInfo>(preset.info),
                                    .title = "Preset",
                                    .description = "What it looks like. It gives the other keys their defaults.",
                                    .is_required = true,
                                    .locate = [](void* style) { return style; }}),
                 amount,
                 own("color", &Style::color, color(), "Colour", "At birth. Alone, it is the colour at the end too."),
                 own("endColor", &Style::end_color, color(), "End colour", "As it fades."),
                 own("size", &Style::size, number(kSizes, "m"), "Size", "Metres across, at birth."),
                 own("endSize", &Style::end_size, number(kSizes, "m"), "End size",
                     "By default, in the preset's proportion."),
                 own("seconds", &Style::seconds, number({0.05, 30}, "s"), "Life", "The longest that one lasts."),
                 own("speed", &Style::speed, number({0, 100}, "m/s"), "Speed", "At birth."),
                 own("direction", &Style::direction, converted(direction_type(), stored), "Direction",
                     "That they set off in."),
                 own("spread", &Style::spread, angle({0, 180}), "Spread",
                     "Degrees that they stray from that direction."),
                 own("gravity", &Style::gravity, number({-100, 100}), "Gravity", "In m/s². Below 0, they rise."),
                 own("area", &Style::area, converted(vector({0, kMaxCoordinate}, "m"), stored), "Area",
                     "The box that they are born in."),
                 own("opacity", &Style::opacity, number({0, 1}), "Opacity", "At its most."),
                 own("glow", &Style::glow, number({0, 100}), "Glow", "0 is lit by the place. More shines by itself."),
             })
      .checked([preset, preset_key](const Field& field, Style& style) {
        const Style usual = preset.read(field[preset_key]);
        if (field["color"] && !field["endColor"]) style.end_color = style.color;
        if (!field["endSize"]) style.end_size *= style.size / usual.size;
      });
}

}  // namespace

Declaration<Particles> Particles::declare() {
  const Type<Style> rate = own("rate", &Style::rate, number({0.01, 10'000}), "Rate", "How many are born each second.");
  return {{.key = "particles",
           .plural = "emitters of particles",
           .limit_per_place = kMaxEmittersPerPlace,
           .fits_templates = true,
           .preset = R"({"id": "particles", "position": [0, 0.2, 0], "particles": {"preset": "fire"}})"},
          record<Particles>(
              {
                  keys_of(&Particles::style, style_keys("preset", rate)),
                  key("image", &Particles::image, flat_image(), "Image", "What each is, instead of a soft spot."),
                  key("offset", &Particles::offset, point(), "Offset", "In the object's frame."),
              })
              .titled("Particles", "Fire, smoke, sparks or weather, without end.")
              .checked([](const Field& field, const Particles& read) {
                const auto alive = static_cast<uint32_t>(read.style.rate * read.style.seconds);
                if (alive <= kMaxEmitterParticles) return;
                field[field["rate"] ? "rate" : "seconds"].reject(
                    concat("would keep ", alive, " particles alive at once; the limit is ", kMaxEmitterParticles));
              })};
}

const Type<ParticleStyle>& burst_type() {
  static const Type<Style> type = style_keys(
      "burst", own("count", &Style::count, whole_number({1, kMaxEmitterParticles}), "Count", "How many there are."));
  return type;
}

}  // namespace dw
