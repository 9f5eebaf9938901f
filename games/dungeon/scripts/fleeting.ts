// Something that is only seen, for a moment.

import { script } from 'darkwind';
import { offset } from './vectors.ts';

export default script({
  /** `rise` is in metres. */
  props: { seconds: 0.3, rise: 0 },
  on: {
    start({ self }) {
      const { seconds, rise } = self.props;
      if (rise !== 0) self.moveTo(offset(self.position, [0, rise, 0]), { seconds });
      self.after('end', seconds);
    },
    timer({ self }) {
      self.remove();
    },
  },
});
