// What the authoring routes take and give, as docs/authoring-routes.md describes it.

import type { Vector } from './viewport/viewport.ts';
import type { Json, JsonObject } from './world/json.ts';
import type { Address, Kind, World } from './world/world.ts';

export interface Revision {
  revision: number;
  hash: string;
}

export interface Signature {
  author: string;
  note: string;
}

export interface Stamp extends Revision, Signature {
  savedAt: number;
}

export interface SavedWorld extends Stamp {
  document: World;
}

export interface RevisionPage {
  revisions: (Stamp & { kept: boolean })[];
  next: number | null;
}

export interface SavedChange extends Address {
  change: 'created' | 'removed' | 'updated';
  keys: string[];
}

export type Choices = Record<string, 'mine' | 'theirs'>;

/** Each side is a saved revision's number, or a document. */
export interface MergeRequest {
  base: number | World;
  mine: number | World;
  theirs: number | World;
  choices?: Choices;
}

export interface Clash {
  id: string;
  kind: Kind;
  entity: string;
  place?: string;
  /** Empty when one side removed the entity. */
  path: string[];
  base?: Json;
  mine?: Json;
  theirs?: Json;
  /** One side has removed it, and the other's work names it here. */
  usedBy?: Address;
  /** The save that made their side, if that is known. */
  by?: Stamp;
}

export interface Merge {
  document: World;
  clashes: Clash[];
}

export type Obstacle = 'straggler' | 'overlap' | 'incompatible' | 'script' | 'server';

export interface ApplyPolicy {
  stragglers?: 'catch-up';
  overlap?: 'move-aside';
  restart?: boolean;
}

export interface Operation extends Revision {
  id: string;
  state: 'preparing' | 'live' | 'rejected';
  reason: string | null;
  obstacle: Obstacle | null;
  ready: number;
  participants: number;
}

export interface Development {
  /** Null until the shared room has been started. */
  active: Revision | null;
  operation: Operation | null;
  history: { count: number; bytes: number };
  problem: string | null;
}

export type ChangeCounts = Record<'created' | 'updated' | 'removed', { count: number; ids: string[] }>;

export interface Check {
  compatible: boolean;
  reason: string | null;
  obstacle: Obstacle | null;
  changes: ChangeCounts | null;
}

export interface Playtest extends Revision, Signature {
  id: string;
  url: string;
  title: string;
  publishedAt: number;
}

export interface RoomOptions {
  name: string;
  capacity: number | null;
  locked: boolean;
  needsAccount: boolean;
  voice: boolean;
}

export interface Room extends RoomOptions, Revision {
  id: string;
  url: string;
  kind: 'default' | 'development' | 'playtest' | 'made' | 'overflow';
  /** What logs call it, since its id may be the secret way in. */
  label: string;
  /** It takes releases, and shares its players' progress with the others. */
  public: boolean;
}

export interface RoomPlayer {
  id: number;
  name: string;
  present: boolean;
  muted: boolean;
  banned: boolean;
}

export interface Keyholder {
  owner: boolean;
  /** Of a creator. */
  name: string;
  /** The id of the one world that a creator's key opens. */
  world: string | null;
}

export interface Invitation {
  id: string;
  name: string;
  expiresAt: number;
  madeBy: Omit<Keyholder, 'world'> | null;
}

export interface RoomReport extends Room {
  /** Of its world; null while the room cannot run. */
  title: string | null;
  players: RoomPlayer[];
  departed: Pick<RoomPlayer, 'id' | 'name'>[];
  invitations: Invitation[];
}

export interface LoggedLine {
  /** From 1, each time that the room opens. */
  number: number;
  time: number;
  level: 'info' | 'warn' | 'error';
  message: string;
  /** The id and the path of the script that the line is in. */
  script: string;
  file: string;
  line: number | null;
}

/** What a room's scripts have declared. Objects and players are by their ids. */
export interface ScriptState {
  room: JsonObject;
  objects: Record<string, JsonObject>;
  players: Record<string, JsonObject>;
}

export interface CreatorKey {
  id: string;
  name: string;
  createdAt: number;
}

export interface AssetFacts {
  sha256: string;
  bytes: number;
  /** Each names something in the file that is not used, or not as it is. */
  warnings: string[];
}

export interface HeightmapFacts extends AssetFacts {
  width: number;
  height: number;
}

export interface ImageFacts extends HeightmapFacts {
  hdr: boolean;
  /** It can be a sky. */
  panorama: boolean;
  textureBytes: number;
}

export interface SoundFacts extends AssetFacts {
  seconds: number;
  channels: number;
  takes: number;
}

export interface FactsByKind {
  model: ModelFacts;
  image: ImageFacts;
  sound: SoundFacts;
  heightmap: HeightmapFacts;
}

export interface ModelFacts extends AssetFacts {
  lights: number;
  triangles: number;
  draws: number;
  jointCount: number;
  textureBytes: number;
  bounds: { min: Vector; max: Vector } | null;
  clips: { name: string | null }[];
  humanoid: boolean;
  /** The node that was found for each bone. */
  bones: Record<string, string | undefined>;
  nodes: string[];
  materials: string[];
}

export interface AssetFile {
  file: string;
  sha256: string;
}

export interface Arrival extends AssetFile {
  /** What has come before in a file of that name. */
  namesakes: AssetFile[];
  warnings?: string[];
}

/** A world from a ZIP file, and the one that it was made from. */
export interface Unzipped {
  document: World;
  base: World;
}

export interface Imported {
  models: Arrival[];
  images: Arrival[];
  sounds: Arrival[];
  heightmaps: Arrival[];
  scripts: Arrival[];
  refused: { file: string; message: string }[];
  unused: string[];
}

export interface WorldSettings {
  listed: boolean;
  needsAccount: boolean;
  description: string;
}

/** A save, with its world's `release` value. */
export interface Version {
  revision: number;
  name: string;
}

/** One of the site's worlds. Its id is its address, and need not be its document's. */
export interface HostedWorld extends WorldSettings {
  id: string;
  url: string;
  title: string;
  players: number;
  /** The ids of its default room and its shared room. */
  room: string;
  developmentRoom: string;
  release: Version;
}

export interface NewWorld {
  id: string;
  title?: string;
  template: string;
  listed: boolean;
}

export interface ReleaseRequest {
  revision: number;
  /** Without one, it is for every public room. */
  room?: string;
}

export interface Release extends Revision, Version {
  number: number;
  room: string | null;
  /** A creator's name, or empty for the owner. */
  by: string;
  madeAt: number;
  rollback: boolean;
}

export interface ReleaseProgress {
  state: 'releasing' | 'live' | 'failed';
  rooms: number;
  live: number;
  waiting: number;
  /** Not loaded; they follow when they open. */
  asleep: number;
  failures: { room: string; label: string; reason: string }[];
}

export interface Released {
  release: Release;
  progress: ReleaseProgress;
}

export interface ReleaseHistory {
  /** Newest first. */
  releases: Release[];
  /** The latest for all rooms. */
  current: Release;
  rollback: Version | null;
  /** Of the newest. */
  progress: ReleaseProgress;
}

export interface DryRun extends Version {
  from: Version;
  rooms: number;
  players: number;
  /** False if there were too many to try them all. */
  complete: boolean;
  changes: ChangeCounts | null;
  /** The ids of those that are new, gone or different. */
  scripts: string[];
  dormant: { kind: string; id: string; rooms: number; players: number }[];
  /** `room` is a room's label, or null for players' progress. */
  failures: { room: string | null; count: number; message: string }[];
  warnings: string[];
}

export interface Moderator {
  id: string;
  name: string;
  since: number;
}

export interface AuditEntry {
  number: number;
  time: number;
  world: string | null;
  role: string;
  who: string;
  action: string;
  subject: string;
  detail: string;
}

export interface DayOfPlay {
  /** Such as "2026-12-31", in UTC. */
  day: string;
  players: number;
  newPlayers: number;
  sessions: number;
  seconds: number;
  /** Of that day's new players, how many came back on the next day, and how many within a week. */
  returned: number;
  returnedInWeek: number;
  scriptErrors: number;
}

export interface Analytics {
  /** Oldest first, and up to today. */
  days: DayOfPlay[];
  sessionLengths: { upToSeconds: number | null; count: number }[];
  errors: { script: string; line: number | null; message: string; count: number; lastAt: number }[];
}
