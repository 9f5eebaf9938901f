// The renderer as a page sees it, wherever it runs.

import type { Annex } from './annex.ts';

export type Placement = 'page' | 'worker';
export type Backend = 'webgpu' | 'webgl2';
export type Quality = 'low' | 'medium' | 'high';

export interface ViewOptions {
  /** The view puts its canvas in here, fills it and follows its size. A lost device gets a new canvas. */
  container: HTMLElement;
  /** The other end goes to the engine's worker. */
  engine: MessagePort;
  placement: Placement | 'auto';
  backend: Backend | 'auto';
  quality: Quality | 'auto';
  /** Without it, the view draws as often as the display and the GPU allow. */
  maxFramesPerSecond?: number;
  /** Needs the placement "page". */
  annex?: Annex;
  onEvent: (event: ViewEvent) => void;
}

export interface NameplateSpot {
  id: number;
  /** An NPC's id is not a player's. */
  npc: boolean;
  name: string;
  /** Fractions of the view's width and height, from its top left corner. */
  x: number;
  y: number;
  distance: number;
}

export type Point = [x: number, y: number, z: number];

export interface LoopingSound {
  /** Stays the same across frames and revisions. */
  id: number;
  kind: 'water' | 'fire' | 'wind' | 'insects' | 'hum';
  position: Point;
  volume: number;
  /** It is silent beyond this many metres. */
  range: number;
}

export interface Footstep {
  position: Point;
  own: boolean;
  /** It ends a jump or a fall. */
  landing: boolean;
  /** In m/s. */
  speed: number;
}

/** What can be heard from the camera. */
export interface Soundscape {
  /** `forward` is level and of unit length, and +Y is up. */
  listener: { position: Point; forward: Point };
  /** Nearest first. */
  loops: LoopingSound[];
  /** The feet that came down since the frame before. */
  footsteps: Footstep[];
}

/** What the renderer holds. None of it grows with the number of revisions. */
export interface Resources {
  models: number;
  geometries: number;
  textures: number;
  buffers: number;
  shaders: number;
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
}

export interface FrameReport {
  /** Frames drawn since the view opened. */
  frames: number;
  /** In decimal, since it can pass 2^53. */
  generation: string;
  placement: Placement;
  backend: Backend;
  quality: Quality;
  deviceLosses: number;
  /** Draw calls and triangles of all passes. */
  draws: number;
  triangles: number;
  /** From the previous frame to this one, and the part of that spent in the renderer's script. */
  frameMs: number;
  scriptMs: number;
  census: FrameCensus;
  resources: Resources;
  nameplates: NameplateSpot[];
  sound: Soundscape;
}

export type ViewEvent =
  /** Of the models of the scene being staged, from 0 to 1. */
  | { type: 'progress'; fraction: number }
  | { type: 'frame'; report: FrameReport }
  /** Something is missing from the picture, which goes on. */
  | { type: 'warning'; reason: string }
  /** Nothing can be drawn any more; `reason` is for the player. */
  | { type: 'failed'; reason: string };

export interface View {
  setQuality(quality: Quality | 'auto'): void;
  /** Destroys the device or context as a driver reset would, to exercise recovery. */
  loseDevice(): void;
}

export type OpenView = (options: ViewOptions) => View;
