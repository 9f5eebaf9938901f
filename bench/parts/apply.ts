import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { CROWD_WORLD, crowdObjects, worldFile } from '../crowd/world.ts';
import { type BotsReport, Server } from '../harness/darkwind.ts';
import { runNative } from '../harness/google-benchmark.ts';
import { type Part, playFigures } from '../harness/part.ts';
import { scratchFolder } from '../harness/paths.ts';
import { atMost, type Figure, under } from '../harness/table.ts';
import { msOf, settle, waitSeconds } from '../harness/window.ts';

const MOVES = 40;
const TICK_MS = 1000 / 60;
const WORLDS = [
  { objects: 1000, liveWithinMs: 250 },
  { objects: 10_000, liveWithinMs: 1000 },
];

export const apply: Part = {
  summary: 'Moving one solid object under 200 bots, in worlds of 1,000 and 10,000 objects',
  needs: ['darkwind_bench'],
  async run() {
    // The benchmark starts the server itself, so the two share every core.
    const read = await runNative('apply_under_200_bots', 'any');
    return WORLDS.flatMap(({ objects, liveWithinMs }) => {
      const figure = (measure: string, counter: string, rest: Partial<Figure> = {}): Figure => ({
        measure: `${objects.toLocaleString('en')} objects: ${measure}`,
        value: read(`apply_under_200_bots/${objects}/`, counter),
        ...rest,
      });
      const tick = { ...under(TICK_MS), text: '< 16.7' };
      return [
        figure('request to live, p95', 'apply_p95_ms', { unit: 'ms', target: atMost(liveWithinMs) }),
        figure('the same with the save, p95', 'save_and_apply_p95_ms', { unit: 'ms' }),
        figure("room's thread held, at most", 'thread_hold_max_ms', { unit: 'ms', target: tick }),
        figure('input held, at most', 'input_hold_max_ms', { unit: 'ms', target: under(100) }),
        // The cell that it leaves, and the one that it enters.
        figure('parts compiled for each apply', 'compiled_per_apply', { target: atMost(2) }),
        figure('parts downloaded for each, with cells that bots walk up to', 'downloaded_per_apply'),
        figure('bots corrected or reconnected', 'corrected_or_reconnected'),
      ];
    });
  },
};

/** Rough ground, in a file of 3 MB. */
function makeHills(): Promise<Uint8Array> {
  const side = 290;
  const [positions, indices]: [number[], number[]] = [[], []];
  for (let corner = 0; corner < side * side; corner++) {
    const [x, z] = [corner % side, Math.floor(corner / side)];
    positions.push(x / 10, Math.sin(x * 1.7) * Math.cos(z * 2.3) * 0.1, z / 10);
    if (x > 0 && z > 0) indices.push(corner, corner - side, corner - 1, corner - 1, corner - side, corner - side - 1);
  }
  const model = new Document();
  const buffer = model.createBuffer();
  const primitive = model
    .createPrimitive()
    .setAttribute('POSITION', model.createAccessor('', buffer).setType('VEC3').setArray(new Float32Array(positions)))
    .setIndices(model.createAccessor('', buffer).setArray(new Uint32Array(indices)));
  model.createScene().addChild(model.createNode().setMesh(model.createMesh().addPrimitive(primitive)));
  return new NodeIO().writeBinary(model);
}

export const live: Part = {
  summary: "Moving one solid object, and adding a solid model of 3 MB, in the crowd's square under 1,000 bots",
  needs: ['darkwind'],
  async run({ players = 1000 }) {
    using folder = scratchFolder();
    await using server = await Server.start(CROWD_WORLD, 'server', ['--start-development']);
    const bots = await server.admit(players, ['--development']);
    await settle();

    const moves: number[] = [];
    for (let baseRevision = 1; baseRevision <= MOVES; baseRevision++) {
      const moved = { id: 'moved', shape: 'box', position: [baseRevision, 20, 0] };
      const document = JSON.parse(worldFile('crowd', 'The crowd', [...crowdObjects(), moved]));
      const { hash } = await (await server.request('/api/authoring/draft', 'PUT', { baseRevision, document })).json();
      moves.push(
        await msOf(async () => {
          const ready = await server.applySaved(baseRevision + 1, hash);
          if (ready !== players) throw new Error(`only ${ready} bots took part in an apply`);
        }),
      );
      await waitSeconds(0.5);
    }

    const file = join(folder.path, 'world.json');
    const hills = { id: 'hills', model: 'hills', position: [40, 0, 40] };
    const models = [{ id: 'hills', file: 'hills.glb' }];
    writeFileSync(join(folder.path, 'hills.glb'), await makeHills());
    writeFileSync(file, worldFile('crowd', 'The crowd', [...crowdObjects(), hills], { world: { models }, place: {} }));
    const model = await msOf(() => server.apply(file, ['--replace']));
    const p95 = moves.toSorted((one, other) => one - other)[Math.ceil(0.95 * MOVES) - 1] ?? Number.NaN;
    return [
      { measure: 'A move: request to live, p95', value: p95, unit: 'ms', target: atMost(100) },
      { measure: 'The model: all of `darkwind apply`', value: model, unit: 'ms', target: atMost(2000) },
      ...playFigures(await bots.finish<BotsReport>()),
    ];
  },
};
