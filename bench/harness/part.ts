import type { BotsReport, Load } from './darkwind.ts';
import { atLeast, atMost, exactly, type Figure, type Target } from './table.ts';

export interface Settings {
  /** Instead of the part's own number. */
  players: number | undefined;
  /** Of each measured window. */
  seconds: number;
  /** Without the peers. */
  alone: boolean;
}

/** A benchmark that can be run by name. */
export interface Part {
  summary: string;
  /** Targets of `./dw build`. */
  needs: string[];
  run(settings: Settings): Promise<Figure[]>;
}

/** A window's ends fall between ticks, so a room that keeps up can be seen a tick or two short. */
const HELD_TICKS_PER_SECOND = 59.5;

/** Whether a room kept its pace. */
export function paceFigures({ ticksPerSecond, p99TickMs }: Load, when = ''): Figure[] {
  return [
    { measure: `Ticks a second${when}`, value: ticksPerSecond, target: atLeast(HELD_TICKS_PER_SECOND) },
    { measure: `p99 tick${when}, at most`, value: p99TickMs, unit: 'ms', target: atMost(16) },
  ];
}

/** Whether these bots played undisturbed. */
export function playFigures(
  { dropped, reconnections, corrections }: BotsReport,
  who = 'Bots',
  corrected?: Target,
): Figure[] {
  return [
    { measure: `${who} dropped or reconnected`, value: dropped + reconnections, target: exactly(0) },
    { measure: `${who} corrected, times in all`, value: corrections, target: corrected },
  ];
}
