// What the page's address asks for. The renderer's own options are in render/query.ts.

import type { SoloOptions } from '../bridge/messages.ts';
import { invitationIn } from '../bridge/pass.ts';
import { worldUrl } from '../common/worlds.ts';

export interface StartOptions {
  /** A world's id, or empty for the site's first. */
  world: string;
  /** A room's id, which may be of any world. Empty if the address names none. */
  room: string;
  /** Without a `room`: the world's development room, and not a public one. */
  development: boolean;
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

export function startOptionsAt({ pathname, searchParams: query }: URL): StartOptions {
  const solo = query.get('solo') === '1';
  return {
    world: /\/([a-z0-9-]+)$/.exec(pathname)?.[1] ?? '',
    room: query.get('room') ?? '',
    development: query.get('development') === '1',
    invitation: invitationIn(query),
    solo,
    start: solo ? startOf(query) : null,
  };
}

function queryWithout(...names: string[]): URLSearchParams {
  const query = new URLSearchParams(location.search);
  for (const name of ['solo', 'place', 'at', 'yaw', ...names]) query.delete(name);
  return query;
}

/** This page's address, but to play alone or with others. */
export function addressFor(solo: boolean): string {
  const query = queryWithout();
  if (solo) query.set('solo', '1');
  return worldUrl(startOptionsAt(new URL(location.href)).world, query);
}

/** This page's address, but for whichever public room of the world has space. */
export function addressOfAnyRoom(world: string): string {
  return worldUrl(world, queryWithout('room', 'development', 'invite'));
}

/** An id goes into URLs and storage keys as it is. */
export function isRoomId(text: string): boolean {
  return /^[\w-]{1,64}$/.test(text);
}
