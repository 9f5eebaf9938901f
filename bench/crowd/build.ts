// Rewrites world.json and busy.json. Run it with: ./dw exec node bench/crowd/build.ts

import { writeFileSync } from 'node:fs';
import { BUSY_WORLD, busyWorld } from './busy.ts';
import { CROWD_WORLD, crowdWorld } from './world.ts';

writeFileSync(CROWD_WORLD, crowdWorld());
writeFileSync(BUSY_WORLD, busyWorld());
