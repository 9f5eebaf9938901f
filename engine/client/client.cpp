#include "client/client.h"

#include "client/play/hud.h"
#include "core/overloaded.h"
#include "core/profile.h"
#include "presentation/actors/motion_cache.h"
#include "protocol/wire.h"
#include "simulation/motion/acting.h"
#include "simulation/rules/trading.h"
#include "simulation/rules/volumes.h"

namespace dw {
namespace {

constexpr Millis kKeyframeRetryMs = 250;
/// In a larger room, who comes and goes would drown the chat.
constexpr size_t kMaxAnnouncedTravelers = 32;
constexpr size_t kMaxNeighbors = 8;
/// In one refresh, so that the nearest show soon.
constexpr size_t kMaxCellsFetched = 24;

Result<> check_footing(const Traveler& traveler, const LivePlace& place) {
  if (traveler.motor.support == BodyKey{} || place.find_body(traveler.motor.support)) return {};
  return fail(ErrorCode::Invalid, "the room put the traveler on a platform that does not exist");
}

}  // namespace

Client::Client(const ClientSettings& settings, ClientHost& host, ContentCache& cache, ClientView* view)
    : view_(view),
      requests_(host),
      link_(host, requests_, settings.room, settings.roams,
            {.build = settings.build,
             .token = settings.token,
             .name = settings.name,
             .coat = settings.coat,
             .avatar = settings.avatar},
            ~settings.seed),
      follower_(link_, {requests_, cache, view, settings.room}),
      prefetch_(requests_, cache, settings.room, view),
      wardrobe_(requests_, cache),
      actions_(Random(settings.seed).next()) {}

void Client::advance(Millis now) {
  link_.advance(now);
  abandon_on_failure(follow(follower_.advance(), now), now);
  player_.advance(now);
  if (!player_.is_moving()) return;
  actions_.close_dialogue_if_out_of_range(context());
  if (!follower_.is_current()) return;
  send_due(now);
  const Prediction& prediction = *player_.prediction();
  prefetch_.follow(replica_.shown()->revision.offer, *live_place(), prediction.position(), prediction.traveler().tick);
  // The ground comes before anyone's looks.
  if (wardrobe_.is_staging() && !prediction.has_ground()) follower_.cancel_refresh();
  if (!live_place()->place().cells.empty()) follower_.keep_up(replica_.shown()->revision, vicinity_now(), now);
  if (view_ && (content().takes_uploads || !content().avatar_choices.empty())) dress(now);
}

void Client::dress(Millis now) {
  if (!wardrobe_.is_due(now) || !follower_.can_refresh() || !player_.prediction()->has_ground()) return;
  const std::vector<std::string> wanted = peers_.avatars_near(context(), snapshots_.samples());
  std::optional<Outfits> outfits = wardrobe_.plan(content(), wanted, view_->max_avatars(), now);
  if (!outfits) return;
  Vicinity here = vicinity_now();
  here.outfits = *std::move(outfits);
  follower_.refresh(replica_.shown()->revision, here);
}

Vicinity Client::vicinity_now() const {
  Vicinity here = vicinity_at(player_.prediction()->position());
  here.fetched_reach = here.reach;
  here.max_fetched = kMaxCellsFetched;
  return here;
}

Vicinity Client::vicinity_at(std::optional<Vec3> center) const {
  if (!view_) return {center};
  Vicinity around{center, view_->reach_in(live_place() ? live_place()->place().environment : Environment())};
  if (live_place()) around.outfits = outfits_of(content());
  return around;
}

Vicinity Client::vicinity_in(const ContentOffer& offer) const {
  if (!player_.prediction() || offer.place != live_place()->place().id) return vicinity_at(std::nullopt);
  // As far as the place is shown now, so that nothing vanishes for a while, and the room waits for no more.
  Vicinity here = vicinity_at(player_.prediction()->position());
  here.fetched_reach = here.reach;
  for (const CellBounds& awaited : live_place()->place().cells.awaited()) {
    if (here.reach) here.fetched_reach = std::min(*here.fetched_reach, awaited.reach_from(*here.center) - 1);
  }
  return here;
}

void Client::send_due(Millis now) {
  while (std::optional<InputPacket> packet = player_.prediction()->take_packet()) {
    packet->epoch = follower_.epoch();
    link_.send(encode_inputs(*packet, packet_));
  }
  if (std::optional<Intent> intent = actions_.take_due(replica_.state(), player_.id(), now)) {
    intent->epoch = follower_.epoch();
    link_.send(*intent);
  }
}

void Client::set_hidden(bool hidden) {
  is_hidden_ = hidden;
  link_.send(Visibility{hidden});
}

void Client::interact() {
  if (actions_.page()) return actions_.turn_page();
  if (const std::optional<Offer> offer = offers().main) accept(*offer);
}

void Client::interact_other() {
  if (const std::optional<Offer> offer = offers().other) accept(*offer);
}

void Client::accept(const Offer& offer) { offer.seat == BodyKey{} ? act(offer.action) : player_.use_seat(offer.seat); }

void Client::act(Action action) {
  std::optional<RowRevision> seen;
  // A choice is for the dialogue that is open now, not for the one that an earlier choice leads to.
  if (std::holds_alternative<Press>(action)) seen = target_revision(replica_.state(), player_.id(), action);
  actions_.act(std::move(action), live_place() ? &live_place()->place() : nullptr, seen);
}

void Client::perform(std::string action, Vec3 aim, Millis now) {
  if (!player_.is_moving()) return;
  const Tick tick = player_.prediction()->traveler().tick;
  // Without a view, as near as a view would have it.
  const Millis usual = static_cast<Millis>(player_.prediction()->confirmed_tick()) * kTickMs - kMinDelayMs;
  const Millis travelers = (view_ ? view_->travelers_shown_at(now) : std::nullopt).value_or(usual);
  const Sight sight{tick, static_cast<Tick>(std::max(travelers, 0.0) / kTickMs)};
  const auto listed = std::ranges::find(content().actions, action, &GameAction::id);
  if (listed != content().actions.end() && !listed->cue.empty()) emote(listed->cue);
  act(Act{std::move(action), to_float3(aim.NormalizedOr(-Vec3::sAxisZ())), sight});
  if (follower_.is_current()) send_due(now);
}

void Client::chat(std::string text, ChatId id, const std::optional<Neighbor>& to) {
  if (const std::optional<Chat> line = chat_.say(std::move(text), id, to, player_.is_playing())) link_.send(*line);
}

void Client::set_microphone(bool is_on) {
  has_microphone_ = is_on;
  link_.send(MicrophoneSwitch{is_on});
}

std::vector<Person> Client::people() const {
  return player_.prediction() ? peers_.people(context(), snapshots_.samples()) : std::vector<Person>();
}

void Client::socket_opened(Millis now) {
  link_.socket_opened(now);
  if (is_hidden_) link_.send(Visibility{true});
  if (has_microphone_) link_.send(MicrophoneSwitch{true});
}

void Client::socket_closed(CloseCode code, std::string_view reason, Millis now) {
  link_.socket_closed(code, reason, now);
  end_visit_if_closed(now);
}

void Client::socket_message(ByteView message, Millis now) {
  DW_ZONE();
  if (link_.state() != Link::State::Open) return;
  link_.socket_heard(message.size());
  abandon_on_failure(unbundle(message, [&](ByteView part) { return dispatch(part, now); }), now);
}

void Client::finish_request(RequestId id, int status, ByteView body, Millis now) {
  const Response response{id, status, body};
  link_.receive(response, now);
  prefetch_.receive(response);
  wardrobe_.receive(response, now);
  abandon_on_failure(follow(follower_.receive(response), now), now);
}

void Client::finish_staging(Generation generation, const Result<>& outcome, Millis now) {
  abandon_on_failure(follow(follower_.finish_staging(generation, outcome), now), now);
}

void Client::abandon_on_failure(const Result<>& outcome, Millis now) {
  if (!outcome) link_.abandon(outcome.error(), now);
  end_visit_if_closed(now);
}

void Client::end_visit_if_closed(Millis now) {
  if (link_.state() == Link::State::Open || !follower_.has_offer()) return;
  follower_.end_visit();
  player_.end_visit();
  chat_.end_visit();
  voice_.ticket.reset();
  snapshots_ = {};
  present_baseline(now);
}

Result<> Client::dispatch(ByteView bytes, Millis now) {
  if (kind_of(bytes) == MessageKind::Snapshot) return handle_snapshot(bytes, now);
  Result<> outcome;
  std::visit(
      Overloaded{
          [&](const Load& load) { outcome = handle(load, now); },
          [&](const Prepare& prepare) { outcome = follow(follower_.handle(prepare, vicinity_in(prepare.offer)), now); },
          [&](const Abort& abort) { follower_.handle(abort); },
          [&](const Welcome& welcome) { outcome = handle(welcome, now); },
          [&](const Roster& roster) { outcome = handle(roster, now); }, [&](const Rows& rows) { handle(rows, now); },
          [&](const Moved& moved) { handle(moved); }, [&](const Event& event) { handle(event, now); },
          [&](const Receipt& receipt) { actions_.settle(receipt); },
          [&](const Pong& pong) { player_.observe(pong, now); },
          [&](const ChatLine& line) { chat_.hear(line, player_.id()); },
          [&](const VoiceStanding& standing) { voice_ = standing; },
          [&](const ChatRefused& refusal) { chat_.give_up(refusal.id, refusal.reason); }},
      DW_TRY(decode_room_message(bytes)));
  return outcome;
}

Result<> Client::handle_snapshot(ByteView bytes, Millis now) {
  if (!player_.is_playing()) return fail(ErrorCode::Invalid, "the room sent a snapshot before its welcome");
  const SnapshotReader::Update update = DW_TRY(snapshots_.read(bytes));
  if (update.gap && now >= ask_keyframe_at_) {
    ask_keyframe_at_ = now + kKeyframeRetryMs;
    link_.send(KeyframeRequest{});
  }
  // While catching up, the snapshots are of a world that this client does not run yet.
  if (!follower_.is_current() || player_.is_arriving() || update.header.epoch != follower_.epoch()) return {};

  DW_TRY(check_footing(update.header.own, *live_place()));
  if (!player_.prediction()->confirm(update.header.own)) ++corrections_;
  if (update.gap) return {};
  replica_.move_props(snapshots_.props());
  if (!view_) return {};
  Peers::Changes changes = peers_.follow(snapshots_.samples(), surroundings());
  if (!changes.delta.actors.empty() || !changes.delta.removed.empty()) present(std::move(changes.delta), now);
  if (!changes.motion.actors.empty()) present(std::move(changes.motion), now);
  return {};
}

Result<> Client::handle(const Load& load, Millis now) {
  player_.set_arriving(load.arrival);
  if (load.arrival && player_.is_playing()) actions_.drop_dialogue();
  replica_.set_movement(load.movement);
  const Vicinity vicinity = load.arrival ? vicinity_at(load.arrival_point.transform([](Float3 at) { return Vec3(at); }))
                                         : vicinity_in(load.offer);
  return follow(follower_.handle(load, replica_.shown() ? &replica_.shown()->revision : nullptr, vicinity), now);
}

Result<> Client::follow(RevisionFollower::Step step, Millis now) {
  if (!step && player_.is_playing() && player_.is_arriving())
    actions_.notify("the way ahead could not be loaded: " + step.error().message);
  std::optional<Staged> next = DW_TRY(std::move(step));
  if (!next) return {};

  if (const Replica::Shown* before = replica_.shown()) {
    if (before->revision.offer.revision != next->offer.revision) ++revisions_applied_;
    if (before->revision.offer.place != next->offer.place) player_.leave_place();
  }
  const bool is_refresh = next->is_refresh;
  show(*std::move(next));
  present_baseline(now);
  if (is_refresh) return {};
  follower_.confirm(now);
  actions_.send_again();
  if (!player_.is_moving()) return {};
  player_.prediction()->resend();
  send_due(now);
  return {};
}

void Client::show(Staged revision) {
  // The old place has to outlive the prediction's move out of it.
  const auto before = replica_.show(std::move(revision), player_.id());
  if (Prediction* prediction = player_.prediction()) prediction->change_place(*live_place());
}

Result<> Client::handle(const Welcome& welcome, Millis now) {
  if (!follower_.is_current()) return fail(ErrorCode::Invalid, "the room's welcome came before the world was loaded");
  replica_.finish_rows();
  replica_.set_movement(welcome.movement);
  show(replica_.shown()->revision);
  DW_TRY(check_footing(welcome.traveler, *live_place()));
  player_.arrive(welcome, *live_place(), now);
  replica_.redress(player_.id());
  link_.settle();
  if (view_) present(peers_.restyle(surroundings()), now);
  return {};
}

Result<> Client::handle(const Roster& roster, Millis now) {
  if (!roster.complete && peers_.count() <= kMaxAnnouncedTravelers) {
    for (const Slot slot : roster.left) {
      if (const RosterEntry* entry = peers_.find(slot)) news_.add({.kind = News::Kind::Left, .text = entry->name});
    }
    for (const RosterEntry& entry : roster.joined) news_.add({.kind = News::Kind::Joined, .text = entry.name});
  }
  DW_TRY(peers_.apply(roster));
  if (view_ && !roster.unmasked.empty() && follower_.is_current()) present(peers_.restyle(surroundings()), now);
  return {};
}

void Client::handle(const Rows& rows, Millis now) {
  const Vec3 shown_at = own_position();
  const Replica::Stale stale = replica_.apply(rows, follower_.is_current());
  // Otherwise they take effect with the content, in one step.
  if (!follower_.is_current()) return;
  if (rows.more) follower_.confirm(now);
  follow(stale.place, shown_at);
  if (stale.looks) replica_.redress(player_.id());
  if (stale.belongings && view_) present(peers_.restyle(surroundings()), now);
}

void Client::handle(const Moved& moved) {
  const Vec3 shown_at = own_position();
  follow(replica_.apply(moved, follower_.is_current()), shown_at);
}

void Client::follow(const Upheaval& upheaval, Vec3 shown_at) {
  if (Prediction* prediction = player_.prediction()) prediction->follow(upheaval, shown_at);
  if (upheaval.needs_rebuild) show(replica_.shown()->revision);
}

void Client::present_baseline(Millis now) {
  if (!view_ || !replica_.shown()) return;
  // Until the welcome, the samples are of the place left behind.
  const auto samples = player_.is_arriving() ? std::span<const SlotSample>() : std::span(snapshots_.samples());
  present(peers_.baseline(samples, surroundings()), now);
}

void Client::handle(const Event& event, Millis now) {
  if (event.kind != Event::Kind::Burst) return news_.add(event);
  if (view_) view_->show_burst(event.text, Vec3(event.position), now);
}

void Client::present(decltype(Record::body) body, Millis now) {
  view_->present({.generation = replica_.shown()->revision.generation, .body = std::move(body)}, now);
}

Offers Client::offers() const {
  if (!player_.is_moving() || actions_.page()) return {};
  std::vector<BodyKey> taken;
  for (const auto& [slot, sample] : snapshots_.samples()) {
    if (sample.pose.seat != BodyKey{}) taken.push_back(sample.pose.seat);
  }
  return find_offers(replica_.state(), context(), taken);
}

Phase Client::phase() const {
  if (link_.state() == Link::State::Failed || link_.state() == Link::State::Stranded) return Phase::Failed;
  if (link_.state() == Link::State::Outdated) return Phase::Outdated;
  if (player_.is_playing()) return Phase::Playing;
  if (player_.id() != PlayerId{}) return Phase::Reconnecting;
  return follower_.has_offer() ? Phase::Loading : Phase::Connecting;
}

ClientStatus Client::status() const {
  const Offers offered = offers();
  const auto prompt_of = [](const Offer& offer) { return offer.prompt; };
  ClientStatus status{
      .phase = phase(),
      .reason = player_.is_playing() || phase() == Phase::Loading ? "" : link_.reason(),
      .stranded = link_.state() == Link::State::Stranded,
      .progress = follower_.progress(),
      .room = link_.room(),
      .crossing = player_.is_playing() && player_.is_arriving(),
      .crossings = player_.crossings(),
      .preparing = player_.is_moving() && (follower_.is_preparing() || !follower_.is_current()),
      .revisions_applied = revisions_applied_,
      .player = player_.id(),
      .travelers = peers_.count(),
      .walks_ended = player_.walks_ended(),
      .prompt = offered.main.transform(prompt_of),
      .other_prompt = offered.other.transform(prompt_of),
      .dialogue = actions_.page(),
      .notice = actions_.notice(),
      .voice = voice_,
      .round_trip = player_.round_trip(),
      .corrections = corrections_,
      .bytes_down = link_.bytes_down(),
      .bytes_up = link_.bytes_up(),
  };
  if (!replica_.shown()) return status;
  const auto& [revision, place] = *replica_.shown();
  status.title = revision.content->title;
  status.place = revision.offer.place;
  status.place_title = revision.place().title;
  status.revision = revision.offer.revision;
  status.document = revision.offer.document;
  status.cells = static_cast<uint32_t>(revision.place().cells.loaded().size());
  status.satchel = satchel_of(*revision.content, replica_.state(), player_.id());
  describe_trading(status);
  status.actions = revision.content->actions;
  status.emotes = revision.content->cues->emotes();
  status.avatars = revision.content->avatar_choices;
  status.takes_uploads = revision.content->takes_uploads;
  if (!status.avatars.empty() || status.takes_uploads) {
    status.avatars.insert(status.avatars.begin(), *revision.content->rig);
    status.awaits_avatars = wardrobe_.has_more();
  }
  if (const RosterEntry* own = peers_.find(player_.id())) status.avatar = own->avatar;
  status.offers_solo = revision.content->offers_solo();
  for (const Body& body : place.bodies()) {
    if (body.track.blocked) status.blocked.push_back(body.source ? body.source->id : body.id);
  }
  if (const Prediction* prediction = player_.prediction()) {
    status.place_title = title_at(place, prediction->traveler());
    if (revision.content->has_scripts) status.hud = hud_of(replica_.state(), player_.id(), prediction->traveler().tick);
    status.awaits_ground = !prediction->has_ground();
    status.awaits_cells = vicinity_now().lacks(place.place().cells);
    status.position = to_float3(prediction->position());
    status.yaw = prediction->traveler().yaw;
    status.is_seated = prediction->traveler().seat != BodyKey{};
    if (const Cue* cue = playing_cue(place, prediction->traveler(), prediction->traveler().tick)) status.cue = cue->id;
    status.grounded = prediction->traveler().motor.grounded;
  }
  return status;
}

void Client::describe_trading(ClientStatus& status) const {
  status.has_trading = content().has_trading;
  // A trade does not outlast the connection, though its row is still here.
  if (!status.has_trading || !player_.is_playing()) return;
  status.trade = trade_of(content(), state(), player_.id());
  if (status.trade) status.trade->is_waiting = actions_.is_waiting_on(status.trade->id);
  if (player_.is_moving()) status.neighbors = peers_.near(context(), snapshots_.samples(), kTradeReach, kMaxNeighbors);
}

std::shared_ptr<const Place> Client::place() const {
  return live_place() ? find_sorted(content().places, live_place()->place().id)->place : nullptr;
}

std::optional<OwnTraveler> Client::own_traveler() const {
  const RosterEntry* entry = peers_.find(player_.id());
  const Prediction* prediction = player_.prediction();
  if (!prediction || !entry) return std::nullopt;
  const Tick tick = prediction->traveler().tick;
  OwnTraveler own{prediction->displayed(), profile_of(*entry, surroundings()), tick == 0 ? 0 : tick - 1,
                  prediction->blend(), player_.id()};
  // A traveler whose connection is lost, or who waits in a portal, stands still instead of walking on the spot.
  if (!player_.is_moving()) own.pose.locomotion->speed = 0;
  return own;
}

}  // namespace dw
