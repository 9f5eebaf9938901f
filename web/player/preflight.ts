// What must be known before anyone is asked for a name.

import { type Pass, tokenHeader, withInvitation } from '../bridge/pass.ts';
import { ApiError, messageOf, requestJson } from '../common/api.ts';
import { download } from '../common/download.ts';
import { recallTokens } from './memory.ts';
import { isRoomId, type StartOptions } from './options.ts';

export interface WorldInfo {
  title: string;
  /** CSS colours; empty when the world offers no choice. */
  coats: string[];
  offersSolo: boolean;
  /** In metres and degrees. */
  camera: { distance?: number; pitch?: number };
  /** What got this page the world. */
  pass: Pass;
}

export interface Failure {
  heading: string;
  detail: string;
  /** The saved journey is the cause, so a new one would get in. */
  stranded?: boolean;
  /** The way on is the shared room. */
  withOthers?: boolean;
  /** On the button that reloads, where that is not another try. */
  wayBack?: string;
}

interface Manifest {
  hash: string;
  world: { title: string; solo?: boolean; camera?: WorldInfo['camera']; traveler?: { coats?: string[] } };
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
};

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

export async function preflight({ room, invitation, start, solo }: StartOptions): Promise<WorldInfo | Failure> {
  if (!canRunEngine()) {
    return {
      heading: 'This browser cannot run the game',
      detail: 'It needs WebAssembly with SIMD. Use a current Chrome, Edge, Firefox or Safari.',
    };
  }
  if (!isRoomId(room)) return NO_SUCH_ROOM;
  try {
    const { id: site } = await requestJson<{ id: string }>('/api/site');
    const pass = { site, invitation, tokens: recallTokens(room) };
    const path = withInvitation(`/api/rooms/${room}/content/manifest`, pass);
    const manifest = await requestJson<Manifest>(path, { headers: tokenHeader(pass), cache: 'default' });
    const { title, traveler, camera = {} } = manifest.world;
    const offersSolo = !manifest.prompts || manifest.world.solo === true;
    if (solo && !offersSolo && (await withholdsScripts(room, manifest, pass))) return NO_SOLO;
    return checkStart(start, manifest) ?? { title, coats: traveler?.coats ?? [], offersSolo, camera, pass };
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) {
      if (room !== 'development') return NO_SUCH_ROOM;
      return { heading: 'This room has not been started', detail: 'Its host can start it from the atelier.' };
    }
    if (error instanceof ApiError && error.status === 403)
      return { heading: 'You cannot enter this room', detail: error.message };
    return { heading: 'The world could not be loaded', detail: messageOf(error) };
  }
}
