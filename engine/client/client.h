#pragma once

#include "client/loading/prefetch.h"
#include "client/loading/staging.h"
#include "client/loading/wardrobe.h"
#include "client/play/actions.h"
#include "client/play/chat_box.h"
#include "client/play/replica.h"
#include "client/prediction/local_player.h"
#include "simulation/rules/offers.h"

namespace dw {

struct ClientSettings {
  /// The room's id.
  std::string room;
  /// From an earlier visit; empty on the first.
  std::string token;
  std::string name;
  uint8_t coat = 0;
  std::string build{build_id()};
  /// Seeds intent ids and back-off. It must differ each time that a client starts.
  uint64_t seed = 0;
  /// `room` is a world's default room, and any public room that has space will do.
  bool roams = false;
  /// As Hello's.
  std::string avatar{};
};

/// One player's session with a room: events and the time go in; messages, requests and records come out. One thread.
class Client {
 public:
  /// `view` is null for a bot. Clients on one thread may share a cache. Nothing happens before the first advance().
  Client(const ClientSettings& settings, ClientHost& host, ContentCache& cache, ClientView* view = nullptr);

  /// Steps, sends and retries whatever is due. Call it at least 20 times a second.
  void advance(Millis now);

  void socket_opened(Millis now);
  void socket_message(ByteView message, Millis now);
  void socket_closed(CloseCode code, std::string_view reason, Millis now);
  void finish_request(RequestId id, int status, ByteView body, Millis now);
  void finish_staging(Generation generation, const Result<>& outcome, Millis now);

  /// Holds from the next tick on. A jump that is let go before any tick has seen it still counts.
  void set_input(Input input) { player_.set_input(input); }
  /// Steers in the player's stead, until the walk ends or the player takes over. A portal or a lost room ends it too.
  void walk_to(float x, float z) { player_.walk_to(x, z); }
  void set_hidden(bool hidden);
  /// Turns the page of an open dialogue, or else does what the status's prompt says.
  void interact();
  void interact_other();
  /// One of the world's actions. `aim` is where the camera looks.
  void perform(std::string action, Vec3 aim, Millis now);
  void emote(std::string_view cue) { player_.begin_cue(cue_key(cue)); }
  void close_dialogue() { actions_.close_dialogue(); }
  void act(Action action);
  /// As ChatBox::say(). The news says what became of it, under this id.
  void chat(std::string text, ChatId id, const std::optional<Neighbor>& to = {});
  /// It holds through reconnections.
  void set_microphone(bool is_on);

  /// Tells the view everything again.
  void present_baseline(Millis now);

  ClientStatus status() const;
  // Some of its members, for whoever needs them often.
  Phase phase() const;
  Offers offers() const;
  const std::string& room() const { return link_.room(); }
  const VoiceStanding& voice() const { return voice_; }
  /// As Peers::people().
  std::vector<Person> people() const;
  /// As of the last advance(). Nothing before the first welcome.
  std::optional<OwnTraveler> own_traveler() const;
  /// Of the generation shown; null before the first. Valid until the client is next told anything.
  const LivePlace* live_place() const { return replica_.shown() ? &replica_.shown()->place : nullptr; }
  /// The same, without what play has changed.
  std::shared_ptr<const Place> place() const;
  const State& state() const { return replica_.state(); }
  std::vector<News> take_news() { return news_.take(); }

 private:
  void send_due(Millis now);
  void dress(Millis now);
  void accept(const Offer& offer);
  /// With no more fetched than the ground.
  Vicinity vicinity_at(std::optional<Vec3> center) const;
  /// For a revision that is to take the running one's place.
  Vicinity vicinity_in(const ContentOffer& offer) const;
  /// For a refresh. Only with a prediction.
  Vicinity vicinity_now() const;
  void abandon_on_failure(const Result<>& outcome, Millis now);
  void end_visit_if_closed(Millis now);
  Result<> dispatch(ByteView bytes, Millis now);
  Result<> handle_snapshot(ByteView bytes, Millis now);
  Result<> handle(const Load& load, Millis now);
  Result<> handle(const Welcome& welcome, Millis now);
  Result<> handle(const Roster& roster, Millis now);
  void handle(const Rows& rows, Millis now);
  void handle(const Moved& moved);
  Result<> follow(RevisionFollower::Step step, Millis now);
  void follow(const Upheaval& upheaval, Vec3 shown_at);
  void show(Staged revision);
  void handle(const Event& event, Millis now);
  void present(decltype(Record::body) body, Millis now);

  Vec3 own_position() const { return player_.prediction() ? player_.prediction()->position() : Vec3::sZero(); }
  void describe_trading(ClientStatus& status) const;
  const Content& content() const { return *replica_.shown()->revision.content; }
  PlayerContext context() const { return player_.context(content(), *live_place()); }
  Surroundings surroundings() const { return {content(), *live_place(), state()}; }

  ClientView* view_;
  Requests requests_;
  Link link_;
  RevisionFollower follower_;
  Prefetch prefetch_;
  Wardrobe wardrobe_;
  Replica replica_;
  LocalPlayer player_;
  Actions actions_;
  Peers peers_;
  NewsFeed news_;
  ChatBox chat_{news_, peers_};
  VoiceStanding voice_;
  bool has_microphone_ = false;
  SnapshotReader snapshots_;
  Millis ask_keyframe_at_ = 0;
  BitWriter packet_;
  bool is_hidden_ = false;
  uint32_t revisions_applied_ = 0;
  uint32_t corrections_ = 0;
};

}  // namespace dw
