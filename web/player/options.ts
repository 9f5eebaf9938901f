// What the page's address asks for. The renderer's own options are in render/query.ts.

import type { SoloOptions } from '../bridge/messages.ts';
import { invitationIn } from '../bridge/pass.ts';
import { siteUrl } from '../common/site.ts';

export interface StartOptions {
  /** A room's id, as the address gave it: "default", "development" or a secret one. */
  room: string;
  /** Letters and digits, or empty. */
  invitation: string;
  /** That room's world is played alone, in this browser. */
  solo: boolean;
  /** Where a solo trial run begins. Its numbers are NaN where the address gave none. */
  start: SoloOptions['start'];
}

function numberOf(text: string | undefined): number {
  return text?.trim() ? Number(text) : Number.NaN;
}

function startOf(query: URLSearchParams): SoloOptions['start'] {
  if (!query.has('at') && !query.has('place')) return null;
  const [x, y, ...z] = query.get('at')?.split(',') ?? [];
  return {
    place: query.get('place') ?? '',
    position: [numberOf(x), numberOf(y), numberOf(z.join())],
    yaw: numberOf(query.get('yaw') ?? '0'),
  };
}

export function startOptionsFromQuery(query: URLSearchParams): StartOptions {
  const room = query.get('room') || (query.get('development') === '1' ? 'development' : 'default');
  const solo = query.get('solo') === '1';
  return { room, invitation: invitationIn(query), solo, start: solo ? startOf(query) : null };
}

/** This page's address, but to play alone or with others. */
export function addressFor(solo: boolean): string {
  const query = new URLSearchParams(location.search);
  for (const name of ['solo', 'place', 'at', 'yaw']) query.delete(name);
  if (solo) query.set('solo', '1');
  return siteUrl(query.size > 0 ? `/?${query}` : '/');
}

/** An id goes into URLs and storage keys as it is. */
export function isRoomId(text: string): boolean {
  return /^[\w-]{1,64}$/.test(text);
}
