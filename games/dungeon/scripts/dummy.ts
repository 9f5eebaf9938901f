// Something safe to try a sword on. It shows what each blow would do.

import { script } from 'darkwind';
import { sparks } from './bursts.ts';

const INVITATION = 'Strike me';

export default script({
  on: {
    start({ self }) {
      self.setLook({ label: INVITATION });
    },
    message({ self, room, name, data }) {
      if (name !== 'hit') return;
      sparks(room, self.position);
      self.setLook({ label: `${Math.round(data.damage)} damage` });
      self.after('forget', 1.5);
    },
    timer({ self }) {
      self.setLook({ label: INVITATION });
    },
  },
});
