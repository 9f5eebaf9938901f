#include "simulation/effects.h"

#include <algorithm>

#include "core/limits.h"
#include "core/sorted.h"

namespace dw {
namespace {

bool is_true(const Content& content, const Story& story, const Condition& condition, PlayerId player) {
  switch (condition.kind) {
    case Condition::Kind::Flag:
      return story.is_set(condition.subject);
    case Condition::Kind::Item:
      return story.belongings.owner_of(condition.subject) == player;
    case Condition::Kind::Carried:
      return story.belongings.is_equipped(player, condition.subject);
    case Condition::Kind::Door:
      return story.is_on(content, condition.subject);
    case Condition::Kind::Spawned:
      return std::ranges::contains(story.spawned, condition.subject, &Spawned::source);
  }
  return false;
}

bool setting_after(bool before, Effect::Setting to) {
  return to == Effect::Setting::Toggle ? !before : to == Effect::Setting::On;
}

void set_flag(const Content& content, Story& story, const Effect& effect) {
  const bool before = story.is_set(effect.subject);
  if (setting_after(before, effect.to) == before || !std::ranges::binary_search(content.flags, effect.subject)) return;
  put_sorted(story.flags, {effect.subject, !before, story.next_revision()});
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

void spawn(const Place& place, Story& story, Tick tick, const Effect& effect, PlayerId player) {
  const std::vector<Spawned> earlier = spawned_from(story, effect.subject);
  if (earlier.size() >= find_sorted(place.templates, effect.subject)->limit) {
    despawn(story, std::ranges::min(earlier, {}, &Spawned::revision).id);
  }
  const EntityRevision revision = story.next_revision();
  put_sorted(story.spawned,
             {concat(effect.subject, "\t", revision), effect.subject, effect.position, effect.yaw, tick, revision});
  story.add_event(Event::Kind::Spawned, effect.subject, {player, place.id, effect.position});
}

void run_on_mechanism(const Content& content, Story& story, Tick tick, const Effect& effect, PlayerId player) {
  const Mechanism* mechanism = find_sorted(content.mechanisms, effect.subject);
  if (!mechanism) return;
  if (mechanism->kind != Mechanism::Kind::Template) {
    if (effect.kind != (mechanism->kind == Mechanism::Kind::Door ? Effect::Kind::Door : Effect::Kind::Platform)) return;
    set_mechanism(content, story, *mechanism, setting_after(story.is_on(content, mechanism->id), effect.to), player);
  } else if (effect.kind == Effect::Kind::Spawn) {
    spawn(*content.find_place(mechanism->place), story, tick, effect, player);
  } else if (effect.kind == Effect::Kind::Despawn) {
    for (const Spawned& spawned : spawned_from(story, effect.subject)) despawn(story, spawned.id);
  }
}

void run_on_item(const Content& content, Story& story, const Effect& effect, const Cause& cause) {
  const Item* item = content.find_item(effect.subject);
  if (!item) return;
  Belongings& belongings = story.belongings;
  if (effect.kind == Effect::Kind::Give) {
    if (belongings.take(*item, cause.player, cause.place)) story.add_event(Event::Kind::Given, item->id, cause);
  } else if (effect.kind == Effect::Kind::Restore) {
    if (!belongings.is_free(item->id)) belongings.release(item->id, false);
  } else if (belongings.owner_of(item->id) == cause.player) {
    belongings.release(item->id, true);
  }
}

Event::Kind kind_of_saying(const Effect& effect) {
  using enum Event::Kind;
  if (effect.hint) return effect.everyone ? HintedToAll : Hinted;
  return effect.everyone ? SaidToAll : Said;
}

void run(const Content& content, Story& story, Tick tick, const Effect& effect, const Cause& cause) {
  if (!holds(content, story, effect.conditions, cause.player)) return;
  switch (effect.kind) {
    case Effect::Kind::Flag:
      return set_flag(content, story, effect);
    case Effect::Kind::Door:
    case Effect::Kind::Platform:
    case Effect::Kind::Spawn:
    case Effect::Kind::Despawn:
      return run_on_mechanism(content, story, tick, effect, cause.player);
    case Effect::Kind::Give:
    case Effect::Kind::Consume:
    case Effect::Kind::Restore:
      return run_on_item(content, story, effect, cause);
    case Effect::Kind::Say:
      return story.add_event(kind_of_saying(effect), effect.subject, cause);
    case Effect::Kind::Sound:
      return story.add_event(Event::Kind::Sounded, effect.subject, cause);
  }
}

}  // namespace

bool holds(const Content& content, const Story& story, std::span<const Condition> conditions, PlayerId player) {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return is_true(content, story, condition, player) == condition.is;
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
      story.scheduled.insert(std::ranges::upper_bound(story.scheduled, due, {}, &Scheduled::due), {due, effect, cause});
    }
  }
  return {};
}

void run_scheduled(const Content& content, Story& story, Tick tick) {
  auto next = story.scheduled.begin();
  for (; next != story.scheduled.end() && next->due <= tick; ++next)
    run(content, story, tick, next->effect, next->cause);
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
