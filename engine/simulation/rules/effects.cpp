#include "simulation/rules/effects.h"

#include <bit>

#include "simulation/rules/belongings.h"
#include "simulation/rules/objects.h"

namespace dw {
namespace {

/// Metres. A page plays nothing from further than 40 m from its camera, which may be well behind its traveler.
constexpr float kEarshot = 60;
constexpr float kBurstSight = 120;

/// Answers each kind of condition.
struct Asker {
  const Content& content;
  const State& state;
  PlayerId player;

  bool operator()(const condition::FlagIsSet& asked) const { return is_set(state, asked.flag); }
  bool operator()(const condition::HasItem& asked) const {
    return count_of(content, state, player, asked.item) >= asked.count;
  }
  bool operator()(const condition::CarriesItem& asked) const { return is_carried(content, state, player, asked.item); }
  bool operator()(const condition::DoorIsOpen& asked) const { return is_on(content, state, asked.door); }
  bool operator()(const condition::IsSpawned& asked) const {
    const Mechanism* listed = content.find_mechanism(Mechanism::Kind::Template, asked.source);
    return listed && !spawned_from(state, listed->id, listed->place).empty();
  }
};

bool setting_after(bool before, effect::Setting to) {
  return to == effect::Setting::Toggle ? !before : to == effect::Setting::On;
}

/// Carries out each kind of effect.
struct Runner {
  const Content& content;
  Transaction& change;
  const Cause& cause;
  const State& state = change.state();

  void operator()(const effect::SetFlag& set) const {
    const bool before = is_set(state, set.flag);
    if (setting_after(before, set.to) == before || !std::ranges::binary_search(content.flags, set.flag)) return;
    change.put(of_room(set.flag), Flag{!before});
  }

  void operator()(const effect::WorkDoor& set) const { work(Mechanism::Kind::Door, set.door, set.to); }
  void operator()(const effect::RunPlatform& set) const { work(Mechanism::Kind::Platform, set.platform, set.to); }

  void operator()(const effect::Give& give) const {
    const Item* item = content.find_item(give.item);
    if (item && give_items(change, *item, cause.player, give.count, cause.place))
      play_sound(change, "take", cause.place, cause.position);
  }

  void operator()(const effect::Consume& consume) const {
    if (const Item* item = content.find_item(consume.item)) use_up_items(change, *item, cause.player, consume.count);
  }

  void operator()(const effect::Restore& restore) const {
    if (content.find_item(restore.item) && !is_free(state, restore.item)) release_item(change, restore.item, false);
  }

  void operator()(const effect::Spawn& spawn) const {
    const Mechanism* listed = content.find_mechanism(Mechanism::Kind::Template, spawn.source);
    if (!listed) return;
    dw::spawn(content, change, *listed, {.position = spawn.position, .yaw = spawn.yaw});
    play_sound(change, "appear", listed->place, spawn.position);
  }

  void operator()(const effect::Despawn& despawn) const {
    if (const Mechanism* listed = content.find_mechanism(Mechanism::Kind::Template, despawn.source))
      despawn_all_but(change, *listed, 0);
  }

  void operator()(const effect::Say& say) const {
    change.emit(say.everyone ? Address::room() : Address::only(cause.player),
                {say.hint ? Event::Kind::Hint : Event::Kind::Words, say.text});
  }

  void operator()(const effect::PlaySound& play) const { play_sound(change, play.sound, cause.place, cause.position); }

  void operator()(const effect::Burst& burst) const {
    show_burst(change, burst.style, cause.place, burst.position.value_or(cause.position));
  }

  void work(Mechanism::Kind kind, std::string_view id, effect::Setting to) const {
    const Mechanism* mechanism = content.find_mechanism(kind, id);
    if (mechanism) set_mechanism(content, change, *mechanism, setting_after(is_on(content, state, id), to));
  }
};

void run(const Content& content, Transaction& change, const Effect& effect, const Cause& cause) {
  if (holds(content, change.state(), effect.conditions, cause.player))
    std::visit(Runner{content, change, cause}, effect.change);
}

}  // namespace

bool holds(const Content& content, const State& state, std::span<const Condition> conditions, PlayerId player) {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return std::visit(Asker{content, state, player}, condition.question) == condition.is;
  });
}

Result<> run_effects(const Content& content, Transaction& change, std::span<const Effect> effects, const Cause& cause) {
  return change.attempt([&]() -> Result<> {
    for (const Effect& effect : effects) {
      if (effect.delay_ticks == 0) {
        run(content, change, effect, cause);
      } else if (change.state().all<Scheduled>().size() < kMaxScheduled) {
        schedule(change, {change.tick() + effect.delay_ticks, effect.source, cause});
      } else {
        return fail(ErrorCode::Limit, "too much is about to happen already; try again in a moment");
      }
    }
    return {};
  });
}

void schedule(Transaction& change, Scheduled scheduled) {
  const std::string name = sortable(scheduled.due) + sortable(change.next_revision());
  change.put(of_room(name), std::move(scheduled));
}

bool is_anything_due(const State& state, Tick tick) {
  return !state.all<Scheduled>().empty() && state.all<Scheduled>().begin()->second.value.due <= tick;
}

void run_scheduled(const Content& content, Transaction& change) {
  while (is_anything_due(change.state(), change.tick())) {
    const auto [key, row] = *change.state().all<Scheduled>().begin();
    change.erase<Scheduled>(key);
    if (const Result<Effect> effect = read_effect(row.value.effect)) run(content, change, *effect, row.value.cause);
  }
}

void set_mechanism(const Content& content, Transaction& change, const Mechanism& mechanism, bool on) {
  if (is_on(content, change.state(), mechanism.id) == on) return;
  change.put(of_object(mechanism.id), Switch{on});
  if (mechanism.kind != Mechanism::Kind::Door) return;
  const Vec3 position = content.find_place(mechanism.place)->find_object(mechanism.id)->pose.position;
  play_sound(change, on ? "open" : "close", mechanism.place, to_float3(position));
}

void play_sound(Transaction& change, std::string sound, const std::string& place, const Float3& position) {
  change.emit(Address::near(place, position, kEarshot), {Event::Kind::Sound, std::move(sound), position});
}

void show_burst(Transaction& change, std::string style, const std::string& place, const Float3& position) {
  change.emit(Address::near(place, position, kBurstSight), {Event::Kind::Burst, std::move(style), position});
}

}  // namespace dw
