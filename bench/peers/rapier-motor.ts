// Rapier's character controller, with Darkwind's capsule, slope, step and snap.

import RAPIER from '@dimforge/rapier3d-compat';
import { MathUtils, type QuaternionLike, type Vector3Like } from 'three';
import { CAPSULE, TICKS_PER_SECOND } from './walking.ts';

await RAPIER.init();

const GRAVITY = 22;
const JUMP_SPEED = 7.14;
const SKIN = 0.01;
const STEP_HEIGHT = 0.45;
const SNAP_DISTANCE = 0.5;
const CHARACTER_KG = 70;
/** A membership and a filter. Characters meet nothing by themselves, and their moves meet all but characters. */
const OF_CHARACTERS = 0x0001_0000;
const OF_MOVES = 0xffff_fffe;
const MAX_SLOPE_DEGREES = 50.5;

export type Solid =
  { position: Vector3Like; rotation: QuaternionLike; size: Vector3Like } | { positions: number[]; indices: number[] };

function describe(solid: Solid): RAPIER.ColliderDesc {
  if ('indices' in solid) {
    return RAPIER.ColliderDesc.trimesh(new Float32Array(solid.positions), new Uint32Array(solid.indices));
  }
  const { position, rotation, size } = solid;
  return RAPIER.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2)
    .setTranslation(position.x, position.y, position.z)
    .setRotation(rotation);
}

/**
 * Characters are colliders without a body, which pass through each other as travelers do. Where nothing else moves, the
 * world is stepped only once, to index the solids, so Rapier pays for nothing but their moves.
 */
export class RapierScene {
  readonly world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  readonly controller = this.world.createCharacterController(SKIN);

  constructor(solids: Solid[], { shovesBodies = false } = {}) {
    for (const solid of solids) this.world.createCollider(describe(solid));
    this.world.step();
    this.controller.setApplyImpulsesToDynamicBodies(shovesBodies);
    this.controller.setCharacterMass(CHARACTER_KG);
    this.controller.enableAutostep(STEP_HEIGHT, CAPSULE.radius, false);
    this.controller.enableSnapToGround(SNAP_DISTANCE);
    this.controller.setMaxSlopeClimbAngle(MathUtils.degToRad(MAX_SLOPE_DEGREES));
  }
}

export class RapierMotor {
  readonly position: { x: number; y: number; z: number };
  readonly #controller: RAPIER.KinematicCharacterController;
  readonly #collider: RAPIER.Collider;
  #rising = 0;
  #grounded = false;

  constructor({ world, controller }: RapierScene, center: Vector3Like) {
    this.position = { ...center };
    this.#controller = controller;
    this.#collider = world.createCollider(RAPIER.ColliderDesc.capsule(CAPSULE.halfHeight, CAPSULE.radius));
    this.#collider.setCollisionGroups(OF_CHARACTERS);
    this.#collider.setTranslation(center);
  }

  /** One tick at this horizontal velocity. */
  step(x: number, z: number, jump = false): void {
    const seconds = 1 / TICKS_PER_SECOND;
    if (this.#grounded) this.#rising = jump ? JUMP_SPEED : 0;
    this.#rising -= GRAVITY * seconds;
    this.#controller.computeColliderMovement(
      this.#collider,
      {
        x: x * seconds,
        y: this.#rising * seconds,
        z: z * seconds,
      },
      undefined,
      OF_MOVES,
    );
    const moved = this.#controller.computedMovement();
    this.#grounded = this.#controller.computedGrounded();
    this.position.x += moved.x;
    this.position.y += moved.y;
    this.position.z += moved.z;
    this.#collider.setTranslation(this.position);
  }
}
