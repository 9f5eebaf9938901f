#include "presentation/scene/drawing/traveler_drawer.h"

#include "core/profile.h"
#include "physics/motor.h"
#include "presentation/scene/budgets.h"
#include "presentation/scene/drawing/hands.h"

namespace dw {
namespace {

/// In m/s. A slower traveler does not count as walking.
constexpr float kMinWalkingSpeed = 0.1F;

}  // namespace

TravelerDrawer::TravelerDrawer(const ScenePlan& plan, Animators& animators) : plan_(&plan) {
  animators_.reserve(plan.avatars.size());
  for (const PlannedAvatar& planned : plan.avatars) {
    animators_.push_back(animators.obtain(planned.avatar->character, plan.content->cues, planned.avatar->scale()));
    palette_.resize(std::max(palette_.size(), plan.palettes[planned.palette].layout.size()));
  }
}

void TravelerDrawer::draw(const FrameContext& frame, const LivePlace& live, const ShownPlace& shown,
                          const Detail& detail) {
  DW_ZONE();
  matrices_left_ = detail.crowd_matrices;
  stand_ins_ = attachments_ = 0;
  holders_.clear();
  for (const LiveProp& prop : live.props()) {
    if (prop.holder != PlayerId{}) holders_.insert(std::ranges::upper_bound(holders_, prop.holder), prop.holder);
  }
  const ShownTravelers& travelers = shown.travelers();
  if (const ShownTraveler* own = travelers.own()) {
    if (const std::optional<float> height = draw_traveler(frame, live, *own, true))
      frame.list.set_own_head(Nameplates::project(frame.camera, own->pose.position + Vec3(0, *height, 0)));
    if (frame.camera.is_first_person) draw_hands(frame, live, *own);
  }

  candidates_.clear();
  const auto consider = [&](const ShownTravelers::Remote& remote) {
    if (remote.motion.sample_count() == 0 || remote.shown.size == 0) return;
    candidates_.push_back({(remote.shown.pose.position - frame.center).LengthSq(), &remote.shown});
  };
  for (const auto& [id, remote] : travelers.remotes()) consider(remote);
  std::ranges::for_each(travelers.shrinking(), consider);
  std::ranges::sort(candidates_, {}, [](const Candidate& one) { return std::pair(one.distance_sq, one.traveler->id); });

  uint32_t drawn = 0;
  for (const auto& [distance_sq, traveler] : candidates_) {
    // The player's own place is kept even while it is hidden, or the furthest traveler would flicker.
    if (drawn + 1 == kMaxShownTravelers) break;
    const std::optional<float> height = draw_traveler(frame, live, *traveler, false);
    if (!height) continue;
    ++drawn;
    if (traveler->size < 1) continue;
    Nameplates::Bearer bearer{std::to_underlying(traveler->id), false, traveler->profile.name};
    if (const auto badge = live.badges().find(traveler->id); badge != live.badges().end()) {
      bearer.team = badge->second.team;
      bearer.look = &badge->second.look;
    }
    frame.label(bearer, traveler->pose.position + Vec3(0, *height, 0));
  }
}

std::optional<size_t> TravelerDrawer::avatar_of(const ShownTraveler& traveler) const {
  const std::string& id = traveler.profile.avatar;
  const auto found =
      std::ranges::find_if(plan_->avatars, [&](const PlannedAvatar& each) { return each.avatar->id == id; });
  if (found != plan_->avatars.end()) return found - plan_->avatars.begin();
  return plan_->avatars.empty() || plan_->content->offers_avatar(id) ? std::nullopt : std::optional<size_t>(0);
}

std::optional<float> TravelerDrawer::draw_traveler(const FrameContext& frame, const LivePlace& live,
                                                   const ShownTraveler& traveler, bool is_own) {
  const ShownPose& pose = traveler.pose;
  frame.sounds.add_footfall(traveler.footfall, pose.position - Vec3(0, kFeetOffset, 0), pose.locomotion.speed, is_own);
  const Vec3 center = pose.position - Vec3(0, kFeetOffset * (1 - traveler.size), 0);
  const Subject subject{
      traveler, is_own,
      Mat44::sRotationTranslation(yaw_rotation(pose.yaw), center).PreScaled(Vec3::sReplicate(traveler.size))};
  const std::optional<size_t> avatar = avatar_of(traveler);
  return avatar ? draw_avatar(frame, live, subject, *avatar) : draw_figure(frame, subject);
}

std::optional<float> TravelerDrawer::draw_figure(const FrameContext& frame, const Subject& subject) {
  const Drawable& figure = plan_->figures[subject.traveler.profile.coat % plan_->figures.size()];
  if ((subject.is_own && frame.camera.inside_traveler) ||
      !frame.culler.is_seen_or_shades(placed(figure.bounds, subject.body)))
    return std::nullopt;
  frame.list.add(figure, subject.body);
  stand_ins_ += !subject.is_own;
  return kFeetOffset;
}

Direction TravelerDrawer::direct(const FrameContext& frame, const LivePlace& live, const Subject& subject,
                                 const Avatar& avatar) const {
  const ShownTraveler& traveler = subject.traveler;
  Direction direction{.root = subject.body * avatar.placement,
                      .facing = yaw_rotation(traveler.pose.yaw),
                      .locomotion = traveler.pose.locomotion,
                      .gait = traveler.gait,
                      .clock = frame.time.travelers + idle_stagger_seconds(std::to_underlying(traveler.id)),
                      .cue = traveler.pose.cue,
                      .is_present = subject.is_own,
                      .is_afloat = traveler.size < 1,
                      .mouth = traveler.mouth};
  if (traveler.is_talking) direction.facts |= facts(Fact::Talking);
  if (std::ranges::binary_search(holders_, traveler.id)) direction.facts |= facts(Fact::Carrying);
  if (!traveler.loadout.attachments().empty()) direction.facts |= facts(Fact::Equipped);
  if (const auto badge = live.badges().find(traveler.id); badge != live.badges().end() && badge->second.look.stance)
    direction.stance = *badge->second.look.stance;
  if (const std::optional<Rehearsed>& rehearsal = traveler.rehearsal) {
    direction.facts |= rehearsal->facts;
    direction.stance = rehearsal->stance;
    direction.is_afloat = true;
  }
  return direction;
}

std::optional<float> TravelerDrawer::draw_avatar(const FrameContext& frame, const LivePlace& live,
                                                 const Subject& subject, size_t index) {
  const auto& [avatar, batch, sockets, standing] = plan_->avatars[index];
  const ShownTraveler& traveler = subject.traveler;
  const std::span<const uint32_t> carried = traveler.loadout.attachments();
  const PaletteLayout& layout = plan_->palettes[batch].layout;
  Animator& animator = *animators_[index];
  const Direction direction = direct(frame, live, subject, *avatar);
  Cast::Member& member = frame.cast.advance(Cast::id_of(traveler.id), animator, direction);

  if (!subject.is_own && layout.size() > matrices_left_) return draw_figure(frame, subject);
  // No clip takes it this far from where it stands.
  const AABox reach(subject.body.GetTranslation(), 2 * standing.GetSize().Length() + 2);
  const bool shines = !avatar->lights.empty() || std::ranges::any_of(carried, [&](uint32_t each) {
    return !plan_->attachments[each].lights.empty();
  });
  if (!shines && !frame.culler.is_seen_or_shades(reach)) return std::nullopt;

  const std::span<const Mat44> nodes =
      frame.cast.pose(member, animator, direction, subject.is_own ? Cast::Part::Own : Cast::Part::Traveler);
  const std::span<Mat44> palette = std::span(palette_).first(layout.size());
  const AABox body_bounds = layout.write(nodes, palette);
  AABox bounds = body_bounds;
  const auto for_each_carried = [&](const auto& visit) {
    for (const uint32_t each : carried) {
      if (const std::optional<Socket>& socket = sockets[each])
        visit(plan_->attachments[each], nodes[socket->node] * socket->offset);
    }
  };
  for_each_carried([&](const Drawable& item, const Mat44& socket) {
    bounds.Encapsulate(placed(item.bounds, socket));
    frame.shine(item.lights, socket);
  });
  for (const uint32_t each : avatar->lights) {
    const ModelLight& own = avatar->model().lights[each];
    frame.list.add_light(Light::of(own, avatar->model(), 1).placed(nodes[own.node]));
  }
  if ((subject.is_own && frame.camera.inside_traveler) || !frame.culler.is_seen_or_shades(bounds)) return std::nullopt;

  member.performance.morph(animator, layout, palette);
  const std::vector<Color>& coats = plan_->content->rig->coats;
  frame.list.add_palette(batch, palette, body_bounds, coats[traveler.profile.coat % coats.size()]);
  for_each_carried([&](const Drawable& item, const Mat44& socket) {
    frame.list.add(item, socket);
    attachments_ += !subject.is_own;
  });
  if (!subject.is_own) matrices_left_ -= layout.size();
  return standing.mMax.GetY();
}

void TravelerDrawer::draw_hands(const FrameContext& frame, const LivePlace& live, const ShownTraveler& own) const {
  const Performance* performance = frame.cast.find(Cast::id_of(own.id));
  const CueTime cue = performance ? performance->playback().cue : own.pose.cue;
  for (const uint32_t each : own.loadout.attachments()) {
    const Drawable& item = plan_->attachments[each];
    if (const std::optional<Mat44> socket = item_in_view(frame.camera, live.cues(), each, item.bounds, cue, own.gait))
      frame.list.add(item, *socket);
  }
}

view::Census TravelerDrawer::take_census(const ShownTravelers& travelers, size_t palette_size) const {
  uint32_t walking = 0;
  uint32_t stalled = 0;
  uint32_t samples = 0;
  uint32_t rigged = 0;
  uint32_t acting = 0;
  Millis delay_ms = 0;
  for (const auto& [id, remote] : travelers.remotes()) {
    const ShownPose& pose = remote.shown.pose;
    walking += pose.locomotion.grounded && pose.locomotion.speed >= kMinWalkingSpeed;
    stalled += pose.stalled;
    samples += static_cast<uint32_t>(remote.motion.sample_count());
    rigged += avatar_of(remote.shown).has_value();
    acting += pose.cue.key != CueKey{} || pose.locomotion.is_sitting;
    delay_ms = std::max(delay_ms, remote.motion.clock().delay_ms());
  }
  const PaletteLayout* layout = plan_->avatars.empty() ? nullptr : &plan_->palettes.front().layout;
  return {static_cast<uint32_t>(travelers.remotes().size()),
          rigged,
          walking,
          stalled,
          attachments_,
          samples,
          static_cast<float>(delay_ms),
          static_cast<uint32_t>(palette_size),
          layout ? layout->joint_count() : 0,
          layout ? static_cast<uint32_t>(count_draws(*plan_->content->rig)) : 0,
          layout ? layout->triangle_count() : 0,
          layout ? static_cast<uint32_t>(layout->size()) : 0,
          static_cast<uint32_t>(plan_->avatars.size()),
          stand_ins_,
          acting};
}

}  // namespace dw
