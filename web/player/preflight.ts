// What must be known before anyone is asked for a name.

import type { AvatarChoice } from '../bridge/messages.ts';
import { type Pass, tokenHeader, withInvitation } from '../bridge/pass.ts';
import { Visitor } from '../common/account/visitor.ts';
import { ApiError, messageOf, requestJson } from '../common/api.ts';
import { download } from '../common/download.ts';
import { recallIdentity, recallPresentIdentities, recallRoomTokens } from '../common/identity.ts';
import type { ListedWorld } from '../common/worlds.ts';
import { type Upload, Uploads } from './avatars.ts';
import { isRoomId, type StartOptions } from './options.ts';

/** The room that the address leads to. */
export interface Destination {
  site: string;
  room: string;
  /** Any public room of the world will do. */
  roams: boolean;
  /** It is one of those that the world's own address leads to. */
  isPublic: boolean;
  needsAccount: boolean;
  world: Omit<ListedWorld, 'players'>;
}

/** The visitor must sign in before anything more is known. */
export interface AccountWanted {
  closedDoor: Destination;
}

export interface WorldInfo {
  destination: Destination;
  title: string;
  /** CSS colours; empty when the world offers no choice. */
  coats: string[];
  /** As the status has them. */
  avatars: AvatarChoice[];
  /** Null unless the world takes players' own avatars. */
  upload: Upload | null;
  offersSolo: boolean;
  /** In metres and degrees. */
  camera: { distance?: number; pitch?: number; view?: string; switch?: boolean };
}

export interface Failure {
  heading: string;
  detail: string;
  /** The saved journey is the cause, so a new one would get in. */
  stranded?: boolean;
  /** Another identity might get in, and this one can still take or delete its data. */
  isShutOut?: boolean;
  /** The address leads nowhere. */
  isLost?: boolean;
  /** The way on is the shared room. */
  withOthers?: boolean;
  /** On the button that reloads, where that is not another try. */
  wayBack?: string;
}

interface About {
  kind: string;
  public?: boolean;
  needsAccount: boolean;
  world: Omit<ListedWorld, 'players'>;
}

interface Manifest {
  hash: string;
  world: {
    title: string;
    solo?: boolean;
    camera?: WorldInfo['camera'];
    traveler?: { name?: string; coats?: string[] };
    avatars?: { id: string; name?: string }[];
    avatarUploads?: boolean;
  };
  /** Only a world with scripts has it. */
  prompts?: unknown[];
  places: { id: string }[];
}

/** A module with one function, which returns `i8x16.splat(0)`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** Far beyond any world, and well within a float. */
const MAX_START_NUMBER = 1e5;

const NO_SUCH_ROOM: Failure = {
  heading: 'There is no such room',
  detail: 'The link may be cut short or mistyped. Ask its sender for it again.',
  isLost: true,
};

const NO_SUCH_WORLD: Failure = { ...NO_SUCH_ROOM, heading: 'There is no such world' };

const NO_SOLO: Failure = {
  heading: 'This game cannot be played alone',
  detail: 'Its rules run on its server.',
  withOthers: true,
};

function canRunEngine(): boolean {
  return typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD_PROBE));
}

function checkStart(start: StartOptions['start'], { places }: Manifest): Failure | null {
  if (!start) return null;
  const heading = 'The trial run cannot begin there';
  if (![...start.position, start.yaw].every((number) => Math.abs(number) <= MAX_START_NUMBER)) {
    return { heading, detail: 'The link needs at=x,y,z in metres, and any yaw in degrees.' };
  }
  if (places.some(({ id }) => id === start.place)) return null;
  return { heading, detail: `This world has no place "${start.place}".` };
}

/** A creator's preview gives them out, whatever its world says. */
async function withholdsScripts(room: string, { hash }: Manifest, pass: Pass): Promise<boolean> {
  const path = withInvitation(`/api/rooms/${room}/revisions/${hash}/content?scripts`, pass);
  return (await download(path, { headers: tokenHeader(pass) })).status === 403;
}

/** As this browser's storage has it now. */
export function passFor(site: string, room: string, invitation: string): Pass {
  const tokens = [...recallPresentIdentities(), ...recallRoomTokens(site, room)];
  return { site, invitation, tokens, standsApart: recallIdentity(site)[0]?.inherits === false };
}

/** Null if there is no such world. */
async function findRoom({ world, room, development }: StartOptions): Promise<string | null> {
  if (room) return room;
  if (!world) return development ? 'development' : 'default';
  try {
    const found = await requestJson<ListedWorld>(`/api/worlds/${world}`);
    return development ? found.developmentRoom : found.room;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  }
}

async function findDestination(site: string, room: string, options: StartOptions): Promise<Destination> {
  const pass = passFor(site, room, options.invitation);
  const path = withInvitation(`/api/rooms/${room}/about`, pass);
  const about = await requestJson<About>(path, { headers: tokenHeader(pass) });
  const { world, needsAccount } = about;
  const isOverflow = about.kind === 'overflow';
  return {
    site,
    // A solo journey is saved under its room's id, and should not depend on which room had space.
    room: options.solo && isOverflow ? world.room : room,
    roams: !options.room && !options.development,
    isPublic: about.public ?? (isOverflow || room === world.room),
    needsAccount,
    world,
  };
}

async function loadWorld(destination: Destination, options: StartOptions): Promise<WorldInfo | Failure> {
  const { site, room } = destination;
  const pass = passFor(site, room, options.invitation);
  const path = withInvitation(`/api/rooms/${room}/content/manifest`, pass);
  const manifest = await requestJson<Manifest>(path, { headers: tokenHeader(pass), cache: 'default' });
  const { title, traveler, camera = {} } = manifest.world;
  const offersSolo = !manifest.prompts || manifest.world.solo === true;
  if (options.solo && !offersSolo && (await withholdsScripts(room, manifest, pass))) return NO_SOLO;
  const coats = traveler?.coats ?? [];
  const { avatars: listed = [], avatarUploads } = manifest.world;
  const avatars = listed.map(({ id, name = id }) => ({ id, name }));
  if (avatars.length > 0 || avatarUploads) avatars.unshift({ id: '', name: traveler?.name ?? '' });
  // A preview is no room, and has no players.
  const upload = avatarUploads ? await new Uploads(room, () => pass).find().catch(() => null) : null;
  return checkStart(options.start, manifest) ?? { destination, title, coats, avatars, upload, offersSolo, camera };
}

function explain(error: unknown, { room, development }: StartOptions): Failure {
  const status = error instanceof ApiError ? error.status : 0;
  if (status === 404 && (room ? /^development(-|$)/.test(room) : development)) {
    return { heading: 'This room has not been started', detail: 'Its host can start it from the atelier.' };
  }
  if (status === 404) return NO_SUCH_ROOM;
  const heading = status === 403 ? 'You cannot enter this room' : 'The world could not be loaded';
  return { heading, detail: messageOf(error), isShutOut: status === 403 };
}

/** `meet` is given the visitor even if the room is then closed to them, since signing in may open it. */
export async function preflight(
  options: StartOptions,
  meet: (visitor: Visitor) => void,
): Promise<WorldInfo | AccountWanted | Failure> {
  if (!canRunEngine()) {
    return {
      heading: 'This browser cannot run the game',
      detail: 'It needs WebAssembly with SIMD. Use a current Chrome, Edge, Firefox or Safari.',
    };
  }
  if (options.room && !isRoomId(options.room)) return NO_SUCH_ROOM;
  try {
    const [{ id: site }, room] = await Promise.all([requestJson<{ id: string }>('/api/site'), findRoom(options)]);
    if (!room) return NO_SUCH_WORLD;
    const visitor = new Visitor(site, ['default', room]);
    const { account } = await visitor.refresh();
    meet(visitor);
    const destination = await findDestination(site, room, options);
    if (destination.needsAccount && !account && !options.start) return { closedDoor: destination };
    return await loadWorld(destination, options);
  } catch (error) {
    return explain(error, options);
  }
}
