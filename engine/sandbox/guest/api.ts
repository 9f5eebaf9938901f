// The objects of darkwind.d.ts. They hold nothing but ids: the host decides, and checks all that it is given.

import type * as Api from 'darkwind';
import { playerDefaults, roomDefaults, scripts } from './declarations.ts';
import { ask, askText } from './host.ts';
import { checkJson, openState } from './state.ts';

type State = Record<string, unknown>;
type Described = { place: string; script: string | null; template: string | null };
type Located = { place: string; position: Api.Vector; yaw: number; grounded: boolean };
type Ids = { players: number[]; objects: string[] };

const NONE = Object.freeze(Object.create(null));

// So that `===` tells whether two are the same.
const objects: Record<string, WorldObject> = Object.create(null);
const players: Record<number, Player> = Object.create(null);

export function objectOf(id: string, script?: string): WorldObject {
  objects[id] ??= new WorldObject(id, script);
  return objects[id];
}

export function playerOf(id: number): Player {
  players[id] ??= new Player(id);
  return players[id];
}

function idOf(player: Api.Player): number {
  if (player instanceof Player) return player.id;
  throw new Error(`expected a player, not ${JSON.stringify(player)}`);
}

const idOrAll = (player?: Api.Player): number | undefined => (player === undefined ? undefined : idOf(player));

function send(object: string | undefined, name: string, data: unknown = null): void {
  checkJson(data, 'data');
  ask({ op: 'send', object, name, data: JSON.stringify(data) });
}

function hudOf(player?: number): Api.Hud {
  return {
    set: (id, widget) => ask({ op: 'show', player, id, widget }),
    remove: (id) => ask({ op: 'show', player, id }),
  };
}

class WorldObject implements Api.WorldObject {
  #script: string | null | undefined;
  #described?: Described;
  #props?: State;
  #state?: State;

  constructor(
    readonly id: string,
    script?: string,
  ) {
    this.#script = script;
  }

  #ask<Answer = undefined>(op: string, more?: object): Answer {
    return ask({ op, object: this.id, ...more });
  }

  get #facts(): Described {
    this.#described ??= ask<Described>({ op: 'describe', object: this.id });
    return this.#described;
  }

  get place(): string {
    return this.#facts.place;
  }
  get script(): string | null {
    return this.#script ?? this.#facts.script;
  }
  get template(): string | null {
    return this.#facts.template;
  }
  get exists(): boolean {
    return this.#ask('exists');
  }
  get props(): State {
    if (!this.#props) {
      const usual = scripts[this.script ?? '']?.usualProps ?? NONE;
      const own = askText(`props\n${this.id}`);
      this.#props = own === '{}' ? usual : Object.freeze({ ...usual, ...JSON.parse(own) });
    }
    return this.#props as State;
  }
  get state(): State {
    this.#state ??= openState(`o${this.id}`, scripts[this.script ?? '']?.state ?? NONE, 'state');
    return this.#state;
  }
  get position(): Api.Vector {
    return this.#ask<Located>('locate').position;
  }
  get yaw(): number {
    return this.#ask<Located>('locate').yaw;
  }
  get visible(): boolean {
    return this.#ask('visible');
  }
  get open(): boolean {
    return this.#ask('switch', { kind: 'door' });
  }
  set open(on: boolean) {
    this.#ask('switch', { kind: 'door', on: on ?? null });
  }
  get running(): boolean {
    return this.#ask('switch', { kind: 'platform' });
  }
  set running(on: boolean) {
    this.#ask('switch', { kind: 'platform', on: on ?? null });
  }

  part(id: string): Api.WorldObject {
    for (let copy = this.id; copy !== ''; copy = copy.slice(0, Math.max(copy.lastIndexOf('/'), 0))) {
      const found = room.find(`${copy}/${id}`);
      if (found) return found;
    }
    throw new Error(`${JSON.stringify(this.id)} is in no copy of a prefab that has ${JSON.stringify(id)}`);
  }
  moveTo(position: Api.Point, options?: object): void {
    this.#ask('moveTo', { position, options });
  }
  walkTo(position: Api.Point, options?: object): void {
    this.#ask('walkTo', { position, options });
  }
  follow(player: Api.Player, options?: object): void {
    this.#ask('follow', { player: idOf(player), options });
  }
  stop(): void {
    this.#ask('stop');
  }
  remove(): void {
    this.#ask('remove');
  }
  hide(from?: Api.Player): void {
    this.#ask('hide', { player: idOrAll(from), hidden: true });
  }
  show(to?: Api.Player): void {
    this.#ask('hide', { player: idOrAll(to), hidden: false });
  }
  setLook(look: Api.Look, player?: Api.Player): void {
    this.#ask('look', { player: idOrAll(player), look });
  }
  play(cue: string | null): void {
    this.#ask('playNpc', { cue: cue ?? undefined });
  }
  after(name: string, seconds: number): void {
    this.#ask('timer', { name, seconds });
  }
  every(name: string, seconds: number): void {
    this.#ask('timer', { name, seconds, repeats: true });
  }
  cancel(name: string): void {
    this.#ask('cancel', { name });
  }
  send(name: string, data?: unknown): void {
    send(this.id, name, data);
  }
}

class Player implements Api.Player {
  #state?: State;

  constructor(readonly id: number) {}

  #ask<Answer = undefined>(op: string, more?: object): Answer {
    return ask({ op, player: this.id, ...more });
  }

  get name(): string {
    return this.#ask('name');
  }
  get state(): State {
    this.#state ??= openState(`p${this.id}`, playerDefaults, 'playerState');
    return this.#state;
  }
  get present(): boolean {
    return this.#ask('present');
  }
  get team(): string | null {
    return this.#ask('team');
  }
  set team(team: string | null) {
    this.#ask('team', { team: team ?? null });
  }
  get place(): string {
    return this.#ask<Located>('whereabouts').place;
  }
  get position(): Api.Vector {
    return this.#ask<Located>('whereabouts').position;
  }
  get yaw(): number {
    return this.#ask<Located>('whereabouts').yaw;
  }
  get forward(): Api.Vector {
    const radians = (this.yaw * Math.PI) / 180;
    return [-Math.sin(radians), 0, -Math.cos(radians)];
  }
  get grounded(): boolean {
    return this.#ask<Located>('whereabouts').grounded;
  }
  get hud(): Api.Hud {
    return hudOf(this.id);
  }

  setLook(look: Api.Look): void {
    this.#ask('badge', { look });
  }
  get cue(): string | null {
    return this.#ask('playing');
  }
  play(cue: string | null): void {
    this.#ask('playTraveler', { cue: cue ?? undefined });
  }
  get seat(): Api.WorldObject | null {
    const id = this.#ask<string | null>('seat');
    return id === null ? null : objectOf(id);
  }
  sit(seat: Api.WorldObject | null): boolean {
    return this.#ask('sit', { object: seat === null ? undefined : (seat?.id ?? null) });
  }
  volume(item: string): Api.Capsule | null {
    return this.#ask('volume', { item });
  }
  touching(item: string, options?: object): Api.Found<unknown> {
    return foundOf(query({ op: 'touching', item }, { ...options, seenBy: this }));
  }
  teleport(position: Api.Point, options?: object): void {
    this.#ask('teleport', { position, options });
  }
  respawn(): void {
    this.#ask('respawn');
  }
  push(velocity: Api.Point): void {
    this.#ask('push', { velocity });
  }
  setMovement(movement: Api.Movement | null): void {
    this.#ask('movement', { movement: movement ?? undefined });
  }
  setVoice(voice: Api.Voice | null): void {
    this.#ask('voice', { voice: voice ?? undefined });
  }
  give(item: string, count?: number): boolean {
    return this.#ask('give', { item, count });
  }
  take(item: string, count?: number): boolean {
    return this.#ask('take', { item, count });
  }
  count(item: string): number {
    return this.#ask('count', { item });
  }
  carries(item: string): boolean {
    return this.#ask('carries', { item });
  }
  equip(item: string, carried?: boolean): void {
    this.#ask('equip', { item, carried });
  }
  say(text: string, options?: object): void {
    this.#ask('say', { text, options });
  }
  sound(name: Api.Sound): void {
    this.#ask('sound', { name });
  }
  ask(dialogue: object): void {
    this.#ask('dialogue', { dialogue });
  }
}

function query<Answer>(request: object, { seenBy, ignore, ...options }: Api.Query = {}): Answer {
  return ask({ ...request, options, seenBy: idOrAll(seenBy), ignore: ignore?.map(({ id }) => id) });
}

function foundOf(ids: Ids): Api.Found<unknown> {
  return { players: ids.players.map(playerOf), objects: ids.objects.map((id) => objectOf(id)) };
}

export const room: Api.Room = Object.freeze<Api.Room>({
  state: openState('p0', roomDefaults, 'roomState'),
  get time(): number {
    return ask({ op: 'time' });
  },
  random: (low, high) =>
    low === undefined || high === undefined ? Math.random() : low + Math.floor(Math.random() * (high - low + 1)),

  players: (filter) => ask<number[]>({ op: 'players', filter }).map(playerOf),
  player: (id) => (Number.isInteger(id) && id > 0 && playerOf(id).present ? playerOf(id) : null),
  object(id) {
    ask({ op: 'describe', object: id });
    return objectOf(id);
  },
  find: (id) => (typeof id === 'string' && objectOf(id).exists ? objectOf(id) : null),
  objects: (filter) => ask<string[]>({ op: 'objects', filter }).map((id) => objectOf(id)),
  spawn(template, position, options) {
    checkJson(options?.props ?? null, 'props');
    return objectOf(ask({ op: 'spawn', template, position, options }));
  },
  despawn: (template) => ask({ op: 'despawn', template }),
  send: (name, data) => send(undefined, name, data),

  ray(from, direction, options) {
    type Answer = Omit<Api.Hit<unknown>, 'object' | 'player'> & { object?: string; player?: number };
    const hit = query<Answer | null>({ op: 'ray', from, direction }, options);
    return (
      hit && {
        ...hit,
        object: hit.object ? objectOf(hit.object) : null,
        player: hit.player ? playerOf(hit.player) : null,
      }
    );
  },
  overlap: (center, size, options) => foundOf(query({ op: 'overlap', center, size }, options)),
  nearby: (center, radius, options) => foundOf(query({ op: 'nearby', center, radius }, options)),

  flag: (name) => ask({ op: 'flag', name }),
  setFlag: (name, on = true) => void ask({ op: 'flag', name, on }),
  restore: (item) => ask({ op: 'restore', item }),
  say: (text) => ask({ op: 'say', text }),
  sound: (name, position, options) => ask({ op: 'sound', name, position, place: options?.place }),
  burst: (burst, position, { place, ...style } = {}) =>
    ask({ op: 'burst', style: { ...style, burst }, position, place }),
  hud: hudOf(),
  leaderboard: (board, options) => ({
    submit: (player, score) => ask({ op: 'submit', board, options, player: idOf(player), score }),
    top: (count) => ask({ op: 'standings', board, options, count }),
    of: (player) => ask<Api.Standing[]>({ op: 'standings', board, options, player: idOf(player) })[0] ?? null,
    clear: () => ask({ op: 'clearBoard', board, options }),
  }),
});
