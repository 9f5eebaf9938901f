#pragma once

#include "core/id_index.h"
#include "simulation/motion/live_places.h"
#include "simulation/rules/intent.h"
#include "simulation/rules/volumes.h"
#include "simulation/saves/journey.h"
#include "simulation/saves/saved_state.h"
#include "simulation/state/queries.h"
#include "simulation/state/transaction.h"

namespace dw {

/// One world's runtime state over its immutable content. A copy is a fork: it shares the rows until either changes one.
///
/// Travelers and movement change tick by tick. Rows change only through apply(), so that a room can decide a change in
/// a transaction, and store it before anyone feels it.
class Simulation {
 public:
  /// Every place of the content must be loaded. Without a solver, props are only carried and set down.
  explicit Simulation(std::shared_ptr<const Content> content, SavedState saved = {},
                      std::shared_ptr<PropSolver> solver = nullptr);
  /// The clock and the rows of `source` under other content, with nobody in it.
  Simulation(const Simulation& source, std::shared_ptr<const Content> content, Movement movement);

  const std::shared_ptr<const Content>& content() const { return content_; }
  Tick tick() const { return tick_; }
  const State& state() const { return *state_; }
  const Movement& movement() const { return places_.movement(); }
  LivePlaces& places() { return places_; }
  const LivePlaces& places() const { return places_; }
  /// A copy of everything but the players.
  SavedState saved() const { return {tick_, *state_, movement(), state_->revision()}; }

  /// Sorted by id.
  const std::vector<Player>& players() const { return players_; }
  const Player* find_player(PlayerId id) const;
  const LivePlace& live(const Player& player) const { return places_.all()[player.place_index]; }
  PlayerContext context_of(const Player& player) const;

  /// Whether anyone else sits on that seat of the player's place.
  bool is_taken(BodyKey seat, const Player& player) const;

  /// The place that enter() would choose.
  const Place& place_for(const Journey& journey) const;
  /// Where the journey left off, or else near the entry's spawn.
  void enter(PlayerId id, const Journey& journey, uint64_t visit = 1);
  /// Exactly as it is. Its place must be of this content.
  void enter(Player player);
  /// Takes a player who waits in a portal to the other side.
  void cross(PlayerId id);
  void leave(PlayerId id);
  /// Where the prop that the player holds would lie, were it put down now.
  std::optional<PropState> put_down(const Player& player) const;

  /// One of the content's places, with other cells loaded.
  void use_cells(std::shared_ptr<const Place> place);

  /// Moves the clock on, and all that moves on its own. Travelers move only by step().
  void advance_tick() { places_.advance(*state_, players_, ++tick_); }
  /// Steps one input of a player, and says whether others have to be shown it anew.
  bool step(PlayerId id, Input input, Tick tick);

  /// How much of what happened in the ticks a transaction has taken in.
  struct Settled {
    size_t incidents = 0;
    uint64_t comings_and_goings = 0;
    uint64_t trigger_exits = 0;
  };

  const std::vector<Incident>& incidents() const { return incidents_; }
  void add_incident(Incident incident) { incidents_.push_back(std::move(incident)); }
  // Since the last that were settled.
  /// Of the world, or of a place.
  bool has_comings_and_goings() const { return comings_and_goings_ != settled_.comings_and_goings; }
  bool has_trigger_exits() const { return trigger_exits_ != settled_.trigger_exits; }
  Settled settled() const { return {incidents_.size(), comings_and_goings_, trigger_exits_}; }

  /// While it lasts, state() shows its writes, and nothing else here may be changed.
  Transaction begin() { return {own_state(), tick_}; }
  void apply(std::span<const Row> rows, Settled settled);

  /// Of changes that have been applied. A teleport leaves its player waiting, as in a portal.
  void obey(const Order& order);

  /// It stays the same through a move, and a copy has another.
  std::weak_ptr<const void> identity() const { return identity_.token; }

 private:
  struct Identity {
    Identity() = default;
    Identity(const Identity&) {}
    Identity(Identity&&) = default;
    Identity& operator=(Identity other) {
      token = std::move(other.token);
      return *this;
    }

    std::shared_ptr<const char> token = std::make_shared<const char>();
  };

  State& own_state();
  Player* own_player(PlayerId id) { return const_cast<Player*>(find_player(id)); }
  void recover_from(const Upheaval& upheaval, size_t place_index);
  void tune(Player& player) const;
  /// Those of its cue since the tick before `first`.
  void notice_markers(const Player& player, Tick first);
  void move_to(Player& player, const Place& place) const;

  std::shared_ptr<const Content> content_;
  Tick tick_;
  std::shared_ptr<State> state_;
  LivePlaces places_;
  std::vector<Player> players_;
  IdIndex<PlayerId> player_ids_;
  std::vector<Incident> incidents_;
  /// Whoever was in a world that was stored or forked may be gone, so that counts as one.
  uint64_t comings_and_goings_ = 1;
  uint64_t trigger_exits_ = 0;
  Settled settled_;
  Identity identity_;
};

}  // namespace dw
