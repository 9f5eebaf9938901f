import type { Player, Room } from './routes.ts';

const KINDS: Record<string, string> = { default: 'Main room', development: 'Development room' };

export function titleOf(room: Room): string {
  return room.name || KINDS[room.kind] || room.label;
}

/** Two travelers may have one name. */
export function nameOf(player: Player): string {
  return `${player.name || 'Traveler'} (no. ${player.id})`;
}

export function timeOf(unixMs: number): string {
  return new Date(unixMs).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function termOf(until: number | null): string {
  return until === null ? 'for good' : `until ${timeOf(until)}`;
}
