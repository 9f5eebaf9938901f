import { Child } from '../harness/child.ts';
import { runNative } from '../harness/google-benchmark.ts';
import type { Part } from '../harness/part.ts';
import { inRepository } from '../harness/paths.ts';
import { atMost, type Figure } from '../harness/table.ts';

const RAPIER = inRepository('bench/peers/rapier-steps.ts');
const SCENES = { boxes: 'among 200 boxes', mesh: 'on 100,000 triangles' };

export const motor: Part = {
  summary: "One step of a character, beside Jolt's and Rapier's",
  needs: ['darkwind_bench', 'motor_scene'],
  async run({ alone }) {
    const native = await runNative(alone ? 'motor_step/' : 'motor_step');
    const microseconds = (name: string): number => native(name, 'cpu_time') / 1000;
    const figures: Figure[] = [];
    for (const [scene, where] of Object.entries(SCENES)) {
      const ours = { measure: `A step ${where}`, value: microseconds(`motor_step/${scene}`), unit: 'µs' };
      if (alone) {
        figures.push(ours);
        continue;
      }
      const jolt = { name: "Jolt's CharacterVirtual", value: microseconds(`motor_step_jolt/${scene}`) };
      const rapier = { name: 'Rapier, as wasm', value: await Child.json<number>(process.execPath, [RAPIER, scene]) };
      figures.push({ ...ours, beside: jolt, target: atMost(1) }, { ...ours, beside: rapier });
    }
    return figures;
  },
};
