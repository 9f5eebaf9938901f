import { Child } from '../harness/child.ts';
import type { Part } from '../harness/part.ts';
import { inRepository } from '../harness/paths.ts';
import { atMost, type Figure } from '../harness/table.ts';
import type { BlendReport } from '../peers/three-blend.ts';

const FRAMES = 200;
const MAX_DISAGREEMENT_METRES = 0.002;

const THREE = inRepository('bench/peers/three-blend.ts');
const OURS = [
  { name: 'wasm', program: process.execPath, args: [inRepository('build/wasm/bench/blend_crowd.cjs')], times: 10 },
  { name: 'native', program: inRepository('build/bin/blend_crowd'), args: [], times: 15 },
];

async function compare(joints: number, actors: number, alone: boolean): Promise<Figure[]> {
  const work = [joints, actors, FRAMES];
  const three = alone ? null : await Child.json<BlendReport>(process.execPath, [THREE, ...work]);
  const figures: Figure[] = [];
  for (const { name, program, args, times } of OURS) {
    const { microseconds, tip } = await Child.json<BlendReport>(program, [...args, ...work]);
    if (three?.tip.some((metres, axis) => !(Math.abs(metres - Number(tip[axis])) < MAX_DISAGREEMENT_METRES))) {
      throw new Error(`the poses differ: ${tip} in ${name}, and ${three.tip} in three.js`);
    }
    figures.push({
      measure: `One actor of ${joints} joints, ${name}`,
      value: microseconds,
      unit: 'µs',
      ...(three && {
        beside: { name: 'three.js', value: three.microseconds },
        target: atMost(1 / times, `1/${times}`),
      }),
    });
  }
  return figures;
}

async function act(actors: number): Promise<Figure[]> {
  const time = async (program: string, ...args: string[]): Promise<number> =>
    (await Child.json<{ microseconds: number }>(program, [...args, actors, FRAMES])).microseconds;
  const measure = 'A full graph with IK for 65 joints';
  const wasm = await time(process.execPath, inRepository('build/wasm/bench/act_crowd.cjs'));
  return [
    { measure: `${measure}, wasm`, value: wasm, unit: 'µs', target: atMost(10) },
    { measure: `${measure}, native`, value: await time(inRepository('build/bin/act_crowd')), unit: 'µs' },
  ];
}

export const blend: Part = {
  summary: 'Two clips blended to a finished palette, beside three.js; and a full graph',
  needs: ['blend_crowd', 'wasm:blend_crowd', 'act_crowd', 'wasm:act_crowd'],
  run: async ({ players = 200, alone }) => [
    ...(await compare(14, players, alone)),
    ...(await compare(65, players, alone)),
    ...(await act(players)),
  ],
};
