import { QUALITIES } from './device/quality.ts';
import type { ViewOptions } from './view.ts';

export type ViewPreferences = Pick<
  ViewOptions,
  'placement' | 'backend' | 'quality' | 'draw' | 'maxFramesPerSecond' | 'timesGpu'
>;

const MIN_FRAMES_PER_SECOND = 1;

/** Reads `placement`, `backend`, `quality`, `draw`, `fps` and `timing`. What is absent or unknown is left to the view. */
export function viewOptionsFromQuery(params: URLSearchParams): ViewPreferences {
  const choice = <T extends string>(key: string, known: readonly T[]): T | 'auto' =>
    known.find((value) => value === params.get(key)) ?? 'auto';
  const fps = Number(params.get('fps'));
  return {
    placement: choice('placement', ['page', 'worker']),
    backend: choice('backend', ['webgpu', 'webgl2']),
    draw: choice('draw', ['on-demand', 'never']),
    quality: choice('quality', QUALITIES),
    maxFramesPerSecond: fps > 0 ? Math.max(fps, MIN_FRAMES_PER_SECOND) : undefined,
    timesGpu: params.get('timing') === 'gpu',
  };
}
