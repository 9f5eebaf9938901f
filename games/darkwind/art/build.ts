// Rewrites ../models. Run it with: ./dw exec node games/darkwind/art/build.ts

import { writeFile } from 'node:fs/promises';
import { buildModels, MODELS_FOLDER } from './models.ts';

for (const [file, bytes] of await buildModels()) {
  await writeFile(new URL(file, MODELS_FOLDER), bytes);
  console.log(`${file}: ${bytes.length} bytes`);
}
