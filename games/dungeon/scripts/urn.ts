// It breaks at one blow, and is whole again for the next run.

import { script } from 'darkwind';
import { puff } from './bursts.ts';
import { dropCoins } from './loot.ts';
import { SHARED } from './state.ts';

export default script({
  ...SHARED,
  /** `holds` is a template. Without it, the urn holds coins. */
  props: { holds: '' },
  on: {
    message({ self, room, name }) {
      if (name === 'reset') self.show();
      if (name !== 'hit' || !self.visible) return;
      self.hide();
      puff(room, self.position);
      if (self.props.holds) room.spawn(self.props.holds, self.position);
      else dropCoins(room, self.position, room.random(2, 5));
    },
  },
});
