// Plays as a person would: by walking, by the actions, and by what can be seen on the floor.

import type { Point } from 'darkwind';
import type { Game, TestPlayer } from 'darkwind/test';
import { along, distance, offset, yawToward } from '../scripts/vectors.ts';

/** The radius of each mark. */
const MARKS = { 'bite-warning': 1.3, 'fire-warning': 2, 'quake-warning': 4.2 };
/** Seconds between two looks at the screen. */
const REACTION = 0.3;

export function positionsOf(game: Game, filter: Parameters<Game['objects']>[0]): Point[] {
  return game.objects(filter).map(({ position }) => position);
}

export function foesOf(game: Game): Point[] {
  return [...positionsOf(game, { script: 'foe' }), ...positionsOf(game, { script: 'king' })];
}

function nearest(points: Point[], to: Point): Point | undefined {
  return points.toSorted((one, other) => distance(one, to) - distance(other, to))[0];
}

/** Where to run to, if the hero should not stay. */
function escapeFrom(game: Game, here: Point, middle: Point): Point | undefined {
  const shelter = nearest(positionsOf(game, { template: 'safe-circle' }), here);
  if (shelter) return shelter;
  for (const [template, radius] of Object.entries(MARKS)) {
    const mark = positionsOf(game, { template }).find((at) => distance(at, here) < radius + 0.4);
    if (!mark) continue;
    const away = offset(here, along(yawToward(mark, here), 3));
    return distance(mark, here) > 0.3 && distance(away, middle) < 11
      ? away
      : offset(here, along(yawToward(here, middle) + 30, 3));
  }
}

function takeTurn(game: Game, hero: TestPlayer, middle: Point): void {
  const here = hero.position;
  const foe = nearest(foesOf(game), here);
  const metres = foe ? distance(foe, here) : Infinity;
  const refuge = escapeFrom(game, here, middle);
  const errand =
    foe ??
    nearest(
      positionsOf(game, { template: 'coin-drop' }).filter((at) => distance(at, middle) < 16),
      here,
    );
  hero.head(refuge ?? (metres < 2.2 ? null : (errand ?? middle)), { run: refuge !== undefined });
  if (hero.state.health < 45) hero.act('drink');
  if (metres < 3 && !hero.hud.whirl) hero.act('whirl');
  if (metres < 3) hero.act('strike');
}

export function takeBlessing(hero: TestPlayer, blessing = 'fury'): void {
  hero.use('camp-warden');
  hero.choose(blessing);
}

/** Walks into the hall that is open, and fights until it is cleared. */
export function clearHall(game: Game, heroes: TestPlayer[]): void {
  const hall: string = game.state.hall;
  const middle = game.object(hall).position;
  for (const hero of heroes) hero.walkTo(game.state.checkpoint, { run: true, within: 1 });
  const deadline = game.time + 400;
  while (game.state.hall === hall) {
    if (game.time > deadline) throw new Error(`${hall} was not cleared`);
    for (const hero of heroes) takeTurn(game, hero, middle);
    game.wait(REACTION);
  }
  for (const hero of heroes) hero.head(null);
}

export function breakUrn(game: Game, hero: TestPlayer, urn: string): void {
  hero.walkTo(urn, { run: true, within: 0.8 });
  hero.act('strike');
  game.wait(0.4);
}

/** Breaks a hall's urns, gathers what lies about, and has everyone open the chest. */
export function plunder(game: Game, heroes: [TestPlayer, ...TestPlayer[]], name: string): void {
  const [first] = heroes;
  for (const urn of game.objects({ script: 'urn' })) {
    if (urn.id.startsWith(name) && urn.visible) breakUrn(game, first, urn.id);
  }
  for (const loot of game.objects({ script: 'loot' }))
    if (loot.exists) first.walkTo(loot.position, { run: true, within: 1 });
  for (const hero of heroes) hero.use(`${name}-chest`);
}

/** Buys the next blade and the next shield, if the purse allows. */
export function shop(hero: TestPlayer): void {
  hero.use('camp-pedlar');
  for (const ware of ['blade', 'shield']) {
    const buttons: { id: string; disabled: boolean }[] = hero.hud.shop.buttons;
    if (buttons.some(({ id, disabled }) => id === ware && !disabled)) hero.press('shop', ware);
  }
}
