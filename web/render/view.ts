// The renderer as a page sees it, wherever it runs.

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
  onEvent: (event: ViewEvent) => void;
}

export interface NameplateSpot {
  id: number;
  name: string;
  /** Fractions of the view's width and height, from its top left corner. */
  x: number;
  y: number;
  distance: number;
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
  nameplates: NameplateSpot[];
}

export type ViewEvent =
  /** Of the models of the scene being staged, from 0 to 1. */
  | { type: 'progress'; fraction: number }
  | { type: 'frame'; report: FrameReport }
  /** Nothing can be drawn any more; `reason` is for the player. */
  | { type: 'failed'; reason: string };

export interface View {
  setQuality(quality: Quality | 'auto'): void;
  /** Destroys the device or context as a driver reset would, to exercise recovery. */
  loseDevice(): void;
}

export type OpenView = (options: ViewOptions) => View;
