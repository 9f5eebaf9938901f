// What a view tells its page of each frame.

import type { Backend } from './device/gpu.ts';
import type { Quality } from './device/quality.ts';

export type Placement = 'page' | 'worker';

export interface NameplateSpot {
  id: number;
  /** An NPC's id is not a player's. */
  npc: boolean;
  name: string;
  /** What scripts have added. The bar is from 0 to 1, and the colour 0xRRGGBB. */
  team: string;
  label: string;
  bar: number | null;
  color: number | null;
  /** Fractions of the view's width and height, from its top left corner. */
  x: number;
  y: number;
  distance: number;
}

/** What the renderer holds. None of it grows with the number of revisions. */
export interface Resources {
  models: number;
  geometries: number;
  textures: number;
  buffers: number;
  shaders: number;
  /** Of all of those on the graphics card, as three.js reckons it. */
  bytes: number;
}

/** The engine's census of one frame; see frame.fbs. */
export interface FrameCensus {
  actors: number;
  rigged: number;
  walking: number;
  stalled: number;
  attachments: number;
  samples: number;
  delayMs: number;
  paletteMatrices: number;
  rigJoints: number;
  rigDraws: number;
  rigTriangles: number;
  rigMatrices: number;
  avatars: number;
  figures: number;
  acting: number;
}

/** Of the last frame that was drawn. */
export interface Cost {
  /** Draw calls and triangles of all passes. */
  draws: number;
  triangles: number;
  /** Only with `timing=gpu`, and where the browser tells. */
  gpuMs: number | null;
}

export interface FrameReport extends Cost {
  /** Since the view opened. */
  frames: number;
  /** How many of the pictures that scripts have asked for have reached the screen. */
  pictures: number;
  /** In decimal, since it can pass 2^53. */
  generation: string;
  placement: Placement;
  backend: Backend | 'none';
  quality: Quality;
  deviceLosses: number;
  /** From the previous frame to this one, and the part of that spent in the renderer's script. */
  frameMs: number;
  scriptMs: number;
  /** Point and spot lights that were lit. */
  lights: number;
  census: FrameCensus;
  resources: Resources;
  nameplates: NameplateSpot[];
  /** Where the player's own would be, while their traveler is seen. */
  ownHead: Pick<NameplateSpot, 'x' | 'y' | 'distance'> | null;
}
