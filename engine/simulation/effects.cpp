#include "simulation/effects.h"

#include <algorithm>

#include "core/limits.h"
#include "core/sorted.h"

namespace dw {
namespace {

struct Asking {
  const Content& content;
  const Story& story;
  PlayerId player;

  bool operator()(const condition::FlagIsSet& asked) const { return story.is_set(asked.flag); }
  bool operator()(const condition::HasItem& asked) const { return story.belongings.owner_of(asked.item) == player; }
  bool operator()(const condition::CarriesItem& asked) const {
    return story.belongings.is_equipped(player, asked.item);
  }
  bool operator()(const condition::DoorIsOpen& asked) const { return story.is_on(content, asked.door); }
  bool operator()(const condition::IsSpawned& asked) const {
    return std::ranges::contains(story.spawned, asked.source, &Spawned::source);
  }
};

bool setting_after(bool before, effect::Setting to) {
  return to == effect::Setting::Toggle ? !before : to == effect::Setting::On;
}

void despawn(Story& story, const std::string& id) {
  erase_sorted(story.props, id);
  erase_sorted(story.spawned, id);
}

std::vector<Spawned> spawned_from(const Story& story, std::string_view source) {
  std::vector<Spawned> found;
  std::ranges::copy_if(story.spawned, std::back_inserter(found),
                       [&](const Spawned& spawned) { return spawned.source == source; });
  return found;
}

struct Running {
  const Content& content;
  Story& story;
  Tick tick;
  const Cause& cause;

  void work(Mechanism::Kind kind, std::string_view id, effect::Setting to) const {
    if (const Mechanism* mechanism = content.find_mechanism(kind, id)) {
      set_mechanism(content, story, *mechanism, setting_after(story.is_on(content, id), to), cause.player);
    }
  }

  void operator()(const effect::SetFlag& set) const {
    const bool before = story.is_set(set.flag);
    if (setting_after(before, set.to) == before || !std::ranges::binary_search(content.flags, set.flag)) return;
    put_sorted(story.flags, {set.flag, !before, story.next_revision()});
  }
  void operator()(const effect::WorkDoor& set) const { work(Mechanism::Kind::Door, set.door, set.to); }
  void operator()(const effect::RunPlatform& set) const { work(Mechanism::Kind::Platform, set.platform, set.to); }

  void operator()(const effect::Give& give) const {
    const Item* item = content.find_item(give.item);
    if (item && story.belongings.take(*item, cause.player, cause.place))
      story.add_event(Event::Kind::Given, item->id, cause);
  }
  void operator()(const effect::Consume& consume) const {
    if (story.belongings.owner_of(consume.item) == cause.player) story.belongings.release(consume.item, true);
  }
  void operator()(const effect::Restore& restore) const {
    if (content.find_item(restore.item) && !story.belongings.is_free(restore.item))
      story.belongings.release(restore.item, false);
  }

  void operator()(const effect::Spawn& spawn) const {
    const Mechanism* listed = content.find_mechanism(Mechanism::Kind::Template, spawn.source);
    if (!listed) return;
    const std::vector<Spawned> earlier = spawned_from(story, spawn.source);
    if (earlier.size() >= find_sorted(content.find_place(listed->place)->templates, spawn.source)->limit) {
      despawn(story, std::ranges::min(earlier, {}, &Spawned::revision).id);
    }
    const EntityRevision revision = story.next_revision();
    put_sorted(story.spawned,
               {concat(spawn.source, "\t", revision), spawn.source, spawn.position, spawn.yaw, tick, revision});
    story.add_event(Event::Kind::Spawned, spawn.source, {cause.player, listed->place, spawn.position});
  }
  void operator()(const effect::Despawn& all) const {
    for (const Spawned& spawned : spawned_from(story, all.source)) despawn(story, spawned.id);
  }

  void operator()(const effect::Say& say) const {
    using enum Event::Kind;
    const Event::Kind said = say.everyone ? SaidToAll : Said;
    story.add_event(say.hint ? (say.everyone ? HintedToAll : Hinted) : said, say.text, cause);
  }
  void operator()(const effect::PlaySound& play) const { story.add_event(Event::Kind::Sounded, play.sound, cause); }
};

void run(const Content& content, Story& story, Tick tick, const Effect& effect, const Cause& cause) {
  if (holds(content, story, effect.conditions, cause.player))
    std::visit(Running{content, story, tick, cause}, effect.change);
}

}  // namespace

bool holds(const Content& content, const Story& story, std::span<const Condition> conditions, PlayerId player) {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return std::visit(Asking{content, story, player}, condition.question) == condition.is;
  });
}

Result<> run_effects(const Content& content, Story& story, Tick tick, std::span<const Effect> effects,
                     const Cause& cause) {
  const auto delayed = std::ranges::count_if(effects, [](const Effect& effect) { return effect.delay_ticks > 0; });
  if (story.scheduled.size() + delayed > kMaxScheduled) {
    return fail(ErrorCode::Limit, "too much is about to happen already; try again in a moment");
  }
  for (const Effect& effect : effects) {
    if (effect.delay_ticks == 0) {
      run(content, story, tick, effect, cause);
    } else {
      const Tick due = tick + effect.delay_ticks;
      story.scheduled.insert(std::ranges::upper_bound(story.scheduled, due, {}, &Scheduled::due),
                             {due, effect.source, cause});
    }
  }
  return {};
}

void run_scheduled(const Content& content, Story& story, Tick tick) {
  auto next = story.scheduled.begin();
  for (; next != story.scheduled.end() && next->due <= tick; ++next) {
    if (const Result<Effect> effect = read_effect(next->effect)) run(content, story, tick, *effect, next->cause);
  }
  story.scheduled.erase(story.scheduled.begin(), next);
}

void set_mechanism(const Content& content, Story& story, const Mechanism& mechanism, bool on, PlayerId player) {
  if (story.is_on(content, mechanism.id) == on) return;
  put_sorted(story.mechanisms, {mechanism.id, on, story.next_revision()});
  if (mechanism.kind != Mechanism::Kind::Door) return;
  const Vec3 position = content.find_place(mechanism.place)->find_object(mechanism.id)->pose.position;
  story.add_event(on ? Event::Kind::Opened : Event::Kind::Closed, mechanism.id,
                  {player, mechanism.place, to_float3(position)});
}

}  // namespace dw
