// What a Darkwind script can use. `darkwind new` and `darkwind pull` write this file, so edits to it do not last.
// Units are metres, seconds and degrees. +Y is up, and a yaw of 0 faces -Z.

declare module 'darkwind' {
  /** `[x, y, z]`. */
  export type Point = readonly number[];
  export type Vector = [x: number, y: number, z: number];
  /** As `"#rrggbb"`, `"#rgb"` or a name from CSS. */
  export type Color = string;
  /** What another script has declared, which this one cannot know the type of. */
  // biome-ignore lint/suspicious/noExplicitAny: it is to be read without a cast.
  export type Unknown = any;
  /** The id of one of the world's sounds, or one that is built in. */
  export type Sound =
    | ('chime' | 'bell' | 'click' | 'thud' | 'splash' | 'take' | 'open' | 'close' | 'appear' | 'lift' | 'release')
    | (string & {});
  export type Particles = 'fire' | 'smoke' | 'sparks' | 'rain' | 'snow' | 'dust' | 'magic';

  /** What it leaves out is as the preset has it. */
  export interface BurstOptions {
    /** By default, the object's. */
    place?: string;
    count?: number;
    color?: Color;
    endColor?: Color;
    size?: number;
    endSize?: number;
    /** The longest that one lasts. */
    seconds?: number;
    speed?: number;
    direction?: Point;
    /** Degrees that they stray from that direction. */
    spread?: number;
    gravity?: number;
    /** The box that they are born in. */
    area?: Point;
    opacity?: number;
    glow?: number;
  }

  /** Makes the file a script that objects can have: `export default script({ … })`. */
  export function script<Props = unknown, State = unknown, RoomState = unknown, PlayerState = unknown>(
    definition: Script<Props, State, RoomState, PlayerState>,
  ): Script<Props, State, RoomState, PlayerState>;

  /** Only the declared state lasts. Variables outside a handler are put back before each one. */
  export interface Script<Props, State, RoomState, PlayerState> {
    /** What each object may set, with the defaults. */
    props?: Props;
    /** Each object's own. Like the two below, it holds JSON values. */
    state?: State;
    /** One for the room, shared by all scripts. */
    roomState?: RoomState;
    /** One for each player, shared by all scripts. */
    playerState?: PlayerState;
    /** What is offered for `use`, where the object has no interactions. By default, "Use". */
    prompt?: string;
    /** A whole number, from 1. Raise it to have `migrate` run. */
    version?: number;
    /** Runs once for each state that was last kept under a lower `version`. If it throws, the apply is rejected. */
    migrate?: (migration: Migration<NoInfer<State>, NoInfer<RoomState>, NoInfer<PlayerState>>) => void;
    on?: Handlers<NoInfer<Props>, NoInfer<State>, NoInfer<RoomState>, NoInfer<PlayerState>>;
  }

  /** It is called only for the scopes that the script declares. `old` has all that is stored, dormant keys too. */
  export type Migration<State, RoomState, PlayerState> = { from: number; old: Record<string, Unknown> } & (
    | { scope: 'object'; state: State }
    | { scope: 'room'; state: RoomState }
    | { scope: 'player'; state: PlayerState }
  );

  export interface Call<Props, State, RoomState, PlayerState> {
    self: WorldObject<Props, State>;
    room: Room<RoomState, PlayerState>;
  }

  type Counts = Readonly<Record<string, number>>;

  type Handler<P, S, R, L, More = unknown> = (call: Call<P, S, R, L> & More) => void;

  /** Each runs whole or not at all: one that throws changes nothing. */
  export interface Handlers<P, S, R, L> {
    /** Once, when the object first exists in a room. */
    start?: Handler<P, S, R, L>;
    /** After the script, or one that it imports, has changed. */
    revised?: Handler<P, S, R, L>;
    /** Each time that a player comes into the room, in any place. */
    join?: Handler<P, S, R, L, { player: Player<L> }>;
    quit?: Handler<P, S, R, L, { player: Player<L> }>;
    /** After the effects of the interaction, whose id is empty if the object has none. */
    use?: Handler<P, S, R, L, { player: Player<L>; interaction: string }>;
    /** A player has come to count for the object's trigger. */
    enter?: Handler<P, S, R, L, { player: Player<L> }>;
    leave?: Handler<P, S, R, L, { player: Player<L> }>;
    timer?: Handler<P, S, R, L, { name: string }>;
    message?: Handler<P, S, R, L, { name: string; data: Unknown; from: WorldObject }>;
    /** A player has pressed one of the world's `actions`. `aim` is where the camera looked. */
    action?: Handler<P, S, R, L, { player: Player<L>; name: string; aim: Vector }>;
    /** A named marker of a cue has been reached: of any player's, or with no `player`, of this NPC's own. */
    marker?: Handler<P, S, R, L, { player?: Player<L>; cue: string; name: string }>;
    /** The object has ended a move or a walk, or has come within reach of the player whom it follows. */
    arrive?: Handler<P, S, R, L, { player?: Player<L> }>;
    /** A button of a panel that this object showed. */
    button?: Handler<P, S, R, L, { player: Player<L>; panel: string; button: string }>;
    /** The answer to a dialogue that this object began. `choice` is empty if it was closed, or had none. */
    choice?: Handler<P, S, R, L, { player: Player<L>; dialogue: string; choice: string }>;
    /** For each of two players, once they have traded. `gave` and `got` are counts, by the item's id. */
    trade?: Handler<P, S, R, L, { player: Player<L>; partner: Player<L>; gave: Counts; got: Counts }>;
  }

  /** Null takes one back. */
  export interface Look {
    /** A shape's own colour. It tints a model. */
    color?: Color | null;
    /** Text over it. */
    label?: string | null;
    /** A bar over it, filled from 0 to 1. */
    bar?: number | null;
    /** What is offered for `use`. Empty offers nothing. */
    prompt?: string | null;
    /** The words of its `text`. */
    text?: string | null;
    /** One of its `poster`'s alternates. */
    image?: string | null;
    /** Of a character: what its graph's transitions ask about. */
    stance?: string | null;
  }

  /** Scenery can be changed only if it has a script or `"dynamic": true`, or is inside something that has. */
  export interface WorldObject<Props = Record<string, Unknown>, State = Record<string, Unknown>> {
    readonly id: string;
    readonly place: string;
    /** The ids of its script, and of the template that it was spawned from. */
    readonly script: string | null;
    readonly template: string | null;
    readonly exists: boolean;
    readonly props: Readonly<Props>;
    readonly state: State;
    /** Another object of the same copy of a prefab, by its id in the prefab. It throws if there is none. */
    part(id: string): WorldObject;

    readonly position: Vector;
    readonly yaw: number;
    /** Puts it there, or with `seconds`, slides it there. What is inside it follows. */
    moveTo(position: Point, options?: { seconds?: number; yaw?: number }): void;
    /** An NPC finds its way there, or as near as it can get. */
    walkTo(position: Point, options?: { speed?: number }): void;
    /** An NPC keeps within so many metres of a player, 1.2 by default. */
    follow(player: Player, options?: { speed?: number; within?: number }): void;
    /** Ends a move or a walk where it is. */
    stop(): void;
    /** Of something that was spawned. */
    remove(): void;

    readonly visible: boolean;
    /** What is hidden from everyone is not solid either. What is hidden from a player is not offered to it. */
    hide(from?: Player): void;
    show(to?: Player): void;
    /** For everyone, or for one player. */
    setLook(look: Look, player?: Player): void;
    /** Whether a door is open, and a platform running. */
    open: boolean;
    running: boolean;

    /** An NPC plays a cue, in place of any other. Null ends it. */
    play(cue: string | null): void;

    /** Timers have names. They count while someone is in the room, and outlast crashes and changes of code. */
    after(name: string, seconds: number): void;
    every(name: string, seconds: number): void;
    cancel(name: string): void;
    /** Its `message` handler runs after this one has ended. */
    send(name: string, data?: unknown): void;
  }

  export interface Movement {
    /** Of a walk and a run, in m/s. */
    speed?: number;
    runSpeed?: number;
    /** How high the soles get. */
    jump?: number;
    /** In m/s². */
    gravity?: number;
    /** From 0, for none, to 1, for as much as on the ground. */
    airControl?: number;
    /** The player cannot begin a cue or an emote, or sit down. */
    stunned?: boolean;
  }

  export interface Voice {
    /** Only those who have the same channel, or who list it in `hears`, hear the player. All hear one who has none. */
    channel?: string | null;
    /** Up to 32 further channels that the player hears. */
    hears?: readonly string[];
    /** As by radio: in every place, and without fading. */
    everywhere?: boolean;
    /** Nobody hears the player. */
    muted?: boolean;
  }

  export interface Player<State = Unknown> {
    /** Keep this in state, not the player itself. */
    readonly id: number;
    readonly name: string;
    readonly state: State;
    /** False in `quit`. */
    readonly present: boolean;
    /** Shown beside the name. */
    team: string | null;
    /** Text, a bar and a colour for the nameplate that others see, and the traveler's stance. */
    setLook(look: Pick<Look, 'color' | 'label' | 'bar' | 'stance'>): void;

    readonly place: string;
    /** Of the feet. */
    readonly position: Vector;
    readonly yaw: number;
    /** The way that the traveler faces, one metre long. */
    readonly forward: Vector;
    readonly grounded: boolean;
    teleport(position: Point, options?: { place?: string; yaw?: number }): void;
    /** To the spawn of the place. */
    respawn(): void;
    /** Throws the traveler, in m/s. */
    push(velocity: Point): void;
    /** What it leaves out is as the world has it. Null takes all back. */
    setMovement(movement: Movement | null): void;
    /** Who hears the player, and whom the player hears. Null takes all back. */
    setVoice(voice: Voice | null): void;

    /** The id of the cue that the traveler is in the middle of. */
    readonly cue: string | null;
    /** In place of any other. Null ends it. */
    play(cue: string | null): void;
    readonly seat: WorldObject | null;
    /** From anywhere in its place. False if it is taken. Null stands the traveler up. */
    sit(seat: WorldObject | null): boolean;
    /** Of a carried item, where the traveler's cue has it. Null if it is not carried. */
    volume(item: string): Capsule | null;
    /** What that has passed through in the last `seconds` of the cue, 0.25 by default. Walls stop it. */
    touching(item: string, options?: Pick<Query, 'ignore'> & { seconds?: number }): Found<State>;

    /** False if the item is not stackable, and someone has it or it is used up. */
    give(item: string, count?: number): boolean;
    /** Uses it up. False, and nothing is taken, if the player has too few. */
    take(item: string, count?: number): boolean;
    count(item: string): number;
    carries(item: string): boolean;
    equip(item: string, carried?: boolean): void;

    say(text: string, options?: { hint?: boolean }): void;
    sound(name: Sound): void;
    /** Opens a dialogue, in place of any other. The `choice` handler gets the answer. */
    ask(dialogue: { id?: string; speaker?: string; text: string; choices?: readonly Button[] }): void;
    readonly hud: Hud;
  }

  export interface Room<State = Unknown, PlayerState = Unknown> {
    readonly state: State;
    /** The room's clock, which `Date` follows too. */
    readonly time: number;
    /** From 0 up to 1, as `Math.random()`. With two numbers, a whole number from one to the other. */
    random(low?: number, high?: number): number;

    /** Those who are here. */
    players(filter?: { team?: string; place?: string }): Player<PlayerState>[];
    player(id: number): Player<PlayerState> | null;
    /** It throws if there is none. */
    object(id: string): WorldObject;
    find(id: string): WorldObject | null;
    /** Those with a script, and what was spawned. */
    objects(filter?: { script?: string; template?: string; place?: string }): WorldObject[];
    /** In the template's place. Past the template's limit, the oldest goes. */
    spawn(template: string, position: Point, options?: { yaw?: number; props?: object }): WorldObject;
    despawn(template: string): void;
    /** To every object with a `message` handler. */
    send(name: string, data?: unknown): void;

    /** The first thing in the way: scenery, a traveler, an NPC or a prop. */
    ray(from: Point, direction: Point, options?: Query & { distance?: number }): Hit<PlayerState> | null;
    /** What reaches into a box. Nearest first. Objects are those that can be changed. */
    overlap(center: Point, size: Point, options?: Query & { yaw?: number }): Found<PlayerState>;
    /** The same, of those whose position is within a distance. */
    nearby(center: Point, radius: number, options?: Query): Found<PlayerState>;

    flag(name: string): boolean;
    setFlag(name: string, on?: boolean): void;
    /** Puts an item that is not stackable back where it began. */
    restore(item: string): void;
    say(text: string): void;
    /** For those who are near. By default it is where the object is. */
    sound(name: Sound, position?: Point, options?: { place?: string }): void;
    burst(preset: Particles, position?: Point, options?: BurstOptions): void;
    readonly hud: Hud;
    /** It keeps each player's best. */
    leaderboard(name: string, options?: LeaderboardOptions): Leaderboard;
  }

  export interface Query {
    /** By default, that of `seenBy`, or else the object's. */
    place?: string;
    /** In an `action` handler: judges by where that player saw things, up to 250 ms back. */
    seenBy?: Player;
    /** By default, the object itself and `seenBy`. */
    ignore?: readonly (Player | WorldObject)[];
  }

  export interface Hit<PlayerState> {
    point: Vector;
    normal: Vector;
    distance: number;
    object: WorldObject | null;
    player: Player<PlayerState> | null;
  }

  export interface Capsule {
    from: Vector;
    to: Vector;
    radius: number;
  }

  export interface Found<PlayerState> {
    players: Player<PlayerState>[];
    objects: WorldObject[];
  }

  export interface Standing {
    /** From 1. */
    rank: number;
    player: number;
    name: string;
    score: number;
  }

  export interface LeaderboardOptions {
    /** By default, the highest. */
    best?: 'highest' | 'lowest';
    /** By default, the room's own. The world's spans all its public rooms, and cannot be cleared. */
    scope?: 'room' | 'world';
  }

  export interface Leaderboard {
    /** True if it is the player's best. */
    submit(player: Player, score: number): boolean;
    top(count?: number): Standing[];
    of(player: Player): Standing | null;
    clear(): void;
  }

  /** The room's is shown to everyone. A player's own takes the place of the room's with the same id. */
  export interface Hud {
    set(id: string, widget: Widget): void;
    remove(id: string): void;
  }

  export type Corner = 'top-left' | 'top' | 'top-right' | 'left' | 'center' | 'right' | 'bottom';
  export type Button = string | { id: string; text?: string; note?: string; disabled?: boolean };
  export type Rows = readonly (readonly (string | number)[])[];

  export type Widget = {
    label?: string;
    at?: Corner;
    color?: Color;
    /** It goes by itself after this long. */
    seconds?: number;
  } & (
    | { text: string }
    | { counter: number; max?: number }
    | { bar: number; max?: number }
    /** Seconds left, and seconds gone. Both run on each player's own page. */
    | { countdown: number }
    | { stopwatch: number }
    | { list: Rows }
    /** A window with this title. A player can close one of its own. */
    | { panel: string; body?: string; rows?: Rows; buttons?: readonly Button[] }
  );
}

declare module 'darkwind/test' {
  import type { Point, Standing, Unknown, Vector } from 'darkwind';

  /** Each test gets a new room. */
  export function test(name: string, body: (game: Game) => void): void;

  export interface Expectation<Value> {
    toBe(wanted: Value): void;
    /** By content. */
    toEqual(wanted: Value): void;
    toBeGreaterThan(bound: number): void;
    toBeLessThan(bound: number): void;
    /** Of a text or a list. */
    toContain(part: unknown): void;
    readonly not: Expectation<Value>;
  }
  export function expect<Value>(value: Value): Expectation<Value>;

  /** Time passes only in calls that wait or walk. A script that fails meanwhile fails the test. */
  export interface Game {
    join(name?: string): TestPlayer;
    wait(seconds: number): void;
    /** It fails if that takes longer than `seconds`, 60 by default. */
    waitUntil(holds: () => boolean, seconds?: number): void;
    readonly state: Record<string, Unknown>;
    readonly time: number;
    object(id: string): TestObject;
    objects(filter?: { script?: string; template?: string; place?: string }): TestObject[];
    flag(name: string): boolean;
    leaderboard(name: string, options?: LeaderboardOptions): Standing[];
    /** Stores the room and opens it again, with nobody in it. */
    restart(): void;
  }

  export interface TestObject {
    readonly id: string;
    readonly exists: boolean;
    readonly position: Vector;
    readonly visible: boolean;
    readonly open: boolean;
    readonly state: Record<string, Unknown>;
  }

  export interface TestPlayer {
    readonly id: number;
    readonly place: string;
    readonly position: Vector;
    readonly grounded: boolean;
    readonly team: string | null;
    /** A test may also write it. */
    readonly state: Record<string, Unknown>;
    count(item: string): number;
    give(item: string, count?: number): void;
    /** What the page would offer, show, and have said so far. */
    readonly prompt: string | null;
    readonly hud: Record<string, Unknown>;
    readonly heard: string[];
    /** Whether the other's voice would reach this player. */
    hears(speaker: TestPlayer): boolean;

    /** Finds its way to a point or an object, and fails if there is none. It stops early if it is teleported. */
    walkTo(target: Point | string, options?: { run?: boolean; within?: number }): void;
    /** Sets off straight toward a point, and returns at once. Null stops it. */
    head(toward: Point | null, options?: { run?: boolean }): void;
    jump(): void;
    teleport(position: Point, options?: { place?: string }): void;
    /** Does what is offered, after walking to the object if one is named. It fails if nothing is. */
    use(object?: string): void;
    act(action: string): void;
    press(panel: string, button: string): void;
    choose(choice: string): void;
    quit(): void;
    /** Comes back, after `quit()` or a restart. */
    rejoin(): void;
  }
}

/** It writes to the room's log. */
declare const console: Record<'log' | 'info' | 'warn' | 'error', (...parts: unknown[]) => void>;
