#include "client/showcase.h"

#include "simulation/motion/traveler.h"
#include "simulation/rules/belongings.h"

namespace dw {
namespace {

constexpr Generation kOnlyGeneration = 1;

std::vector<std::string> fullest_loadout(const Content& content) {
  constexpr PlayerId kWearer{1};
  State state;
  Transaction change(state, 0);
  for (const Item& item : content.items) {
    // What does not fit beside the rest stays in the satchel.
    if (take_item(change, item, kWearer)) std::ignore = equip_item(content, change, item, kWearer, true);
  }
  return attachments_of(content, state, kWearer);
}

}  // namespace

Showcase::Showcase(std::string_view room, std::string place, ClientHost& host, ContentCache& cache, ClientView& view)
    : view_(view),
      requests_(host),
      download_(requests_, cache, head_manifest_path(room), std::nullopt, {.place = std::move(place)}) {}

void Showcase::advance(Millis now) {
  now_ = now;
  if (is_downloading()) take(download_.advance());
}

void Showcase::finish_request(RequestId id, int status, ByteView body, Millis) {
  if (is_downloading()) take(download_.receive({id, status, body}));
}

void Showcase::take(const Result<std::shared_ptr<const Content>>& downloaded) {
  note(downloaded.and_then([&](const auto& content) { return content ? stage(content) : Result<>(); }));
  status_.progress = download_.progress();
}

Result<> Showcase::stage(std::shared_ptr<const Content> content) {
  const Place& place = *content->find_place(download_.place());
  content_ = content;
  place_.emplace(*content, place);
  const Traveler traveler = spawn_traveler(*place_, 0);
  status_.title = content->title;
  status_.place = place.id;
  status_.place_title = place.title;
  status_.document = content->document_hash;
  status_.position = to_float3(position_in(*place_, traveler));
  status_.yaw = traveler.yaw;
  attachments_ = fullest_loadout(*content);
  return view_.stage(kOnlyGeneration, std::move(content), download_.place());
}

void Showcase::finish_staging(Generation generation, const Result<>& outcome, Millis now) {
  note(outcome);
  if (status_.phase != Phase::Loading) return;
  view_.activate(generation);
  status_.phase = Phase::Playing;
  present_baseline(now);
}

void Showcase::note(const Result<>& outcome) {
  if (outcome) return;
  status_.phase = Phase::Failed;
  status_.reason = outcome.error().message;
}

void Showcase::present_baseline(Millis now) {
  if (status_.phase == Phase::Playing) view_.present({.generation = kOnlyGeneration, .body = Baseline()}, now);
}

ClientStatus Showcase::status() const {
  ClientStatus status = status_;
  status.grounded = !input_.jump;
  return status;
}

std::optional<OwnTraveler> Showcase::own_traveler() const {
  if (status_.phase != Phase::Playing) return std::nullopt;
  const double ticks = now_ / kTickMs;
  return OwnTraveler{
      .pose = {.position = status_.position,
               .yaw = status_.yaw,
               .locomotion = Locomotion{input_.wish().Length(), !input_.jump}},
      .profile = {.attachments = attachments_},
      .tick = static_cast<Tick>(ticks),
      .blend = static_cast<float>(ticks - std::floor(ticks)),
  };
}

}  // namespace dw
