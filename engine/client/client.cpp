#include "client/client.h"

#include "presentation/validation.h"
#include "protocol/bundle.h"

namespace dw {
namespace {

/// After a longer pause the missed ticks are skipped, as the room has stepped them on its own by then.
constexpr Tick kMaxCatchUpTicks = 15;
constexpr Millis kKeyframeRetryMs = 250;
/// In a larger room, who comes and goes would drown the chat.
constexpr size_t kMaxAnnouncedTravelers = 32;

Hello hello_from(ClientSettings& settings) {
  return {.build = std::move(settings.build),
          .token = std::move(settings.token),
          .name = std::move(settings.name),
          .coat = settings.coat,
          .live_revisions = kLiveRevisionsVersion};
}

}  // namespace

Client::Client(ClientSettings settings, ClientHost& host, ContentCache& cache, ClientView* view)
    : view_(view),
      requests_(host),
      link_(host, requests_, settings.room, hello_from(settings), ~settings.seed),
      staging_(requests_, cache, view, settings.room),
      prefetch_(requests_, cache, settings.room, view != nullptr),
      intents_(Random(settings.seed).next()) {}

void Client::advance(Millis now) {
  link_.advance(now);
  end_visit_if_closed(now);
  if (!is_moving() || input_.paused || input_.throttle != 0) autopilot_.reset();
  if (!is_moving()) return;
  prediction_->correct();
  step_to(visit_.clock->advance(now));
  if (autopilot_ && autopilot_->has_ended(*prediction_)) autopilot_.reset();
  end_conversation_if(dialogue_.close_if_out_of_range(agent()));
  send_due(now);
  if (visit_.current) prefetch_.follow(running_->offer, *place_, prediction_->position(), prediction_->traveler().tick);
}

void Client::step_to(Millis room_time) {
  const double ticks = room_time / kTickMs;
  const auto target = static_cast<Tick>(ticks);
  const Tick stepped = prediction_->traveler().tick;
  for (Tick tick = std::max(stepped, target - std::min(target, kMaxCatchUpTicks)) + 1; tick <= target; ++tick) {
    Input input = autopilot_ ? autopilot_->steer(*prediction_) : input_;
    input.jump |= std::exchange(jump_pending_, false);
    prediction_->step(input, tick);
  }
  prediction_->set_blend(stepped > target ? 1 : static_cast<float>(ticks - static_cast<double>(target)));
}

void Client::send_due(Millis now) {
  if (!visit_.current) return;
  while (std::optional<InputPacket> packet = prediction_->take_packet()) {
    packet->epoch = visit_.head->epoch;
    link_.send(encode_inputs(*packet, packet_));
  }
  if (std::optional<Intent> intent = intents_.take_due(shared_.story, player_, now)) {
    intent->epoch = visit_.head->epoch;
    link_.send(*intent);
  }
}

void Client::set_input(Input input) {
  jump_pending_ = is_moving() && !input.paused && (jump_pending_ || (input.jump && !input_.jump));
  input_ = input;
}

void Client::walk_to(float x, float z) {
  ++walks_begun_;
  autopilot_.reset();
  if (is_actor_position({x, 0, z})) autopilot_.emplace(x, z);
}

void Client::set_hidden(bool hidden) {
  hidden_ = hidden;
  link_.send(Visibility{hidden});
}

void Client::socket_opened(Millis now) {
  link_.socket_opened(now);
  if (hidden_) link_.send(Visibility{true});
}

void Client::socket_closed(CloseCode code, std::string_view reason, Millis now) {
  link_.socket_closed(code, reason, now);
  end_visit_if_closed(now);
}

void Client::end_visit_if_closed(Millis now) {
  if (link_.state() == Link::State::Open || !visit_.head) return;
  for (const ChatId id : std::exchange(visit_, {}).chatting) report_unsent(id, "the connection was lost");
  staging_.cancel();
  present_baseline(now);
}

void Client::socket_message(ByteView message, Millis now) {
  if (link_.state() != Link::State::Open) return;
  link_.socket_heard(message.size());
  const Result<> handled = unbundle(message, [&](ByteView part) {
    // An earlier part may have ended the visit.
    return link_.state() == Link::State::Open ? dispatch(part, now) : Result<>();
  });
  if (!handled) link_.abandon(handled.error(), now);
  end_visit_if_closed(now);
}

Result<> Client::dispatch(ByteView bytes, Millis now) {
  if (kind_of(bytes) == MessageKind::Snapshot) return handle_snapshot(bytes, now);
  return std::visit([&](const auto& body) { return handle(body, now); }, DW_TRY(decode_room_message(bytes)));
}

Result<> Client::handle_snapshot(ByteView bytes, Millis now) {
  if (!is_playing()) return fail(ErrorCode::Invalid, "the room sent a snapshot before its welcome");
  const SnapshotReader::Update update = DW_TRY(visit_.snapshots.read(bytes));
  if (update.gap && now >= visit_.ask_keyframe_at) {
    visit_.ask_keyframe_at = now + kKeyframeRetryMs;
    link_.send(KeyframeRequest{});
  }
  // While catching up, the snapshots are of a world that this client does not run yet.
  if (!visit_.current || visit_.arriving || update.header.epoch != visit_.head->epoch) return {};

  DW_TRY(check_footing(update.header.own));
  if (!prediction_->confirm(update.header.own)) ++corrections_;
  if (update.gap || !view_) return {};
  Peers::Changes changes = peers_.follow(visit_.snapshots.samples(), surroundings());
  if (!changes.delta.actors.empty() || !changes.delta.removed.empty()) present(std::move(changes.delta), now);
  if (!changes.motion.actors.empty()) present(std::move(changes.motion), now);
  return {};
}

Result<> Client::check_footing(const Traveler& traveler) const {
  if (traveler.motor.support == BodyKey{} || place_->find_body(traveler.motor.support)) return {};
  return fail(ErrorCode::Invalid, "the room put the traveler on a platform that does not exist");
}

Result<> Client::handle(const Welcome& welcome, Millis now) {
  if (!visit_.current) return fail(ErrorCode::Invalid, "the room's welcome came before the world was loaded");
  DW_TRY(check_footing(welcome.traveler));
  player_ = welcome.player;
  props_tumble_ = welcome.props_tumble;
  prediction_.emplace(*place_, welcome.traveler);
  visit_.arriving = false;
  visit_.clock.emplace(welcome.clock, now);
  link_.reset_backoff();
  return {};
}

Result<> Client::handle(const Roster& roster, Millis) {
  if (!roster.complete && peers_.count() <= kMaxAnnouncedTravelers) {
    for (const Slot slot : roster.left) {
      if (const Member* member = peers_.find(slot)) news_.add({.kind = News::Kind::Left, .text = member->name});
    }
    for (const Member& member : roster.joined) news_.add({.kind = News::Kind::Joined, .text = member.name});
  }
  return peers_.apply(roster);
}

Result<> Client::handle(const Pong& pong, Millis now) {
  if (is_playing()) visit_.clock->observe(pong, now);
  return {};
}

void Client::present_baseline(Millis now) {
  if (!view_ || !running_) return;
  // Until the welcome, the samples are of the place left behind.
  const auto samples = visit_.arriving ? std::span<const SlotSample>() : std::span(visit_.snapshots.samples());
  present(peers_.baseline(samples, surroundings()), now);
}

void Client::present(decltype(Record::body) body, Millis now) {
  view_->present({.generation = running_->generation, .body = std::move(body)}, now);
}

}  // namespace dw
