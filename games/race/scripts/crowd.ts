// One handler has fuel for only so many players. Messages spread the work for a crowd over several.

import type { WorldObject } from 'darkwind';
import type { Race, Racer } from './state.ts';

const BATCH = 4;

type Recipient = Pick<WorldObject, 'send'>;

export function sendPlayers(to: Recipient, name: string, players: Racer[]): void {
  const ids = players.map(({ id }) => id);
  if (ids.length > 0) to.send(name, ids);
}

/** Those of a message's players to see to now. If there are too many, each half is sent again. */
export function receivePlayers(self: Recipient, room: Race, name: string, ids: number[]): Racer[] {
  if (ids.length <= BATCH) return ids.flatMap((id) => room.player(id) ?? []);
  const half = Math.ceil(ids.length / 2);
  self.send(name, ids.slice(0, half));
  self.send(name, ids.slice(half));
  return [];
}
