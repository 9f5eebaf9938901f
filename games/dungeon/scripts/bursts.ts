// Particles, which are only seen.

import type { Point, Room } from 'darkwind';
import { offset } from './vectors.ts';

export function sparks(room: Pick<Room, 'burst'>, feet: Point): void {
  room.burst('sparks', offset(feet, [0, 1, 0]), { count: 24, size: 0.09, spread: 110, seconds: 0.5 });
}

export function puff(room: Pick<Room, 'burst'>, feet: Point): void {
  const cloud = { color: '#d0c8dc', size: 0.7, endSize: 1.6, seconds: 0.9, speed: 1.6, spread: 80, opacity: 0.7 };
  room.burst('smoke', offset(feet, [0, 0.5, 0]), cloud);
}
