// Rewrites world.json. Run it with: ./dw exec node bench/crowd/build.ts

import { writeFileSync } from 'node:fs';
import { CROWD_WORLD, crowdWorld } from './world.ts';

writeFileSync(CROWD_WORLD, crowdWorld());
