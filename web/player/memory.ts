// What the player's page remembers between visits.

import type { Volumes } from '../audio/mixer.ts';
import type { Profile } from '../bridge/messages.ts';
import { recall, remember } from '../common/memory.ts';
import { isVisible } from '../common/text.ts';
import type { Quality } from '../render/device/quality.ts';

export interface Settings extends Volumes {
  quality: Quality | 'auto';
  /** Multiplies how fast the camera turns. */
  sensitivity: number;
  /** From 0 to 1, under `volume`. */
  voices: number;
  pushToTalk: boolean;
  /** Of an open microphone's gate, in decibels. */
  threshold: number;
  /** A device's id, or empty for the browser's choice. */
  microphone: string;
  echoCancellation: boolean;
}

export const QUALITIES = ['auto', 'low', 'medium', 'high'] as const;
export const SENSITIVITY = { min: 0.25, max: 3, step: 0.25 };
export const VOLUME = { min: 0, max: 1, step: 0.05 };
export const THRESHOLD = { min: -70, max: -10, step: 2 };

/** Empty until one has been given. */
export function recallName(): string {
  const { name } = Object(recall('profile'));
  return typeof name === 'string' && isVisible(name) ? name : '';
}

export function forgetProfile(): void {
  remember('profile', {});
}

/** Each world, by its id, has an avatar of its own. */
export function recallProfile(world: string): Profile {
  const avatar = recall(`avatar of ${world}`);
  const { coat } = Object(recall('profile'));
  return {
    name: recallName(),
    coat: Number.isInteger(coat) && coat >= 0 ? coat : 0,
    avatar: typeof avatar === 'string' ? avatar : '',
  };
}

export function recallHasWalked(): boolean {
  return recall('walked') === true;
}

export function rememberHasWalked(): void {
  remember('walked', true);
}

export function rememberProfile(world: string, { name, coat, avatar }: Profile): void {
  remember('profile', { name, coat });
  if (avatar !== recallProfile(world).avatar) remember(`avatar of ${world}`, avatar);
}

/** Null until the player has chosen. */
export function recallFirstPerson(world: string): boolean | null {
  const chosen = recall(`first person in ${world}`);
  return typeof chosen === 'boolean' ? chosen : null;
}

export function rememberFirstPerson(world: string, isOn: boolean): void {
  remember(`first person in ${world}`, isOn);
}

function within(value: unknown, { min, max }: { min: number; max: number }): value is number {
  return typeof value === 'number' && value >= min && value <= max;
}

export function recallSettings(): Settings {
  const kept = Object(recall('settings'));
  const { quality, sensitivity, volume, music, effects, ambience, voices, threshold, microphone } = kept;
  return {
    quality: QUALITIES.includes(quality) ? quality : 'auto',
    sensitivity: within(sensitivity, SENSITIVITY) ? sensitivity : 1,
    volume: within(volume, VOLUME) ? volume : 0.8,
    music: within(music, VOLUME) ? music : 1,
    effects: within(effects, VOLUME) ? effects : 1,
    ambience: within(ambience, VOLUME) ? ambience : 1,
    voices: within(voices, VOLUME) ? voices : 1,
    pushToTalk: kept.pushToTalk === true,
    threshold: within(threshold, THRESHOLD) ? threshold : -48,
    microphone: typeof microphone === 'string' ? microphone : '',
    echoCancellation: kept.echoCancellation !== false,
  };
}

export function rememberSettings(settings: Settings): void {
  remember('settings', settings);
}
