// What the page, the engine's worker and the renderer say to each other.

import type { Recording, Soundscape } from '../audio/soundscape.ts';
import type { Quality } from '../render/device/quality.ts';
import type { HeldToken, Pass } from './pass.ts';

export interface Profile {
  name: string;
  coat: number;
  /** The id of one of the world's, or of the player's own upload. Empty for its `traveler`. */
  avatar: string;
}

interface RoomOptions {
  /** Its id. */
  room: string;
  pass: Pass;
}

/** Joins a room. */
export interface PlayOptions extends Profile, RoomOptions {
  mode: 'play';
  /** As a new traveler, whoever the room knows. */
  anew: boolean;
  /** `room` is a world's default room, and any public room that has space will do. */
  roams: boolean;
}

/** Plays a room's world alone: the room runs in the worker, and the journey is saved in the browser. */
export interface SoloOptions extends Profile, RoomOptions {
  mode: 'solo';
  /** A trial run, which neither reads nor writes a save, begins here: the feet, and a yaw in degrees. */
  start: { place: string; position: [number, number, number]; yaw: number } | null;
  /** Puts the saved journey aside, and begins a new one. */
  anew: boolean;
  /** An exported save. It takes the saved journey's place only once it has opened. */
  imported: Uint8Array | null;
}

/** Shows one traveler with every attachment in a place of a room's world, without joining. */
export interface ShowcaseOptions extends RoomOptions {
  mode: 'showcase';
  /** Empty for the world's entry. */
  place: string;
}

export type EngineOptions = PlayOptions | SoloOptions | ShowcaseOptions;

/** What the player holds down now. `right` and `forward` run from -1 to 1, relative to the camera. */
export interface Controls {
  right: number;
  forward: number;
  run: boolean;
  jump: boolean;
  /** A menu is open or the page has lost focus: the traveler stands still. */
  paused: boolean;
}

/** Radians and metres. A positive pitch looks down from above. The engine clamps what it is given. */
export interface Look {
  yaw: number;
  pitch: number;
  distance: number;
  firstPerson?: boolean;
}

/** Holds a picture still. What is left out is as in play. */
export interface FixedView {
  camera?: { position: [number, number, number]; focus: [number, number, number] };
  /** The time at which animations, idling and ripples are shown. */
  seconds?: number;
}

/** `trade` and `terms` are those of the Trade that the player is looking at. */
export type TradeStep =
  | { kind: 'invite'; player: number }
  | { kind: 'accept' | 'cancel'; trade: number }
  /** Zero takes the item out of the offer. */
  | { kind: 'offer'; trade: number; item: string; count: number }
  | { kind: 'confirm'; trade: number; terms: number; confirmed: boolean };

export type ToEngine =
  | { type: 'start'; options: EngineOptions; renderer: MessagePort }
  | { type: 'controls'; controls: Controls }
  | { type: 'look'; look: Look }
  /** Asks for a picture. The view holds until the next is asked for. */
  | { type: 'draw'; view: FixedView }
  /** The status counts it in `walksEnded` once it is over. */
  | { type: 'walkTo'; x: number; z: number }
  /** A hidden tab holds no revision up; it catches up on its own. */
  | { type: 'visibility'; hidden: boolean }
  /** Turns the page of an open dialogue, which closes after its last; or else acts on the prompt. */
  | { type: 'interact' }
  | { type: 'interactOther' }
  | { type: 'closeDialogue' }
  /** One of the world's own actions. */
  | { type: 'perform'; action: string }
  | { type: 'emote'; cue: string }
  /** A button of a script's panel, or a choice of its dialogue. None closes it. */
  | { type: 'press'; widget: string; button: string }
  /** Answered by news with the same `line`. With `to` it is a whisper. */
  | { type: 'chat'; text: string; line: number; to: Neighbor | null }
  | { type: 'microphone'; on: boolean }
  /** Of the voices that are being played, each from 0 to 1. One that is not told of again shuts. */
  | { type: 'mouths'; mouths: { speaker: number; mouth: number }[] }
  /** Answered by "people". */
  | { type: 'listPeople' }
  /** Answered by "save". */
  | { type: 'exportSave' }
  | { type: 'equip'; item: string; carried: boolean }
  | { type: 'trade'; step: TradeStep };

export type Phase = 'connecting' | 'loading' | 'playing' | 'reconnecting' | 'failed' | 'outdated';

/** Another player, as one is chosen for a trade or a whisper. */
export interface Neighbor {
  id: number;
  name: string;
}

export interface Person extends Neighbor {
  /** False for one who has lately left. */
  present: boolean;
  /** Null unless they are in sight, in the same place. */
  metres: number | null;
}

export interface VoiceStanding {
  /** Who hears the player. "muted" is by a moderator, and "silenced" by a zone or a script. */
  reach: 'off' | 'muted' | 'silenced' | 'near' | 'private' | 'stage' | 'everywhere';
  /** A script has narrowed that to some of them. */
  hasChannel: boolean;
  /** For the voice socket. Empty until someone in the room has turned a microphone on. */
  ticket: string;
}

export interface SatchelItem {
  id: string;
  name: string;
  /** What to call it when offering to carry or stow it; null when it cannot be carried. */
  equipmentName: string | null;
  carried: boolean;
  /** Null unless it is stackable. */
  count: number | null;
  tradable: boolean;
}

export interface TradeSide {
  lines: { item: string; name: string; count: number; stackable: boolean }[];
  confirmed: boolean;
}

/** The player's trade, or an invitation to one. */
export interface Trade {
  id: number;
  /** New whenever either offer changes. */
  terms: number;
  stage: 'inviting' | 'invited' | 'open';
  partnerName: string;
  own: TradeSide;
  partner: TradeSide;
  /** The room has yet to answer an offer or a confirmation of the player's. */
  waiting: boolean;
}

/** `key` and `button` are as the world file names them. */
export interface GameAction {
  id: string;
  name: string;
  key: string;
  button: string;
}

export interface AvatarChoice {
  id: string;
  /** May be empty. */
  name: string;
}

export type Corner = 'top-left' | 'top' | 'top-right' | 'left' | 'center' | 'right' | 'bottom';

/** A part of the HUD that a script has set. */
export interface Widget {
  /** A dialogue's is empty. */
  id: string;
  kind: 'text' | 'counter' | 'bar' | 'countdown' | 'stopwatch' | 'list' | 'panel' | 'dialogue';
  at: Corner;
  /** The player's own, and not the room's. */
  own: boolean;
  /** Stays through updates, and is new each time that it is shown anew. */
  order: number;
  /** A caption, a title or a speaker. */
  label: string;
  text: string;
  /** As 0xRRGGBB. */
  color: number | null;
  /** A clock's is the seconds that it shows now. */
  value: number;
  max: number | null;
  rows: string[][];
  buttons: { id: string; text: string; note: string; disabled: boolean }[];
}

export interface DialoguePage {
  /** May be empty. */
  speaker: string;
  text: string;
  /** From 1. */
  page: number;
  pages: number;
}

/** Something to show or play once. */
export type News =
  /** `to` is null unless it is a whisper. */
  | { kind: 'chat'; player: number; from: string; to: Neighbor | null; text: string; own: boolean; line?: number }
  /** `text` says why. */
  | { kind: 'unsent'; line: number; text: string }
  /** Told by the world: an effect's text, or a word from the room. */
  | { kind: 'told'; text: string }
  /** The same, but true only until the world says more. */
  | { kind: 'hint'; text: string }
  /** `text` is the traveler's name. */
  | { kind: 'joined' | 'left'; text: string }
  /** Only of the player's own place. */
  | { kind: 'sound'; sound: string; position: [number, number, number] };

export interface Status {
  /** "failed" is final. "outdated" means that the server runs another build, and the page should reload once. */
  phase: Phase;
  /** Why it failed or is reconnecting; otherwise empty. */
  reason: string;
  /** It failed because the saved journey cannot be brought up to this revision. The save is kept. */
  stranded: boolean;
  /** Of the engine's own downloads while loading, from 0 to 1. */
  progress: number;
  /** The id of the room that it is in, or is joining. */
  room: string;
  title: string;
  /** The id of the place being played. */
  place: string;
  placeTitle: string;
  /** The traveler waits in a portal while the other side loads. */
  crossing: boolean;
  /** The traveler waits for the cells around it. */
  awaitsGround: boolean;
  /** Some that are in sight have yet to come. */
  awaitsCells: boolean;
  /** How many of the place's are loaded. */
  cells: number;
  /** Counts portals and teleports, which may be too quick to show as `crossing`. */
  crossings: number;
  /** The draft revision and document hash being played. */
  revision: number;
  documentHash: string;
  /** A revision is being prepared in the background. */
  preparing: boolean;
  player: number;
  /** Everyone in the room, this player included. */
  travelers: number;
  walksEnded: number;
  /** What "interact" would do, such as "Take lantern"; null when nothing is in reach. */
  prompt: string | null;
  /** What "interactOther" would do: "Push crate", or "Throw crate" while holding it. */
  otherPrompt: string | null;
  dialogue: DialoguePage | null;
  /** The ids of this place's platforms and doors that stand still so as not to crush someone. */
  blocked: string[];
  satchel: SatchelItem[];
  hasTrading: boolean;
  /** Those who are near enough to be asked to trade. */
  neighbors: Neighbor[];
  trade: Trade | null;
  /** The oldest first. */
  hud: Widget[];
  actions: GameAction[];
  emotes: { cue: string; name: string }[];
  /** The id of the cue that the traveler is in the middle of, or empty. */
  cue: string;
  seated: boolean;
  /** What the player can choose, the world's `traveler` first. Empty if there is no choice. */
  avatars: AvatarChoice[];
  takesUploads: boolean;
  /** The one that the room has given the player. */
  avatar: string;
  /** Some that are worn nearby have yet to come. */
  awaitsAvatars: boolean;
  /** A world with scripts can be played alone only if it says so. */
  offersSolo: boolean;
  /** Why the last refused action was refused; `count` rises with each refusal. */
  notice: { count: number; text: string };
  voice: VoiceStanding;
}

/** What changes all the time. */
export interface Readings {
  /** The most of the wasm's memory that it has had in use. */
  memoryBytes: number;
  /** What it has allocated now, as of the last second. */
  heapBytes: number;
  /** The predicted centre of the player's capsule, and its facing. */
  position: [number, number, number];
  yaw: number;
  grounded: boolean;
  roundTripMs: number;
  corrections: number;
  /** Totals over the room's socket. */
  bytesDown: number;
  bytesUp: number;
}

export type FromEngine =
  /** Sent 20 times a second. `status` is null unless it has changed. */
  | { type: 'status'; status: Status | null; readings: Readings }
  | { type: 'news'; news: News[] }
  /** Sent while there are frames, about 20 times a second. */
  | { type: 'sound'; sound: Soundscape }
  /** The world's sound files, with each revision and place. */
  | { type: 'recordings'; recordings: Recording[] }
  /** All but the player, the nearest first. */
  | { type: 'people'; people: Person[] }
  | { type: 'token'; held: HeldToken }
  /** A solo journey as it was last saved, or would have been; empty before that. */
  | { type: 'save'; save: Uint8Array<ArrayBuffer> }
  /** The solo journey that the present one took the place of. */
  | { type: 'putAside'; save: Uint8Array<ArrayBuffer> }
  /** Why a solo journey is not being saved; null once it is again. */
  | { type: 'saving'; problem: string | null }
  /** The worker cannot go on: its wasm did not load, or it stopped on a fault. */
  | { type: 'crashed'; reason: string };

// Scenes and frames are the tables of engine/presentation/frame.fbs. Their buffers are transferred, never shared.

export type ToRenderer =
  /** Upload this beside the active scene, replacing any staged one, and answer "staged". Never wait for a frame. */
  | { type: 'stage'; scene: Uint8Array }
  | { type: 'discard' }
  | { type: 'activate'; generation: bigint }
  /** Answers "baseline": the active scene, to install at once; null when there is none yet. */
  | { type: 'reinstall'; scene: Uint8Array | null }
  /** Answers "frame"; null when there is nothing to draw yet. `pictures` counts those asked for so far. */
  | { type: 'frame'; frame: Uint8Array | null; pictures?: number };

export type FromRenderer =
  | { type: 'staged'; generation: bigint; error: string | null }
  /** Asks for the active scene and a fresh baseline, after the device was lost. */
  | { type: 'baseline' }
  /** Asks for one frame. Ask again only after the answer. */
  | ({ type: 'frame' } & FrameRequest);

export interface FrameRequest {
  aspect: number;
  heightPixels: number;
  quality: Quality;
  /** It draws a phone's versions of textures. */
  phone: boolean;
  /** That of an earlier frame, to be filled again. */
  spare?: ArrayBuffer;
}

/** Where a file of a world is served, by its SHA-256. The response never changes. */
export function contentPath(hash: string): string {
  return `/api/content/${hash}`;
}
