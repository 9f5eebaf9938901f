// Usage: rapier-steps.ts boxes|mesh. Wanders as motor_bench.cpp does, and prints the microseconds of CPU that a step takes.

import { Vector2 } from 'three';
import { Child } from '../harness/child.ts';
import { inRepository } from '../harness/paths.ts';
import { RapierMotor, RapierScene, type Solid } from './rapier-motor.ts';
import { between, TICKS_PER_SECOND } from './walking.ts';

const TRAVELERS = 64;
const WARM_UP_TICKS = 3 * TICKS_PER_SECOND;
const TIMED_TICKS = 10 * TICKS_PER_SECOND;
const RANGE_METRES = 26;

const oneIn = (chances: number): boolean => between(0, chances) < 1;

/** Walks, runs, pauses and jumps at random, and turns back when it strays. */
function wander(motor: RapierMotor, wish: Vector2): void {
  if (oneIn(30)) wish.set(between(-1, 1), between(-1, 1)).setLength(oneIn(8) ? 0 : between(1, 6.5));
  const { x, z } = motor.position;
  if (Math.hypot(x, z) > RANGE_METRES) wish.set(x, z).setLength(-5);
  motor.step(wish.x, wish.y, oneIn(90));
}

const solids = await Child.json<Solid[]>(inRepository('build/bin/motor_scene'), process.argv.slice(2));
const scene = new RapierScene(solids);
const travelers = Array.from({ length: TRAVELERS }, () => ({
  motor: new RapierMotor(scene, { x: between(-18, 18), y: 4, z: between(-18, 18) }),
  wish: new Vector2(),
}));

function run(ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) for (const { motor, wish } of travelers) wander(motor, wish);
}

run(WARM_UP_TICKS);
const before = process.threadCpuUsage();
run(TIMED_TICKS);
const { user, system } = process.threadCpuUsage(before);
if (travelers.some(({ motor }) => motor.position.y < -2)) throw new Error('a character fell out of the scene');
console.log((user + system) / (TIMED_TICKS * TRAVELERS));
