#include "scripting/api/scope.h"

namespace dw {
namespace {

constexpr size_t kMaxLines = 50;
constexpr size_t kMaxCells = 5;
constexpr size_t kMaxButtons = 24;
constexpr size_t kMaxCellBytes = 128;

std::vector<Widget::Line> read_lines(const Field& list) {
  std::vector<Widget::Line> lines;
  for (const Field& line : list.elements(kMaxLines)) {
    std::vector<std::string>& cells = lines.emplace_back().cells;
    for (const Field& cell : line.value().is_array() ? line.elements(kMaxCells) : std::vector{line})
      cells.push_back(read_text(cell, kMaxCellBytes));
  }
  return lines;
}

std::vector<Widget::Button> read_buttons(const Field& list) {
  std::vector<Widget::Button> buttons;
  for (const Field& field : list.elements(kMaxButtons)) {
    const bool is_plain = field.value().is_string();
    if (!is_plain) read_options(field, {"id", "text", "note", "disabled"});
    const std::string id = (is_plain ? field : field["id"]).id();
    if (std::ranges::contains(buttons, id, &Widget::Button::id)) field.reject(concat(quote(id), " is used twice"));
    buttons.push_back(
        {id, field["text"] ? read_text(field["text"]) : id, read_text(field["note"]), field["disabled"].flag(false)});
  }
  return buttons;
}

Widget read_widget(const Field& field, Tick now) {
  using enum Widget::Kind;
  const std::span kinds = std::span(Widget::kKindNames).first(std::to_underlying(Dialogue));
  Widget widget{.kind = static_cast<Widget::Kind>(field.kind(kinds)), .label = read_text(field["label"])};
  const Field main = field[kinds[std::to_underlying(widget.kind)]];
  std::vector<std::string_view> keys{kinds[std::to_underlying(widget.kind)], "label", "at", "color", "seconds"};
  const double time = static_cast<double>(now) / kTicksPerSecond;
  if (widget.kind == Text) {
    widget.text = read_text(main, kMaxPageBytes, true);
    widget.corner = Widget::Corner::Top;
  } else if (widget.kind == Counter || widget.kind == Bar) {
    keys.emplace_back("max");
    widget.value = read_number(main);
    if (field["max"]) widget.max = read_number(field["max"]);
  } else if (widget.kind == Countdown || widget.kind == Stopwatch) {
    widget.value = time + (widget.kind == Countdown ? read_number(main) : -read_number(main));
    widget.corner = Widget::Corner::Top;
  } else if (widget.kind == List) {
    widget.lines = read_lines(main);
    widget.corner = Widget::Corner::Right;
  } else {
    keys.insert(keys.end(), {"body", "rows", "buttons"});
    widget.label = read_text(main);
    widget.text = read_text(field["body"], kMaxPageBytes, true);
    widget.lines = read_lines(field["rows"]);
    widget.buttons = read_buttons(field["buttons"]);
    widget.corner = Widget::Corner::Center;
  }
  field.with_keys(keys);
  if (field["at"])
    widget.corner = static_cast<Widget::Corner>(field["at"].choice("corner", Widget::kCornerNames).value_or(0));
  if (field["color"]) widget.color = field["color"].color();
  if (field["seconds"]) widget.until = now + static_cast<Tick>(field["seconds"].number({0, 86'400}) * kTicksPerSecond);
  return widget;
}

/// Says whether there is room for one more, once those that have run out are gone.
bool make_room(Scope& scope, PlayerId player) {
  std::vector<RowKey> ended;
  size_t count = 0;
  for (const auto& [key, row] : scope.state().owned_by<Widget>(player)) {
    row.value.until.value_or(kLastTick) <= scope.change.tick() ? ended.push_back(key) : void(++count);
  }
  for (const RowKey& key : ended) scope.change.erase<Widget>(key);
  return count < kMaxWidgets;
}

std::string show(Scope& scope, const Field& request) {
  const std::string name = request["id"].id();
  const RowId id = of_player(scope.player(request["player"]), name);
  if (!request["widget"]) return request.ok() ? scope.change.erase<Widget>(id) : void(), "";
  Widget widget = read_widget(request["widget"], scope.change.tick());
  if (!request.ok()) return {};
  const Widget* before = scope.state().find<Widget>(id);
  widget.order = before ? before->order : scope.change.next_revision();
  if (!widget.buttons.empty() && scope.self) widget.owner = scope.self->id;
  if (!before && !make_room(scope, id.player))
    return request.reject(concat("a HUD is limited to ", kMaxWidgets, " widgets")), "";
  scope.change.update(id, std::move(widget));
  return {};
}

std::string dialogue(Scope& scope, const Field& request) {
  const PlayerId player = scope.player(request["player"].required());
  const Field given = read_options(request["dialogue"].required(), {"id", "speaker", "text", "choices"});
  const Npc* npc = scope.self ? scope.self->find<Npc>() : nullptr;
  Widget widget{.kind = Widget::Kind::Dialogue,
                .owner = scope.self ? scope.self->id : "",
                .topic = given["id"].name(""),
                .label = given["speaker"] || !npc ? read_text(given["speaker"]) : npc->name,
                .text = read_text(given["text"].required(), kMaxPageBytes, true),
                .buttons = read_buttons(given["choices"]),
                .order = scope.change.next_revision()};
  if (request.ok()) scope.change.put(of_player(player), std::move(widget));
  return {};
}

}  // namespace

std::span<const ScriptOperation> hud_operations() {
  static constexpr ScriptOperation kAll[] = {{"show", show}, {"dialogue", dialogue}};
  return kAll;
}

}  // namespace dw
