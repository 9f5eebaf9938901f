// The moves that a route is made of. They use only what a player has: steering, jumping and the dash.

import type { Game, TestPlayer } from 'darkwind/test';

/** A spot on the ground as `[x, z]`, or the id of an object. */
export type Target = readonly [x: number, z: number] | string;
/** It yields to let a moment pass, so that several players can run at once. */
export type Move = (game: Game, player: TestPlayer) => Generator<void>;

/** Metres that a running jump covers. */
const JUMP_REACH = 5;

function spotOf(game: Game, target: Target): readonly [number, number] {
  if (typeof target !== 'string') return target;
  const [x, , z] = game.object(target).position;
  return [x, z];
}

/** Heads for the target, and returns how far off it is. */
function steer(game: Game, player: TestPlayer, target: Target): number {
  const [x, z] = spotOf(game, target);
  const [fromX, y, fromZ] = player.position;
  player.head([x, y, z]);
  return Math.hypot(x - fromX, z - fromZ);
}

export function run(target: Target, within = 0.6): Move {
  return function* (game, player) {
    while (steer(game, player, target) > within) yield;
  };
}

/** Steers through the air until it lands, or a spring throws it again. */
function land(target: Target): Move {
  return function* (game, player) {
    let [height, hasFallen] = [player.position[1], false];
    do {
      steer(game, player, target);
      yield;
      const rise = player.position[1] - height;
      if (hasFallen && rise > 0) return;
      hasFallen ||= rise < 0;
      height += rise;
    } while (!player.grounded);
  };
}

/** Jumps when the target is `from` metres off. */
export function hop(target: Target, from = JUMP_REACH): Move {
  return function* (game, player) {
    yield* run(target, from)(game, player);
    player.jump();
    yield* land(target)(game, player);
  };
}

/** Runs on to a spring, if it is not in the air already, and flies to the target. */
export function fly(target: Target): Move {
  return function* (game, player) {
    while (player.grounded && steer(game, player, target) > 0) yield;
    yield* land(target)(game, player);
  };
}

/** A hop, with a dash as it begins to fall. */
export function leap(target: Target, from: number): Move {
  return function* (game, player) {
    yield* run(target, from)(game, player);
    player.jump();
    for (const end = game.time + 0.45; game.time < end; ) yield;
    player.act('dash');
    yield* land(target)(game, player);
  };
}

/** Runs into a ladder on the way to the target. */
export const climb = run;

type Whereabouts = (x: number, y: number, z: number) => boolean;

/** Stands until an object that moves is where `holds` wants it. */
export function waitUntil(object: string, holds: Whereabouts): Move {
  return function* (game, player) {
    player.head(null);
    while (!holds(...game.object(object).position)) yield;
  };
}

/** The same, but it must have only just got there, so that it will stay a while. */
export function waitFor(object: string, holds: Whereabouts): Move {
  return function* (game, player) {
    yield* waitUntil(object, (...position) => !holds(...position))(game, player);
    yield* waitUntil(object, holds)(game, player);
  };
}

/** Jumps over something that is in the way, whether it comes or goes. */
export function hurdle(object: string, toward: Target): Move {
  return function* (game, player) {
    while (player.position[2] - game.object(object).position[2] > 2.4) {
      steer(game, player, toward);
      yield;
    }
    player.jump();
    yield* land(toward)(game, player);
  };
}
