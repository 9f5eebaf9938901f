// How things are shown.

import type { Hud } from 'darkwind';

export const COLORS = { good: '#5cf08a', bad: '#ff7a66', gold: '#ffc629', dash: '#4cd4ff', unearned: '#565c7c' };

/** As 1:07.25. */
export function clock(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

/** As +0.40 or −1.25. */
export function gap(seconds: number): string {
  return `${seconds > 0 ? '+' : '−'}${Math.abs(seconds).toFixed(2)}`;
}

export function ordinal(rank: number): string {
  const isTeen = Math.floor(rank / 10) % 10 === 1;
  return `${rank}${(!isTeen && ['', 'st', 'nd', 'rd'][rank % 10]) || 'th'}`;
}

/** Low on the screen, where it does not hide the next jump. */
export function showTip(hud: Hud, text: string, seconds = 5): void {
  hud.set('tip', { text, at: 'bottom', color: COLORS.gold, seconds });
}
