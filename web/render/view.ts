// The renderer as a page sees it, wherever it runs.

import type { Backend } from './device/gpu.ts';
import type { Quality } from './device/quality.ts';
import type { EditorHooks } from './editor-hooks.ts';
import type { FrameReport, Placement } from './report.ts';

export interface ViewOptions {
  /** The view puts its canvas in here, fills it and follows its size. A lost device gets a new canvas. */
  container: HTMLElement;
  /** The other end goes to the engine's worker. */
  engine: MessagePort;
  placement: Placement | 'auto';
  backend: Backend | 'auto';
  quality: Quality | 'auto';
  /** Which frames are drawn: all, those that a script has asked for, or none. Each is reported either way. */
  draw: 'auto' | 'on-demand' | 'never';
  /** Without it, the view draws as often as the display and the GPU allow. */
  maxFramesPerSecond?: number;
  /** Reports how long the GPU takes. */
  timesGpu?: boolean;
  /** Needs the placement "page". */
  hooks?: EditorHooks;
  onEvent: (event: ViewEvent) => void;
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
