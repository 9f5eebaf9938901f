// The busy world as a Colyseus room, with Rapier. All share one state, since its manual advises against views of
// large ones. In its favour, the fields are quantized, nothing is stored, no script is sandboxed, and nothing looks
// ahead for someone to crush.

import { type Client, Room } from '@colyseus/core';
import { schema, t } from '@colyseus/schema';
import RAPIER from '@dimforge/rapier3d-compat';
import { MathUtils, Vector3, type Vector3Like } from 'three';
import * as busy from '../crowd/busy.ts';
import { SIDE_METRES, type Triple } from '../crowd/world.ts';
import { crowdSolids, floatsOf, turnAboutY, type Walker, walk } from './colyseus-common.ts';
import { MOVE, SENDS_PER_SECOND, USE } from './colyseus-contract.ts';
import { RapierMotor, RapierScene } from './rapier-motor.ts';
import { between, CAPSULE, STANDING_HEIGHT, TICKS_PER_SECOND } from './walking.ts';

const REACH = 2;
/** In m/s. */
const PUSH_SPEED = 4;
const THROW_SPEED = 7.5;
const DOOR_TICKS = 36;

const metres = () => t.quantized({ min: -SIDE_METRES, max: SIDE_METRES });
const unit = () => t.quantized({ min: -1, max: 1 });
const point = () => ({ x: metres(), y: metres(), z: metres() });
const Player = schema({ ...point(), yaw: t.angle({ bits: 8 }) }, 'Player');
const PropState = schema({ ...point(), qx: unit(), qy: unit(), qz: unit(), qw: unit(), holder: t.string() }, 'Prop');
const Npc = schema({ ...point(), listener: t.string() }, 'Npc');
const Spot = schema(point(), 'Spot');
const Door = schema({ isOpen: t.boolean() }, 'Door');
const State = schema(
  {
    players: t.map(Player),
    props: t.map(PropState),
    npcs: t.map(Npc),
    platforms: t.map(Spot),
    doors: t.map(Door),
    markers: t.map(Spot),
  },
  'State',
);

interface Prop {
  shown: Vector3Like & { holder: string };
  body: RAPIER.RigidBody;
}

interface Visitor extends Walker {
  id: string;
  score: number;
  zones: Set<string>;
  held?: Prop;
}

/** Something that is offered to whoever is nearest. */
interface Usable {
  at: () => Vector3Like | undefined;
  use(visitor: Visitor): void;
}

const distance = (one: Vector3Like, other: Vector3Like): number =>
  Math.hypot(one.x - other.x, one.y - other.y, one.z - other.z);
const cuboid = ([x, y, z]: Triple): RAPIER.ColliderDesc => RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2);

function along({ position, way }: busy.Walker, tick: number): Vector3 {
  const { length, speed, wait } = busy.ROUTE;
  const leg = wait + length / speed;
  const seconds = tick / TICKS_PER_SECOND;
  const share = MathUtils.smoothstep(seconds % leg, wait, leg);
  return new Vector3(...position).addScaledVector(new Vector3(...way), seconds % (2 * leg) < leg ? share : 1 - share);
}

export class BusyRoom extends Room {
  override state = new State();
  override patchRate = 1000 / SENDS_PER_SECOND;
  readonly #layout = busy.busyLayout();
  readonly #scene = new RapierScene(crowdSolids(), { shovesBodies: true });
  readonly #world = this.#scene.world;
  readonly #visitors = new Map<string, Visitor>();
  readonly #props: Prop[] = [];
  readonly #usables: Usable[] = [];
  /** Each moves one thing on by a tick. */
  readonly #movers: (() => void)[] = [];
  readonly #visits = new Map<string, number>();
  readonly #markers: [string, RAPIER.Collider][] = [];

  override onCreate(): void {
    for (const prop of this.#layout.props) this.#addProp(prop);
    for (const door of this.#layout.doors) this.#addDoor(door);
    for (const npc of this.#layout.npcs) this.#addNpc(npc);
    for (const platform of this.#layout.platforms) this.#addPlatform(platform);
    this.onMessageBytes(MOVE, ({ sessionId }: Client, bytes: Uint8Array) => {
      const visitor = this.#visitors.get(sessionId);
      if (visitor) visitor.heading = floatsOf(bytes)(0);
    });
    this.onMessageBytes(USE, ({ sessionId }: Client) => {
      const visitor = this.#visitors.get(sessionId);
      if (visitor) this.#use(visitor);
    });
    this.setFixedTimestep(() => this.#step(), TICKS_PER_SECOND);
  }

  override onJoin({ sessionId: id }: Client): void {
    const start = { x: 0, y: STANDING_HEIGHT, z: 0 };
    const player = new Player({ ...start, yaw: 0 });
    this.state.players.set(id, player);
    const motor = new RapierMotor(this.#scene, start);
    this.#visitors.set(id, { id, player, motor, heading: 0, score: 0, zones: new Set() });
  }

  #addBody(description: RAPIER.RigidBodyDesc, position: Triple, collider: RAPIER.ColliderDesc): RAPIER.RigidBody {
    const body = this.#world.createRigidBody(description.setTranslation(...position));
    this.#world.createCollider(collider, body);
    return body;
  }

  #addProp({ id, position, shape }: busy.Layout['props'][number]): void {
    const side = busy.PROP_METRES;
    const form = shape === 'box' ? cuboid([side, side, side]) : RAPIER.ColliderDesc.ball(side / 2);
    const body = this.#addBody(RAPIER.RigidBodyDesc.dynamic().setAngularDamping(1), position, form.setMass(5));
    const shown = new PropState({ ...body.translation(), qx: 0, qy: 0, qz: 0, qw: 1, holder: '' });
    const prop: Prop = { shown, body };
    this.state.props.set(id, shown);
    this.#props.push(prop);
    this.#usables.push({
      at: () => (prop.shown.holder ? undefined : prop.shown),
      use: (visitor) => {
        if (between(0, 1) < 0.5) return this.#launch(prop, visitor, PUSH_SPEED);
        body.setEnabled(false);
        prop.shown.holder = visitor.id;
        visitor.held = prop;
        this.#sound('lift', visitor.player);
      },
    });
  }

  #addDoor({ id, position: [x, y, z] }: busy.Thing): void {
    const half = busy.DOOR_SIZE[0] / 2;
    const leaf = cuboid(busy.DOOR_SIZE).setTranslation(half, 0, 0);
    const body = this.#addBody(RAPIER.RigidBodyDesc.kinematicPositionBased(), [x - half, y, z], leaf);
    const shown = new Door({ isOpen: false });
    this.state.doors.set(id, shown);
    let phase = 0;
    this.#movers.push(() => {
      if (phase === (shown.isOpen ? DOOR_TICKS : 0)) return;
      phase += shown.isOpen ? 1 : -1;
      body.setNextKinematicRotation(turnAboutY((Math.PI / 2) * MathUtils.smoothstep(phase, 0, DOOR_TICKS)));
    });
    this.#usables.push({
      at: () => ({ x, y, z }),
      use: () => {
        shown.isOpen = !shown.isOpen;
        this.#sound(shown.isOpen ? 'open' : 'close', { x, y, z });
      },
    });
  }

  #addNpc(npc: busy.Walker): void {
    const shown = new Npc({ ...along(npc, 0), listener: '' });
    this.state.npcs.set(npc.id, shown);
    let phase = 0;
    this.#movers.push(() => {
      const listener = this.#visitors.get(shown.listener);
      if (listener && distance(listener.player, shown) <= 2 * REACH) return;
      Object.assign(shown, along(npc, ++phase), { listener: '' });
    });
    this.#usables.push({ at: () => shown, use: ({ id }) => (shown.listener = id) });
  }

  #addPlatform(platform: busy.Walker): void {
    const description = RAPIER.RigidBodyDesc.kinematicPositionBased();
    const body = this.#addBody(description, platform.position, cuboid(busy.PLATFORM_SIZE));
    const shown = new Spot({ ...along(platform, 0) });
    this.state.platforms.set(platform.id, shown);
    let phase = 0;
    this.#movers.push(() => body.setNextKinematicTranslation(Object.assign(shown, along(platform, ++phase))));
  }

  #sound(name: string, { x, y, z }: Vector3Like): void {
    this.broadcast('sound', [name, x, y, z], { afterNextPatch: true });
  }

  #launch({ body }: Prop, { player }: Visitor, speed: number): void {
    body.setLinvel({ x: -Math.sin(player.yaw) * speed, y: 0, z: -Math.cos(player.yaw) * speed }, true);
    this.#sound('release', player);
  }

  #use(visitor: Visitor): void {
    const { held, player } = visitor;
    if (held) {
      visitor.held = undefined;
      held.shown.holder = '';
      held.body.setEnabled(true);
      const ahead = { x: player.x - 0.7 * Math.sin(player.yaw), y: player.y, z: player.z - 0.7 * Math.cos(player.yaw) };
      held.body.setTranslation(ahead, true);
      this.#launch(held, visitor, between(0, 1) < 0.5 ? THROW_SPEED : 0);
      return;
    }
    let nearest: { usable?: Usable; metres: number } = { metres: REACH };
    for (const usable of this.#usables) {
      const at = usable.at();
      if (at && distance(at, player) < nearest.metres) nearest = { usable, metres: distance(at, player) };
    }
    nearest.usable?.use(visitor);
  }

  #noticeZones(visitor: Visitor): void {
    const { x, z } = visitor.player;
    const reach = busy.ZONE_SIZE[0] / 2 + CAPSULE.radius;
    for (const { id, position } of this.#layout.zones) {
      if (Math.abs(x - position[0]) > reach || Math.abs(z - position[2]) > reach) {
        if (visitor.zones.size > 0) visitor.zones.delete(id);
      } else if (!visitor.zones.has(id)) {
        visitor.zones.add(id);
        visitor.score++;
        const visits = (this.#visits.get(id) ?? 0) + 1;
        this.#visits.set(id, visits);
        if (visits % busy.MARKER.every === 0) this.#mark(`${id}-${visits}`, x, z);
      }
    }
  }

  #mark(id: string, x: number, z: number): void {
    const { size, limit } = busy.MARKER;
    this.#markers.push([id, this.#world.createCollider(cuboid([size, size, size]).setTranslation(x, size / 2, z))]);
    this.state.markers.set(id, new Spot({ x, y: size / 2, z }));
    for (const [oldest, collider] of this.#markers.splice(0, this.#markers.length - limit)) {
      this.#world.removeCollider(collider, true);
      this.state.markers.delete(oldest);
    }
  }

  #step(): void {
    for (const move of this.#movers) move();
    for (const visitor of this.#visitors.values()) {
      walk(visitor);
      this.#noticeZones(visitor);
    }
    this.#world.step();
    for (const { shown, body } of this.#props) {
      if (shown.holder || body.isSleeping()) continue;
      const { x, y, z, w } = body.rotation();
      Object.assign(shown, body.translation(), { qx: x, qy: y, qz: z, qw: w });
    }
  }
}
