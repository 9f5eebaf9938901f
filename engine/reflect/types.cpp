#include "reflect/types.h"

#include "core/color.h"
#include "core/time.h"

namespace dw::types {
namespace {

constexpr float kRadiansPerDegree = kPi / 180;
constexpr std::string_view kOneLine = R"(^[^\u0000-\u001f\u007f-\u009f]*$)";

/// Without the noise of a float, or of a change of unit.
double tidy(double number) { return std::round(number * 1e4) / 1e4; }

json::array tidy(Vec3 vector) { return {tidy(vector.GetX()), tidy(vector.GetY()), tidy(vector.GetZ())}; }

json::object bounded(std::string_view type, Range range) {
  return {{"type", type}, {"minimum", range.low}, {"maximum", range.high}};
}

TypeInfo with_unit(json::object keywords, std::string_view unit) {
  if (!unit.empty()) keywords["x-unit"] = unit;
  return {.keywords = std::move(keywords)};
}

}  // namespace

Type<bool> flag() {
  const auto parse = [](const Field& field) { return field.flag(false); };
  return printed_by(parsed_by(parse, {.keywords = {{"type", "boolean"}}}), std::identity());
}

Type<float> number(Range range, std::string_view unit) {
  const auto parse = [range](const Field& field) { return field.number(range); };
  return printed_by(parsed_by(parse, with_unit(bounded("number", range), unit)), [](float read) { return tidy(read); });
}

Type<uint32_t> whole_number(Range range) {
  const auto parse = [range](const Field& field) { return field.whole_number(range); };
  return printed_by(parsed_by(parse, {.keywords = bounded("integer", range)}), std::identity());
}

Type<Vec3> vector(Range range, std::string_view unit) {
  json::object keywords{
      {"type", "array"}, {"items", bounded("number", range)}, {"minItems", 3}, {"maxItems", 3}, {"x-kind", "vector"}};
  const auto parse = [range](const Field& field) { return field.vector(range); };
  return printed_by(parsed_by(parse, with_unit(std::move(keywords), unit)), [](Vec3 read) { return tidy(read); });
}

Type<Color> color() {
  static const std::string pattern = concat("^(#([0-9a-fA-F]{3}){1,2}|", color_names('|'), ")$");
  const TypeInfo info{.name = "color", .keywords = {{"type", "string"}, {"pattern", pattern}, {"x-kind", "color"}}};
  return printed_by(parsed_by([](const Field& field) { return field.color(); }, info),
                    [](Color read) { return json::string(color_to_text(read)); });
}

Type<std::string> id() {
  return parsed_by(
      [](const Field& field) { return field.id(); },
      {.keywords = {{"type", "string"}, {"minLength", 1}, {"maxLength", kMaxIdBytes}, {"pattern", kOneLine}}});
}

Type<std::string> reference(std::string_view kind, std::span<const std::string_view> built_in) {
  Type<std::string> type = id();
  type.info.built_in = built_in;
  if (!built_in.empty()) type.info.keywords["x-built-in"] = json::array(built_in.begin(), built_in.end());
  type.info.reference = kind;
  type.info.has_references = true;
  return type;
}

Type<std::string> name() {
  const auto parse = [](const Field& field) { return field.name(); };
  const TypeInfo info{.keywords = {{"type", "string"}, {"maxLength", kMaxNameBytes}, {"pattern", kOneLine}}};
  return printed_by(parsed_by(parse, info),
                    [](const std::string& read) { return read.empty() ? json::value() : json::value(read); });
}

Type<std::string> page() {
  return parsed_by([](const Field& field) { return field.page(); },
                   {.keywords = {{"type", "string"},
                                 {"maxLength", kMaxPageBytes},
                                 {"pattern", R"(^[^\u0000-\u0009\u000b-\u001f\u007f-\u009f]*$)"},
                                 {"x-kind", "text"}}});
}

Type<Float3> stored_point() {
  return converted(point(), [](const Field&, Vec3 read) { return to_float3(read); });
}

Type<float> angle(Range degrees) {
  return printed_by(converted(number(degrees, "°"), [](const Field&, float read) { return read * kRadiansPerDegree; }),
                    [](float radians) { return tidy(radians / kRadiansPerDegree); });
}

Type<Vec3> angles(Range degrees) {
  return printed_by(converted(vector(degrees, "°"), [](const Field&, Vec3 read) { return read * kRadiansPerDegree; }),
                    [](Vec3 radians) { return tidy(radians / kRadiansPerDegree); });
}

Type<float> yaw() {
  return angle(kDegrees).checked([](const Field&, float& radians) { radians = normalize_angle(radians); });
}

Type<uint32_t> duration(Range seconds) {
  return printed_by(converted(number(seconds, "s"), [](const Field&, float read) { return whole_ticks(read); }),
                    [](uint32_t ticks) { return tidy(static_cast<double>(ticks) / kTicksPerSecond); });
}

uint32_t whole_ticks(float seconds) { return static_cast<uint32_t>(std::lround(seconds * kTicksPerSecond)); }

TypeInfo choice_info(std::span<const std::string_view> words) {
  return {.keywords = {{"type", "string"}, {"enum", json::array(words.begin(), words.end())}}};
}

size_t choose_word(const Field& field, std::string_view kind, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, to_lower(field.name()));
  return found != words.end() ? found - words.begin() : field.choice(kind, words).value_or(0);
}

void respell(const TypeInfo& type, json::value& value) {
  visit_texts(type, value, [](const TypeInfo& leaf, const json::value& written) {
    auto& text = const_cast<json::string&>(written.get_string());  // NOLINT(*-const-cast): it lies in `value`.
    if (const json::value* words = leaf.keywords.if_contains("enum")) {
      const std::string lower = to_lower(text);
      if (std::ranges::contains(words->get_array(), json::value(lower))) text = lower;
    }
    const json::value* kind = leaf.keywords.if_contains("x-kind");
    if (!kind || *kind != "color" || (text.size() == 7 && text.starts_with('#'))) return;
    if (const std::optional color = parse_color(text)) text = color_to_text(*color);
  });
}

}  // namespace dw::types
