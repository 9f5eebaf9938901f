/** In the engine's order. What each allows a frame to hold is in engine/presentation/scene/detail.h. */
export const QUALITIES = ['low', 'medium', 'high'] as const;
export type Quality = (typeof QUALITIES)[number];

/** In CSS pixels, each at least 1. */
export interface ViewSize {
  width: number;
  height: number;
  pixelRatio: number;
}

/** One rung of the quality ladder. */
export interface Level {
  quality: Quality;
  /** Drawn pixels along one CSS pixel, at most. */
  maxPixelRatio: number;
  maxPixels: number;
  /** For multisampling; 0 turns it off. */
  samples: number;
  softShadows: boolean;
  /** Ambient occlusion and bloom. */
  screenEffects: boolean;
}

const LOW: Level = {
  quality: 'low',
  maxPixelRatio: 0.6,
  maxPixels: 400_000,
  samples: 0,
  softShadows: false,
  screenEffects: false,
};
const MEDIUM: Level = {
  quality: 'medium',
  maxPixelRatio: 1.25,
  maxPixels: 2_100_000,
  samples: 4,
  softShadows: true,
  screenEffects: false,
};
const HIGH: Level = {
  ...MEDIUM,
  quality: 'high',
  maxPixelRatio: 2,
  maxPixels: 5_000_000,
  screenEffects: true,
};

/** For a small picture of one model. */
export const PORTRAIT: Level = MEDIUM;

const CHOSEN: Record<Quality, Level> = { low: LOW, medium: MEDIUM, high: HIGH };
const LADDER: readonly Level[] = [
  LOW,
  { ...LOW, maxPixelRatio: 1, maxPixels: 1_000_000 },
  { ...MEDIUM, maxPixelRatio: 1, maxPixels: 1_200_000 },
  MEDIUM,
  { ...HIGH, maxPixelRatio: 1.5, maxPixels: 2_500_000 },
  HIGH,
];
const FIRST_HARDWARE_RUNG = 4;

export const WINDOW_MS = 1000;
export const MIN_WINDOW_FRAMES = 5;
/** A window whose median frame takes longer steps down. Between the two, nothing changes. */
export const SLOW_WORK_MS = 28;
export const QUICK_WORK_MS = 11;
/** Quick windows in a row before a step up. Each step down doubles it, so that quality cannot flicker. */
export const FIRST_PATIENCE = 3;
const MAX_PATIENCE = 200;

export function drawingSize(size: ViewSize, level: Level): [width: number, height: number] {
  const { width, height, pixelRatio } = size;
  const ratio = Math.min(pixelRatio, level.maxPixelRatio, Math.sqrt(level.maxPixels / (width * height)));
  return [Math.max(Math.round(width * ratio), 1), Math.max(Math.round(height * ratio), 1)];
}

/** Climbs the ladder by how long frames take to finish, which a slow display or a frame cap does not affect. */
export class QualityGovernor {
  private rung: number;
  private window: number[] = [];
  private windowStart = 0;
  private quickWindows = 0;
  private patience = FIRST_PATIENCE;

  constructor(software: boolean) {
    this.rung = software ? 0 : FIRST_HARDWARE_RUNG;
  }

  level(wanted: Quality | 'auto'): Level {
    return wanted === 'auto' ? (LADDER[this.rung] ?? LOW) : CHOSEN[wanted];
  }

  /** `workMs` runs from the start of a frame's script until the GPU has finished it. */
  observe(workMs: number, now: number): void {
    if (this.window.length === 0) this.windowStart = now;
    this.window.push(workMs);
    if (now - this.windowStart < WINDOW_MS || this.window.length < MIN_WINDOW_FRAMES) return;
    const median = this.window.sort((a, b) => a - b)[this.window.length >> 1] ?? workMs;
    this.window = [];
    this.quickWindows = median < QUICK_WORK_MS ? this.quickWindows + 1 : 0;
    if (median > SLOW_WORK_MS && this.rung > 0) {
      this.rung--;
      this.patience = Math.min(this.patience * 2, MAX_PATIENCE);
    } else if (this.quickWindows >= this.patience && this.rung < LADDER.length - 1) {
      this.rung++;
      this.quickWindows = 0;
    }
  }
}
