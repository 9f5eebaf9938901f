// What the page remembers between visits. Where localStorage is blocked or full, the tab's history entry stands in,
// so that a reload still keeps the traveler.

import type { Profile } from '../bridge/messages.ts';
import type { HeldToken } from '../bridge/pass.ts';
import { Store } from '../common/store.ts';
import { isVisible } from '../common/text.ts';
import type { Quality } from '../render/device/quality.ts';

export interface Settings {
  quality: Quality | 'auto';
  /** Multiplies how fast the camera turns. */
  sensitivity: number;
  volume: number;
}

export const QUALITIES = ['auto', 'low', 'medium', 'high'] as const;
export const SENSITIVITY = { min: 0.25, max: 3, step: 0.25 };
export const VOLUME = { min: 0, max: 1, step: 0.05 };

/** The format's version is in the key, so that a page never reads or overwrites a newer one. */
const KEY_PREFIX = 'darkwind.1.';
/** For one room's id, over all the sites that have been served at this origin. */
const MAX_TOKENS = 256;

/** Something could be kept only for this tab. */
export const forgetful = new Store(false);

export function recallForTab(key: string): unknown {
  return history.state?.[key];
}

export function rememberForTab(key: string, value: unknown): void {
  history.replaceState({ ...history.state, [key]: value }, '');
}

function recall(key: string): unknown {
  if (recallForTab(key) !== undefined) forgetful.set(true);
  try {
    return recallForTab(key) ?? JSON.parse(localStorage.getItem(KEY_PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
    if (recallForTab(key) !== undefined) rememberForTab(key, undefined);
  } catch {
    rememberForTab(key, value);
    forgetful.set(true);
  }
}

/** The name is empty until one has been given. */
export function recallProfile(): Profile {
  const { name, coat } = Object(recall('profile'));
  return {
    name: typeof name === 'string' && isVisible(name) ? name : '',
    coat: Number.isInteger(coat) && coat >= 0 ? coat : 0,
  };
}

export function recallHasWalked(): boolean {
  return recall('walked') === true;
}

export function rememberHasWalked(): void {
  remember('walked', true);
}

export function rememberProfile(profile: Profile): void {
  remember('profile', profile);
}

export function recallTokens(room: string): HeldToken[] {
  const listed = recall(`tokens.${room}`);
  // The single token from before sites had ids is only ever read, since nothing says whose it is.
  return [...(Array.isArray(listed) ? listed : []), { site: '', token: recall(`token.${room}`) }].filter(
    (held) => typeof held?.site === 'string' && typeof held.token === 'string' && /^\w+$/.test(held.token),
  );
}

/** The earlier ones stay: the site or the backup that knows them may be served here again. */
export function rememberToken(room: string, held: HeldToken): void {
  const earlier = recallTokens(room).filter(({ site, token }) => site !== '' && token !== held.token);
  remember(`tokens.${room}`, [held, ...earlier].slice(0, MAX_TOKENS));
}

function within(value: unknown, { min, max }: { min: number; max: number }): value is number {
  return typeof value === 'number' && value >= min && value <= max;
}

export function recallSettings(): Settings {
  const { quality, sensitivity, volume } = Object(recall('settings'));
  return {
    quality: QUALITIES.includes(quality) ? quality : 'auto',
    sensitivity: within(sensitivity, SENSITIVITY) ? sensitivity : 1,
    volume: within(volume, VOLUME) ? volume : 0.8,
  };
}

export function rememberSettings(settings: Settings): void {
  remember('settings', settings);
}
