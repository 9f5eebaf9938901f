#pragma once

#include <initializer_list>

#include "support/simulated_site.h"

namespace dw {

/// A point on the map. Heights are the ground's business.
struct Spot {
  float x = 0;
  float z = 0;
};

enum class Pace { Walk, Run };

/// Plays a client with only what a person has: the stick, the buttons, and what is on the screen. Each verb runs the
/// site's clock until it is done, and throws, saying where the traveler is, if it cannot be.
class Pilot {
 public:
  Pilot(SimulatedSite& site, std::string name) : site_(site), name_(std::move(name)) { enter({}); }

  void go(std::initializer_list<Spot> path, Pace pace = Pace::Walk);
  /// Whether it got there in the time.
  bool tries(Spot target, Pace pace, Millis limit);
  /// Heads for the target, jumps when it is `takeoff` metres away, and lands.
  void leap(Spot target, float takeoff, Pace pace = Pace::Walk);
  /// Heads for the target until a portal or a fall has taken the traveler elsewhere.
  void vanish_toward(Spot target);

  /// Waits for this prompt and accepts it, then reads any dialogue to its end.
  void choose(std::string_view prompt);
  /// The same for the second prompt, which pushes or throws.
  void choose_other(std::string_view prompt);
  /// Walks up to an object first, wherever it moves meanwhile.
  void approach(std::string_view object, std::string_view prompt);
  /// These pick an item's entry in the satchel.
  void carry(std::string_view name) { equip(name, true); }
  void stow(std::string_view name) { equip(name, false); }

  void wait_until(std::string_view what, const std::function<bool()>& done, Millis limit = 60'000);
  void quit() { player_->quit(); }
  /// Opens the page again, after quit().
  void come_back() { enter(player_->token); }

  ClientStatus status() const { return player_->status(); }
  Vec3 position() const { return player_->position(); }
  /// Where an object of the traveler's place is drawn.
  Vec3 sees(std::string_view object) const;
  /// How many things spawned from a template are drawn.
  size_t count_spawned(std::string_view source) const;
  /// The attachments on the other travelers.
  std::vector<std::string> sees_carried() const;
  bool has(std::string_view item_name) const;
  /// The messages, pages and [sounds] since the last call, one to a line.
  std::string take_words();

 private:
  void enter(std::string token);
  void equip(std::string_view name, bool carried);
  void glance();
  void steer(Spot target, Pace pace, bool jump = false);
  void stand();
  float distance_to(Spot target) const;
  bool within(Millis limit, const std::function<bool()>& done);

  SimulatedSite& site_;
  std::string name_;
  SimulatedPlayer* player_ = nullptr;
  std::string words_;
};

}  // namespace dw
