// What the page's half of a view and its host say to each other, whether or not a worker lies between them.

import type { Canvas } from './device/gpu.ts';
import type { ViewSize } from './device/quality.ts';
import type { Placement } from './report.ts';
import type { ViewEvent, ViewOptions } from './view.ts';

export interface HostSettings
  extends Pick<ViewOptions, 'backend' | 'quality' | 'draw' | 'maxFramesPerSecond' | 'timesGpu' | 'hooks'> {
  placement: Placement;
  size: ViewSize;
  /** The device has little memory for textures, whatever its quality. */
  phone: boolean;
}

export type ToHost =
  | { type: 'settings'; settings: HostSettings }
  /** Follows the first settings, and answers "replaceCanvas". */
  | { type: 'canvas'; canvas: Canvas }
  /** Answers "ready". The port is held back until then, so that a failed worker does not take it along. */
  | { type: 'engine'; port: MessagePort }
  | { type: 'loseDevice' };

export type FromHost = ViewEvent | { type: 'ready' } | { type: 'replaceCanvas' };
