#include "worker_host.h"

#include <unistd.h>

#include "core/check.h"
#include "presentation/audio/soundscape.h"
#include "presentation/scene/planning/scene_cost.h"

namespace dw {
namespace {

template <class Value>
Js to_js(const std::optional<Value>& value) {
  return value ? Js(*value) : Js::null();
}

Js to_js(const Float3& point) { return Js::array(std::vector{point.x, point.y, point.z}); }

Js to_js(const std::optional<DialoguePage>& page) {
  if (!page) return Js::null();
  Js out = Js::object();
  out.set("speaker", page->speaker);
  out.set("text", page->text);
  out.set("page", page->page);
  out.set("pages", page->pages);
  return out;
}

Js to_js(const Neighbor& neighbor) {
  Js out = Js::object();
  out.set("id", std::to_underlying(neighbor.id));
  out.set("name", neighbor.name);
  return out;
}

Js to_js(const Person& person) {
  Js out = to_js(Neighbor{person.id, person.name});
  out.set("present", person.is_present);
  out.set("metres", to_js(person.metres));
  return out;
}

Js to_js(const VoiceStanding& voice) {
  constexpr const char* kReaches[] = {"off", "muted", "silenced", "near", "private", "stage", "everywhere"};
  Js out = Js::object();
  out.set("reach", Js(kReaches[std::to_underlying(voice.reach)]));
  out.set("hasChannel", voice.has_channel);
  out.set("ticket", voice.ticket ? voice.ticket->hex() : std::string());
  return out;
}

Js to_js(const News& news) {
  constexpr const char* kKinds[] = {"chat", "told", "sound", "unsent", "hint", "joined", "left"};
  Js out = Js::object();
  out.set("kind", Js(kKinds[static_cast<size_t>(news.kind)]));
  out.set(news.kind == News::Kind::Sound ? "sound" : "text", news.text);
  if (news.kind == News::Kind::Sound) out.set("position", to_js(news.position));
  if (news.own || news.kind == News::Kind::Unsent) out.set("line", std::to_underlying(news.line));
  if (news.kind == News::Kind::Chat) {
    out.set("from", news.from);
    out.set("own", news.own);
    out.set("player", std::to_underlying(news.speaker));
    out.set("to", news.to ? to_js(*news.to) : Js::null());
  }
  return out;
}

Js to_js(const Soundscape::Loop& loop) {
  Js out = Js::object();
  out.set("id", std::to_underlying(loop.id));
  out.set("kind", loop.sound->kind);
  out.set("position", to_js(loop.position));
  out.set("volume", loop.sound->volume);
  out.set("range", loop.sound->range);
  return out;
}

Js to_js(const Soundscape::Footstep& step) {
  Js out = Js::object();
  out.set("position", to_js(step.position));
  out.set("own", step.is_own);
  out.set("landing", step.is_landing);
  out.set("speed", step.speed);
  out.set("surface", std::string(step.surface));
  return out;
}

Js to_js(const Soundscape::Effect& effect) {
  Js out = Js::object();
  out.set("sound", std::string(effect.sound));
  out.set("position", to_js(effect.position));
  return out;
}

Js to_js(const Emote& emote) {
  Js out = Js::object();
  out.set("cue", emote.cue);
  out.set("name", emote.name);
  return out;
}

Js to_js(const AvatarChoice& avatar) {
  Js out = Js::object();
  out.set("id", avatar.id);
  out.set("name", avatar.name);
  return out;
}

Js to_js(const Music& music) {
  Js out = Js::object();
  out.set("sound", music.sound);
  out.set("volume", music.volume);
  out.set("fade", music.fade_seconds);
  return out;
}

Js to_js(const decltype(Content::sounds)::value_type& entry) {
  const auto& [id, sound] = entry;
  Js out = Js::object();
  out.set("id", id);
  out.set("file", sound->source.hex());
  out.set("bytes", static_cast<double>(sound->source_bytes));
  out.set("type", sound->type);
  out.set("streamed", sound->is_streamed());
  out.set("takes", Js::array(sound->takes));
  return out;
}

Js to_js(const SatchelItem& item) {
  Js out = Js::object();
  out.set("id", item.id);
  out.set("name", item.name);
  out.set("equipmentName", to_js(item.equipment_name));
  out.set("carried", item.carried);
  out.set("count", to_js(item.count));
  out.set("tradable", item.tradable);
  return out;
}

Js to_js(const ShownTrade::Line& line) {
  Js out = Js::object();
  out.set("item", line.item);
  out.set("name", line.name);
  out.set("count", line.count);
  out.set("stackable", line.stackable);
  return out;
}

Js to_js(const GameAction& action) {
  Js out = Js::object();
  out.set("id", action.id);
  out.set("name", action.name);
  out.set("key", action.key);
  out.set("button", action.button);
  return out;
}

Js to_js(const Widget::Line& line) { return Js::array(line.cells); }

Js to_js(const Widget::Button& button) {
  Js out = Js::object();
  out.set("id", button.id);
  out.set("text", button.text);
  out.set("note", button.note);
  out.set("disabled", button.is_disabled);
  return out;
}

Js to_js(const ShownWidget& widget);

Js list_to_js(const auto& values) {
  Js list = Js::array();
  for (const auto& value : values) list.call<void>("push", to_js(value));
  return list;
}

Js to_js(const ShownWidget& widget) {
  Js out = Js::object();
  out.set("id", widget.id);
  out.set("kind", std::string(Widget::kKindNames[std::to_underlying(widget.kind)]));
  out.set("at", std::string(Widget::kCornerNames[std::to_underlying(widget.corner)]));
  out.set("own", widget.is_own);
  out.set("order", static_cast<double>(widget.order));
  out.set("label", widget.label);
  out.set("text", widget.text);
  out.set("color", to_js(widget.color));
  out.set("value", widget.value);
  out.set("max", to_js(widget.max));
  out.set("rows", list_to_js(widget.lines));
  out.set("buttons", list_to_js(widget.buttons));
  return out;
}

Js to_js(const ShownTrade::Side& side) {
  Js out = Js::object();
  out.set("lines", list_to_js(side.lines));
  out.set("confirmed", side.has_confirmed);
  return out;
}

Js to_js(const std::optional<ShownTrade>& trade) {
  constexpr const char* kStages[] = {"inviting", "invited", "open"};
  if (!trade) return Js::null();
  Js out = Js::object();
  out.set("id", static_cast<double>(trade->id));
  out.set("terms", static_cast<double>(trade->terms));
  out.set("stage", Js(kStages[std::to_underlying(trade->stage)]));
  out.set("partnerName", trade->partner_name);
  out.set("own", to_js(trade->own));
  out.set("partner", to_js(trade->partner));
  out.set("waiting", trade->is_waiting);
  return out;
}

}  // namespace

Js copy_to_js(ByteView bytes) {
  return bytes.empty() ? Js::null() : Js(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<Js>("slice");
}

Js news_to_js(const std::vector<News>& news) { return news.empty() ? Js::null() : list_to_js(news); }

Js people_to_js(const std::vector<Person>& people) { return list_to_js(people); }

Js soundscape_to_js(const Soundscape& sounds) {
  Js listener = Js::object();
  listener.set("position", to_js(sounds.listener().position));
  listener.set("forward", to_js(sounds.listener().forward));
  Js out = Js::object();
  out.set("listener", listener);
  out.set("music", to_js(sounds.music()));
  out.set("loops", list_to_js(sounds.loops()));
  out.set("footsteps", list_to_js(sounds.footsteps()));
  out.set("effects", list_to_js(sounds.effects()));
  return out;
}

Js take_readings(ClientStatus& status) {
  Js out = Js::object();
  out.set("memoryBytes", reinterpret_cast<uintptr_t>(sbrk(0)));
  out.set("position", to_js(std::exchange(status.position, {0, 0, 0})));
  out.set("yaw", std::exchange(status.yaw, 0));
  out.set("grounded", std::exchange(status.grounded, false));
  out.set("roundTripMs", std::exchange(status.round_trip, 0));
  out.set("corrections", std::exchange(status.corrections, 0));
  out.set("bytesDown", static_cast<double>(std::exchange(status.bytes_down, 0)));
  out.set("bytesUp", static_cast<double>(std::exchange(status.bytes_up, 0)));
  return out;
}

Js status_to_js(const ClientStatus& status) {
  constexpr const char* kPhases[] = {"connecting", "loading", "playing", "reconnecting", "failed", "outdated"};
  Js notice = Js::object();
  notice.set("count", status.notice.count);
  notice.set("text", status.notice.text);

  Js out = Js::object();
  out.set("phase", Js(kPhases[static_cast<size_t>(status.phase)]));
  out.set("reason", status.reason);
  out.set("stranded", status.stranded);
  out.set("progress", status.progress);
  out.set("room", status.room);
  out.set("title", status.title);
  out.set("place", status.place);
  out.set("crossing", status.crossing);
  out.set("awaitsGround", status.awaits_ground);
  out.set("awaitsCells", status.awaits_cells);
  out.set("cells", status.cells);
  out.set("crossings", status.crossings);
  out.set("placeTitle", status.place_title);
  out.set("revision", static_cast<double>(status.revision));
  out.set("documentHash", status.document ? status.document->hex() : std::string());
  out.set("preparing", status.preparing);
  out.set("player", std::to_underlying(status.player));
  out.set("travelers", status.travelers);
  out.set("walksEnded", status.walks_ended);
  out.set("prompt", to_js(status.prompt));
  out.set("otherPrompt", to_js(status.other_prompt));
  out.set("dialogue", to_js(status.dialogue));
  out.set("blocked", Js::array(status.blocked));
  out.set("satchel", list_to_js(status.satchel));
  out.set("hasTrading", status.has_trading);
  out.set("neighbors", list_to_js(status.neighbors));
  out.set("trade", to_js(status.trade));
  out.set("hud", list_to_js(status.hud));
  out.set("actions", list_to_js(status.actions));
  out.set("emotes", list_to_js(status.emotes));
  out.set("cue", status.cue);
  out.set("seated", status.is_seated);
  out.set("avatars", list_to_js(status.avatars));
  out.set("takesUploads", status.takes_uploads);
  out.set("avatar", status.avatar);
  out.set("awaitsAvatars", status.awaits_avatars);
  out.set("offersSolo", status.offers_solo);
  out.set("notice", notice);
  out.set("voice", to_js(status.voice));
  return out;
}

void WorkerHost::open_socket(std::string_view path) { host_.call<void>("openSocket", std::string(path)); }
void WorkerHost::send(ByteView message) { host_.call<void>("send", copy_to_js(message)); }
void WorkerHost::close_socket() { host_.call<void>("closeSocket"); }
void WorkerHost::remember_token(std::string_view token, std::string_view site) {
  host_.call<void>("rememberToken", std::string(token), std::string(site));
}
void WorkerHost::store_save(ByteView save) { host_.call<void>("storeSave", copy_to_js(save)); }

void WorkerHost::note_script_line(const ScriptLine& line) {
  host_.call<void>("log", std::string(ScriptLine::kLevelNames[std::to_underlying(line.level)]),
                   ScriptFailure{line.message, line.file, line.line}.describe());
}

void WorkerHost::request(RequestId id, HttpMethod method, std::string_view path) {
  host_.call<void>("request", std::to_underlying(id), Js(method == HttpMethod::Post ? "POST" : "GET"),
                   std::string(path));
}

Result<> WorkerHost::stage(Generation generation, std::shared_ptr<const Content> content, std::string_view place) {
  host_.call<void>("stage", copy_to_js(DW_TRY(presenter_.stage(generation, content, place))));
  staged_ = std::move(content);
  return {};
}

void WorkerHost::discard_staged() {
  presenter_.discard_staged();
  staged_.reset();
  host_.call<void>("discard");
}

void WorkerHost::activate(Generation generation) {
  DW_CHECK(presenter_.activate(generation));
  host_.call<void>("activate", generation, list_to_js(std::exchange(staged_, nullptr)->sounds));
}

std::vector<Digest> WorkerHost::files_for(const Content& content, const Place& place) {
  const Result<ScenePlan> plan = plan_scene(content, place, presenter_.cell_plans());
  return plan ? list_files(*plan, tier_) : std::vector<Digest>();
}

void WorkerHost::show_burst(std::string_view style, Vec3 position, Millis now) {
  if (const Result<> shown = presenter_.show_burst(style, position, now); !shown)
    host_.call<void>("warn", shown.error().message);
}

void WorkerHost::present(const Record& record, Millis now) {
  if (const Result<> applied = presenter_.apply(record, now); !applied)
    host_.call<void>("warn", applied.error().message);
}

}  // namespace dw
