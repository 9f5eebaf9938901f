#pragma once

#include "client/connection/link.h"
#include "client/connection/room_clock.h"
#include "client/loading/prefetch.h"
#include "client/loading/staging.h"
#include "client/play/intents.h"
#include "client/play/news_feed.h"
#include "client/play/peers.h"
#include "client/prediction/autopilot.h"
#include "client/prediction/prediction.h"
#include "client/status.h"
#include "simulation/offers.h"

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
};

/// One player's session with a room: events and the time go in; messages, requests and records come out. One thread.
class Client {
 public:
  /// `view` is null for a bot. Clients on one thread may share a cache. Nothing happens before the first advance().
  Client(ClientSettings settings, ClientHost& host, ContentCache& cache, ClientView* view = nullptr);

  /// Steps, sends and retries whatever is due. Call it at least 20 times a second.
  void advance(Millis now);

  void socket_opened(Millis now);
  void socket_message(ByteView message, Millis now);
  void socket_closed(CloseCode code, std::string_view reason, Millis now);
  void finish_request(RequestId id, int status, ByteView body, Millis now);
  void finish_staging(Generation generation, const Result<>& outcome, Millis now);

  /// Holds from the next tick on. A jump that is let go before any tick has seen it still counts.
  void set_input(Input input);
  /// Steers in the player's stead, until the walk ends or the player takes over. A portal or a lost room ends it too.
  void walk_to(float x, float z);
  void set_hidden(bool hidden);
  /// Turns the page of an open dialogue, or else does what the status's prompt says.
  void interact();
  void interact_other();
  void close_dialogue();
  void act(Action action);
  /// The news says what became of it, under this id.
  void chat(std::string text, ChatId id);

  /// Tells the view everything again.
  void present_baseline(Millis now);

  ClientStatus status() const;
  /// As of the last advance(). Nothing before the first welcome.
  std::optional<OwnTraveler> own_traveler() const;
  /// Of the generation shown; null before the first. Valid until the client is next told anything.
  const LivePlace* live_place() const { return place_.get(); }
  const Story& story() const { return shared_.story; }
  std::vector<News> take_news() { return news_.take(); }

 private:
  using Script = DialogueReader::Script;

  /// Everything that ends with a socket.
  struct Visit {
    /// The room's head, from the last Load.
    std::optional<Load> head;
    /// The operation whose Prepare has no answer yet, or is ready and waiting.
    std::optional<uint64_t> operation;
    bool answered = false;
    /// The client runs the head and has said so.
    bool current = false;
    /// The room is about to put the traveler somewhere else, so it stands still until the welcome.
    bool arriving = false;
    /// Runs from the welcome on.
    std::optional<RoomClock> clock;
    SnapshotReader snapshots;
    Millis ask_keyframe_at = 0;
    /// Lines that have been sent, and not yet answered.
    std::vector<ChatId> chatting;
  };

  // client.cpp: time, and the travelers.
  bool is_playing() const { return visit_.clock.has_value(); }
  bool is_moving() const { return is_playing() && !visit_.arriving; }
  void step_to(Millis room_time);
  void send_due(Millis now);
  Result<> dispatch(ByteView bytes, Millis now);
  Result<> handle_snapshot(ByteView bytes, Millis now);
  Result<> check_footing(const Traveler& traveler) const;
  Result<> handle(const Welcome& welcome, Millis now);
  Result<> handle(const Roster& roster, Millis now);
  Result<> handle(const Pong& pong, Millis now);
  void present(decltype(Record::body) body, Millis now);
  void end_visit_if_closed(Millis now);

  // client_play.cpp: the story.
  Offers offers() const;
  void end_conversation_if(bool closed);
  void notify(const Result<>& outcome);
  Result<> handle(const Receipt& receipt, Millis now);
  Result<> handle(const ChatLine& line, Millis now);
  Result<> handle(const ChatRefused& refusal, Millis now);
  void report_unsent(ChatId id, std::string reason);
  Result<> handle(const Shared& shared, Millis now);
  Result<> handle(const Moved& moved, Millis now);
  void rebuild_place();

  // client_revisions.cpp: loading, preparing and switching.
  Result<> handle(const Load& load, Millis now);
  Result<> handle(const Prepare& prepare, Millis now);
  Result<> handle(const Abort& abort, Millis now);
  void follow_staging(const Result<>& outcome, Millis now);
  void switch_to_staged(Millis now);
  void confirm_head(Millis now);

  // client_status.cpp.
  Phase phase() const;
  Agent agent() const { return {*running_->content, *place_, player_, prediction_->traveler(), props_tumble_}; }
  Surroundings surroundings() const { return {*running_->content, *place_, shared_.story.belongings}; }

  ClientView* view_;
  Requests requests_;
  Link link_;
  Staging staging_;
  Prefetch prefetch_;
  Intents intents_;
  Visit visit_;

  // The world as last known, which stays on screen while reconnecting.
  std::optional<Staged> running_;
  std::unique_ptr<LivePlace> place_;
  /// Nothing between a change of place and its welcome.
  std::optional<Prediction> prediction_;
  PlayerId player_{};
  bool props_tumble_ = false;
  SharedState shared_;
  Peers peers_;
  DialogueReader dialogue_;
  NewsFeed news_;

  Input input_;
  std::optional<Autopilot> autopilot_;
  uint32_t walks_begun_ = 0;
  bool jump_pending_ = false;
  bool hidden_ = false;
  BitWriter packet_;

  Notice notice_;
  uint32_t revisions_applied_ = 0;
  uint32_t corrections_ = 0;
};

}  // namespace dw
