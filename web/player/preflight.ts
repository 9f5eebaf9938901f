// What must be known before anyone is asked for a name.

import { ApiError, messageOf, requestJson } from '../common/api.ts';
import { isRoomId } from './options.ts';

export interface WorldInfo {
  title: string;
  /** CSS colours; empty when the world offers no choice. */
  coats: string[];
}

export interface Failure {
  heading: string;
  detail: string;
  /** The saved journey is the cause, so a new one would get in. */
  stranded?: boolean;
}

interface Manifest {
  world: { title: string; traveler?: { coats?: string[] } };
}

/** A module with one function, which returns `i8x16.splat(0)`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

const NO_SUCH_ROOM: Failure = {
  heading: 'There is no such room',
  detail: 'The link may be cut short or mistyped. Ask its sender for it again.',
};

function canRunEngine(): boolean {
  return typeof WebAssembly === 'object' && WebAssembly.validate(new Uint8Array(SIMD_PROBE));
}

export async function preflight(room: string): Promise<WorldInfo | Failure> {
  if (!canRunEngine()) {
    return {
      heading: 'This browser cannot run the game',
      detail: 'It needs WebAssembly with SIMD. Use a current Chrome, Edge, Firefox or Safari.',
    };
  }
  if (!isRoomId(room)) return NO_SUCH_ROOM;
  try {
    const { world } = await requestJson<Manifest>(`/api/rooms/${room}/content/manifest`);
    return { title: world.title, coats: world.traveler?.coats ?? [] };
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) {
      if (room !== 'development') return NO_SUCH_ROOM;
      return { heading: 'This room has not been started', detail: 'Its host can start it from the atelier.' };
    }
    return { heading: 'The world could not be loaded', detail: messageOf(error) };
  }
}
