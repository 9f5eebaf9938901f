#include "hosting/props/prop_world.h"

#include "core/check.h"
#include "hosting/props/limits.h"
#include "hosting/props/scenery.h"
#include "physics/motor_settings.h"

// After core/math.h, which brings the Jolt.h that these need.
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

namespace dw::props {
namespace {

constexpr uint32_t kScratchBytes = 8 << 20;
/// How far props may sink into things, in metres. Jolt's usual 2 cm shows on anything small enough to carry.
constexpr float kSlop = 0.002F;
/// In radians a second. At Jolt's usual limit, a small ball skids instead of rolling.
constexpr float kMaxSpin = 150;
/// A shoved prop outruns its traveler by this many m/s for each metre that they overlap, up to a limit.
constexpr float kEscapeRate = 10;
constexpr float kMaxEscapeSpeed = 1;

/// Where a shover is deepest in a body. The axis points into the body.
std::optional<JPH::CollideShapeResult> find_contact(const JPH::Body& body, const Shover& shover) {
  // Jolt has no capsule without a cylinder.
  const JPH::CapsuleShape capsule(std::max(shover.capsule.half_height, kSlop), shover.capsule.radius);
  JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> deepest;
  JPH::CollisionDispatch::sCollideShapeVsShape(&capsule, body.GetShape(), Vec3::sOne(), Vec3::sOne(),
                                               Mat44::sTranslation(shover.center), body.GetCenterOfMassTransform(), {},
                                               {}, {}, deepest);
  return deepest.HadHit() ? std::optional(deepest.mHit) : std::nullopt;
}

}  // namespace

PropWorld::PropWorld(const CollisionSet& fixed) : scratch_(kScratchBytes), footings_(kMaxBodies) {
  layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
  system_.Init(kMaxBodies, 1, 2 * kMaxContacts, kMaxContacts, layers_, any_layer_, any_pair_);
  system_.SetGravity({0, -kGravity, 0});
  system_.SetContactListener(this);
  system_.SetCombineFriction(
      [](const JPH::Body& first, const JPH::SubShapeID&, const JPH::Body& second, const JPH::SubShapeID&) {
        return std::min(first.GetFriction(), second.GetFriction());
      });
  JPH::PhysicsSettings settings;
  settings.mPenetrationSlop = kSlop;
  settings.mAllowSleeping = false;
  system_.SetPhysicsSettings(settings);
  add_scenery(fixed, JPH::EMotionType::Static, {});
}

JPH::BodyID PropWorld::add(const Prop& prop, const JPH::Shape& shape, const Motion& motion) {
  JPH::BodyCreationSettings settings(&shape, motion.pose.position, motion.pose.rotation.Normalized(),
                                     JPH::EMotionType::Dynamic, 0);
  settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
  settings.mEnhancedInternalEdgeRemoval = true;
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  settings.mMassPropertiesOverride.mMass = prop.mass_kg;
  settings.mFriction = prop.friction;
  settings.mRestitution = prop.bounce;
  settings.mMaxAngularVelocity = kMaxSpin;
  settings.mMaxLinearVelocity = physics::kTerminalFallSpeed;
  const JPH::BodyID id = bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
  DW_CHECK(!id.IsInvalid());
  bodies().SetLinearAndAngularVelocity(id, motion.velocity, motion.spin);
  return id;
}

JPH::BodyID PropWorld::add_scenery(const CollisionSet& colliders, JPH::EMotionType motion, BodyKey key) {
  JPH::BodyCreationSettings settings(scenery_shape(colliders), Vec3::sZero(), Quat::sIdentity(), motion, 0);
  // The lesser friction of a pair counts, and the greater bounce, so a prop's own always do.
  settings.mFriction = 1;
  settings.mUserData = std::to_underlying(key);
  const JPH::BodyID id = bodies().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
  DW_CHECK(!id.IsInvalid());
  return id;
}

void PropWorld::remove(JPH::BodyID prop) {
  bodies().RemoveBody(prop);
  bodies().DestroyBody(prop);
}

// An impulse, where a kinematic capsule would have endless strength and press props through walls.
void PropWorld::shove(JPH::BodyID prop, const Shover& shover) {
  const JPH::Body& shoved = body(prop);
  const std::optional<JPH::CollideShapeResult> contact = find_contact(shoved, shover);
  if (!contact) return;

  // Level with the centre of mass, so that feet neither tread a prop into the floor nor scoop it up.
  const Vec3 center = shoved.GetCenterOfMassPosition();
  const Vec3 arm = horizontal(contact->mContactPointOn2 - center);
  const Vec3 away = horizontal(center - shover.center).NormalizedOr(Vec3::sZero());
  const Vec3 way = horizontal(contact->mPenetrationAxis).NormalizedOr(away);
  const float closing = way.Dot(shover.velocity - shoved.GetPointVelocityCOM(arm));
  if (closing < kMinShoveSpeed) return;

  const Vec3 torque = arm.Cross(way);
  const float ease = shoved.GetMotionProperties()->GetInverseMass() + torque.Dot(shoved.GetInverseInertia() * torque);
  const float escape = std::min(kEscapeRate * contact->mPenetrationDepth, kMaxEscapeSpeed);
  bodies().AddImpulse(prop, way * std::min((closing + escape) / ease, kShoveForce * kTickSeconds), center + arm);
}

void PropWorld::step(std::span<const MovingBody> bodies) {
  drive(bodies);
  std::ranges::fill(footings_, Footing{});
  // Its only errors say that kMaxContacts was reached.
  std::ignore = system_.Update(kTickSeconds, 1, &scratch_, &jobs_);
  resist_rolling();
}

void PropWorld::resist_rolling() {
  const JPH::BodyID* active = system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
  for (const JPH::BodyID id : std::span(active, system_.GetNumActiveBodies(JPH::EBodyType::RigidBody))) {
    const JPH::Body& prop = body(id);
    if (!prop.IsDynamic() || footings_[id.GetIndex()].ground.IsInvalid()) continue;
    const Vec3 spin = prop.GetAngularVelocity();
    const float speed = spin.Length() * prop.GetShape()->GetLocalBounds().GetExtent().ReduceMax();
    const float loss = kRollingDrag * kTickSeconds;
    bodies().SetAngularVelocity(id, speed > loss ? spin * (1 - loss / speed) : Vec3::sZero());
  }
}

void PropWorld::drive(std::span<const MovingBody> moving) {
  std::erase_if(driven_, [&](const auto& entry) {
    const bool gone = !std::ranges::contains(moving, entry.first, &MovingBody::key);
    if (gone) remove(entry.second);
    return gone;
  });
  for (const MovingBody& mover : moving) {
    JPH::BodyID& id = driven_[mover.key];
    if (id.IsInvalid()) id = add_scenery(*mover.colliders, JPH::EMotionType::Kinematic, mover.key);
    bodies().SetPositionAndRotation(id, mover.previous.position, mover.previous.rotation, JPH::EActivation::Activate);
    bodies().MoveKinematic(id, mover.current.position, mover.current.rotation, kTickSeconds);
  }
}

void PropWorld::OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& contact,
                               JPH::ContactSettings&) {
  const float upward = contact.mWorldSpaceNormal.GetY();
  const JPH::Body& above = upward > 0 ? second : first;
  const JPH::Body& below = upward > 0 ? first : second;
  Footing& footing = footings_[above.GetID().GetIndex()];
  if (std::abs(upward) > footing.upward) footing = {below.GetID(), std::abs(upward)};
}

Motion PropWorld::motion_of(JPH::BodyID prop) const {
  const JPH::Body& moved = body(prop);
  return {{moved.GetPosition(), moved.GetRotation()}, moved.GetLinearVelocity(), moved.GetAngularVelocity()};
}

BodyKey PropWorld::support_of(JPH::BodyID prop) const {
  // Props that lean on each other can make a ring.
  for (size_t hops = 0; hops < kMaxBodies && !prop.IsInvalid(); ++hops) {
    if (!body(prop).IsDynamic()) return static_cast<BodyKey>(body(prop).GetUserData());
    prop = footings_[prop.GetIndex()].ground;
  }
  return {};
}

}  // namespace dw::props
