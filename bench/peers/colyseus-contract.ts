// What the Colyseus server, its load and the benchmark agree on.

/**
 * `rapier` simulates its players from their headings, and `busy` all of the busy world too.
 * `relay` simulates nothing, and passes on the poses that clients
 * send. `quantized` is that relay with 16-bit positions and an 8-bit yaw instead of 32-bit floats.
 */
export type RoomKind = 'busy' | 'rapier' | 'relay' | 'quantized';

export const ROOM_NAME = 'crowd';
/** Little-endian floats, either a heading or x, y, z and yaw. */
export const MOVE = 0;
/** Empty. The room chooses what is in reach. */
export const USE = 1;
export const SENDS_PER_SECOND = 20;

export interface Pose {
  x: number;
  y: number;
  z: number;
  yaw: number;
}

export interface LoadReport {
  /** WebSocket payload, in kB a second. */
  kbPerClient: number;
  patchesPerSecond: number;
  /** By the one client that decodes what it gets. */
  seenMoving: number;
  propsSeenMoving: number;
}
