#include "cli/testing/test_host.h"

#include "client/play/hud.h"
#include "scripting/values.h"
#include "simulation/state/queries.h"
#include "voice/surveyor.h"

namespace dw {
namespace {

Result<std::string> nothing_unless(const Result<>& outcome) {
  return outcome.transform([] { return std::string(); });
}

/// As the script gave it, with a clock's value as it is now.
json::object describe(const ShownWidget& widget) {
  using enum Widget::Kind;
  json::array rows;
  for (const Widget::Line& line : widget.lines) rows.emplace_back(json::array(line.cells.begin(), line.cells.end()));
  json::array buttons;
  for (const Widget::Button& button : widget.buttons) {
    buttons.push_back(json::object{
        {"id", button.id}, {"text", button.text}, {"note", button.note}, {"disabled", button.is_disabled}});
  }
  if (widget.kind == Dialogue) return {{"speaker", widget.label}, {"text", widget.text}, {"choices", buttons}};
  if (widget.kind == Panel)
    return {{"panel", widget.label}, {"body", widget.text}, {"rows", rows}, {"buttons", buttons}};
  const json::value main = widget.kind == Text   ? json::value(widget.text)
                           : widget.kind == List ? json::value(rows)
                                                 : json::value(widget.value);
  json::object described{{Widget::kKindNames[std::to_underlying(widget.kind)], main}};
  if (!widget.label.empty()) described["label"] = widget.label;
  if (widget.max) described["max"] = *widget.max;
  return described;
}

}  // namespace

Result<std::string> TestHost::answer(std::string_view text) {
  if (!text.starts_with('{')) return answer_as_for_scripts(text);
  const json::value parsed = DW_TRY(parse_json(text));
  Reading reading(parsed);
  const Field request = reading.root();
  const std::string op = request["op"].name();
  std::optional<Result<std::string>> answered = answer_for_game(op, request);
  if (!answered && request["player"]) {
    const PlayerId player{request["player"].whole_number({1, TestRoom::kMaxPlayers})};
    if (op == "rejoin") return nothing_unless(room_.rejoin(player));
    if (!room_.simulation().find_player(player)) return fail(ErrorCode::Invalid, "that player has left; call rejoin()");
    answered = answer_for_player(op, request, player);
  }
  DW_TRY(reading.result());
  return answered ? *std::move(answered) : answer_as_for_scripts(text);
}

std::optional<Result<std::string>> TestHost::answer_for_game(std::string_view op, const Field& request) {
  if (op == "join")
    return room_.join(request["name"].name("")).transform([](PlayerId id) { return concat(std::to_underlying(id)); });
  if (op == "wait")
    return nothing_unless(
        room_.wait(static_cast<Tick>(std::lround(request["seconds"].number({0, 3600}) * kTicksPerSecond))));
  if (op == "restart") return nothing_unless(room_.restart());
  if (op == "state") return describe_state(request);
  return std::nullopt;
}

std::optional<Result<std::string>> TestHost::answer_for_player(std::string_view op, const Field& request,
                                                               PlayerId player) {
  if (op == "walk") return nothing_unless(walk(request, player));
  if (op == "use") return nothing_unless(use(request, player));
  if (op == "press") return nothing_unless(press(request, player));
  if (op == "jump") return nothing_unless(room_.jump(player));
  if (op == "quit") return nothing_unless(room_.quit(player));
  if (op == "hud") return describe_hud(player);
  if (op == "heard") return canonical_json(json::array(room_.heard_by(player).begin(), room_.heard_by(player).end()));
  if (op == "hears") {
    const Simulation& simulation = room_.simulation();
    const Player* speaker =
        simulation.find_player(PlayerId{request["speaker"].whole_number({1, TestRoom::kMaxPlayers})});
    Surveyor surveyor(simulation);
    const Acoustics acoustics{.range = simulation.content()->voice_range};
    return to_text(
        speaker && simulation.content()->has_voice &&
        acoustics.hearing(surveyor.describe(*speaker), surveyor.describe(*simulation.find_player(player))).gain > 0);
  }
  if (op == "prompt") {
    const std::optional<Offer> offer = room_.offers_for(player).main;
    return offer ? canonical_json(json::string(offer->prompt)) : "null";
  }
  if (op == "head") {
    const bool runs = read_options(request["options"], {"run"})["run"].flag(false);
    return room_.head(player, request["position"] ? std::optional(read_point(request["position"])) : std::nullopt,
                      runs),
           "";
  }
  if (op != "act") return std::nullopt;
  const GameAction* const actions = room_.simulation().content()->actions.data();
  const std::optional<size_t> index =
      choose(request["action"], "action", room_.simulation().content()->actions, &GameAction::id);
  const Vec3 aim = yaw_rotation(room_.simulation().find_player(player)->traveler.yaw) * -Vec3::sAxisZ();
  return index ? nothing_unless(room_.perform(player, Act{actions[*index].id, to_float3(aim), {kLastTick, kLastTick}}))
               : "";
}

Result<std::string> TestHost::answer_as_for_scripts(std::string_view text) {
  std::string answered;
  const Simulation& simulation = room_.simulation();
  DW_TRY(room_.commit([&](Transaction& change) {
    Scope scope{*simulation.content(), change, random_, log_, &simulation};
    return dw::answer(scope, text).transform([&](std::string given) { answered = std::move(given); });
  }));
  return answered;
}

Result<> TestHost::walk(const Field& request, PlayerId player) {
  const Simulation& simulation = room_.simulation();
  const Field options = read_options(request["options"], {"run", "within"});
  const std::string id(request["object"] ? read_object_id(request["object"]) : "");
  Vec3 target = id.empty() ? read_point(request["position"]) + Vec3(0, kFeetOffset, 0) : Vec3::sZero();
  const auto find = [&] {
    return find_object(simulation.live(*simulation.find_player(player)), simulation.state(), id);
  };
  if (!id.empty() && !find())
    request["object"].reject(concat("there is no object ", quote(id), " in the player's place"));
  const float within = options["within"].number({0, 100}, 0);
  const bool runs = options["run"].flag(false);
  if (!request.ok()) return {};
  const auto locate = [&] {
    if (const std::optional<ObjectRef> object = id.empty() ? std::nullopt : find()) {
      // One that stands on the ground is walked to, as a point on the ground is.
      target = pose_of(*object, simulation.state(), simulation.tick()).position + Vec3(0, kFeetOffset / 2, 0);
    }
    return target;
  };
  return room_.walk(player, locate, within, runs);
}

Result<> TestHost::use(const Field& request, PlayerId player) {
  const std::optional<Offer> offer = room_.offers_for(player).main;
  if (!offer) return fail(ErrorCode::Invalid, "nothing is offered there");
  if (const Use* offered = std::get_if<Use>(&offer->action);
      offered && request["object"] && offered->object != read_object_id(request["object"])) {
    return fail(ErrorCode::Invalid, "what is offered there is ", quote(offer->prompt), ", of ", quote(offered->object));
  }
  return room_.accept(player, *offer);
}

Result<> TestHost::press(const Field& request, PlayerId player) {
  const Press pressed{request["panel"].name(""), request["button"].name()};
  const Widget* widget = find_widget(room_.simulation().state(), player, pressed.widget);
  if (!widget)
    return fail(ErrorCode::Invalid, pressed.widget.empty() ? "no dialogue is open"
                                                           : concat("no panel ", quote(pressed.widget), " is shown"));
  if (!pressed.button.empty()) choose(request["button"], "button", widget->buttons, &Widget::Button::id);
  return request.ok() ? room_.perform(player, pressed) : Result<>();
}

std::string TestHost::describe_hud(PlayerId player) const {
  json::object hud;
  for (const ShownWidget& widget : hud_of(room_.simulation().state(), player, room_.simulation().tick())) {
    hud[widget.id.empty() ? "dialogue" : widget.id] = describe(widget);
  }
  return canonical_json(hud);
}

std::string TestHost::describe_state(const Field& request) const {
  const Simulation& simulation = room_.simulation();
  const Program* program = simulation.content()->program.get();
  if (!program) return "{}";
  if (!request["object"]) {
    const PlayerId player{request["player"].whole_number({1, TestRoom::kMaxPlayers}, 0)};
    return describe_declared(simulation.state(), of_player(player),
                             player == PlayerId{} ? program->room_state : program->player_state);
  }
  const std::optional<ObjectRef> object =
      find_object(simulation.places(), simulation.state(), read_object_id(request["object"]));
  const Script* script = object ? script_of(*simulation.content(), *object) : nullptr;
  return script ? describe_declared(simulation.state(), of_object(object->id), script->state) : "{}";
}

}  // namespace dw
