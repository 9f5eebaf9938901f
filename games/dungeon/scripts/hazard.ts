// A red mark on the ground, which hurts whoever is still on it when its time is up. All harm to heroes comes this way.

import { type Point, script, type WorldObject } from 'darkwind';
import { sparks } from './bursts.ts';
import { hurt } from './health.ts';
import { fighters } from './party.ts';
import { type Dungeon, SHARED } from './state.ts';
import { distance, under } from './vectors.ts';

/** As the template `safe-circle` is drawn. */
const SAFE_RADIUS = 2.6;

export function warn(room: Dungeon, template: string, at: Point, seconds: number, damage: number): WorldObject {
  return room.spawn(template, under(at), { props: { seconds, damage } });
}

export default script({
  ...SHARED,
  /** `burst` is the template that shows the blow. Without one, sparks do. */
  props: { radius: 1, seconds: 1, damage: 10, burst: '' },
  on: {
    start({ self }) {
      self.after('land', self.props.seconds);
    },
    timer({ self, room }) {
      const { position, props } = self;
      const shelters = room.objects({ template: 'safe-circle' });
      for (const hero of fighters(room)) {
        const isSheltered = shelters.some((shelter) => distance(hero.position, shelter.position) < SAFE_RADIUS);
        if (!isSheltered && distance(hero.position, position) < props.radius) hurt(room, hero, props.damage);
      }
      if (props.burst) room.spawn(props.burst, position);
      else sparks(room, position);
      self.remove();
    },
  },
});
