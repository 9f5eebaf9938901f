// A trap in the floor, which spits fire while its hall is being fought over.

import { script } from 'darkwind';
import { warn } from './hazard.ts';
import { fighters } from './party.ts';
import { SHARED } from './state.ts';

export default script({
  ...SHARED,
  props: { hall: '', seconds: 6 },
  on: {
    message({ self, room }) {
      if (room.state.hall === self.props.hall) self.every('spit', self.props.seconds);
      else self.cancel('spit');
    },
    timer({ self, room }) {
      if (fighters(room).length > 0) warn(room, 'fire-warning', self.position, 1.4, 14);
    },
  },
});
