// Runs a game's own tests. The host has the room, and the room has a sandbox of its own.

import type { Expectation, Game, TestObject, TestPlayer } from 'darkwind/test';
import { installConsole } from './console.ts';
import { ask, askText, serve } from './host.ts';
import { Modules } from './modules.ts';
import { type Owner, ownerLine } from './state.ts';

type Job = { file: string; modules: string[] } | { test: number };

const tests: { name: string; body: (game: Game) => unknown }[] = [];
let paths: string[] = [];

/** With sorted keys, so that equal values give equal text. */
function show(value: unknown): string {
  const sorted = (_: string, member: unknown): unknown =>
    member && typeof member === 'object' && !Array.isArray(member)
      ? Object.fromEntries(Object.entries(member).sort(([one], [other]) => (one < other ? -1 : 1)))
      : member;
  return typeof value === 'number' ? String(value) : (JSON.stringify(value, sorted) ?? 'undefined');
}

function expect<Value>(value: Value, wanted = true): Expectation<Value> {
  const check = (holds: boolean, words: string, other: unknown): void => {
    if (holds !== wanted) throw new Error(`expected ${show(value)} ${wanted ? '' : 'not '}to ${words} ${show(other)}`);
  };
  return {
    toBe: (other) => check(Object.is(value, other), 'be', other),
    toEqual: (other) => check(show(value) === show(other), 'equal', other),
    toBeGreaterThan: (bound) => check((value as number) > bound, 'be greater than', bound),
    toBeLessThan: (bound) => check((value as number) < bound, 'be less than', bound),
    toContain: (part) => check((value as unknown[]).includes(part), 'contain', part),
    get not(): Expectation<Value> {
      return expect(value, !wanted);
    },
  };
}

/** It is read afresh each time, since the game goes on. */
function stateOf(owner: Owner): Record<string, unknown> {
  const read = (): Record<string | symbol, unknown> => ask({ op: 'state', ...owner });
  return new Proxy(
    {},
    {
      get: (_, key) => read()[key],
      ownKeys: () => Object.keys(read()),
      getOwnPropertyDescriptor: (_, key) => Object.getOwnPropertyDescriptor(read(), key),
      set(_, key, value) {
        if (!(key in read())) throw new Error(`no script declares "${String(key)}" there`);
        askText(`keep\n${ownerLine(owner)}\n${String(key)}\n${JSON.stringify(value)}`);
        return true;
      },
    },
  );
}

/** Adds members that are read afresh each time. */
function withGetters<Whole>(known: Partial<Whole>, getters: { [Key in keyof Whole]?: () => Whole[Key] }): Whole {
  for (const [key, get] of Object.entries<(() => unknown) | undefined>(getters))
    Object.defineProperty(known, key, { get });
  return known as Whole;
}

function objectOf(object: string): TestObject {
  return withGetters<TestObject>(
    { id: object, state: stateOf({ object }) },
    {
      exists: () => ask({ op: 'exists', object }),
      position: () => ask<TestObject>({ op: 'locate', object }).position,
      visible: () => ask({ op: 'visible', object }),
      open: () => ask({ op: 'switch', kind: 'door', object }),
    },
  );
}

function playerOf(player: number): TestPlayer {
  const does = <Answer = undefined>(op: string, more?: object): Answer => ask({ op, player, ...more });
  const walkTo: TestPlayer['walkTo'] = (target, options) =>
    does('walk', { ...(typeof target === 'string' ? { object: target } : { position: target }), options });
  return withGetters<TestPlayer>(
    {
      id: player,
      state: stateOf({ player }),
      count: (item) => does('count', { item }),
      give: (item, count) => void does('give', { item, count }),
      walkTo,
      head: (toward, options) => does('head', { position: toward ?? undefined, options }),
      jump: () => does('jump'),
      teleport: (position, options) => does('teleport', { position, options }),
      use(object) {
        if (object !== undefined) walkTo(object, { within: 1.3 });
        does('use', { object });
      },
      hears: (speaker) => does('hears', { speaker: speaker.id }),
      act: (action) => does('act', { action }),
      press: (panel, button) => does('press', { panel, button }),
      choose: (button) => does('press', { button }),
      quit: () => does('quit'),
      rejoin: () => does('rejoin'),
    },
    {
      place: () => does<TestPlayer>('whereabouts').place,
      position: () => does<TestPlayer>('whereabouts').position,
      grounded: () => does<TestPlayer>('whereabouts').grounded,
      team: () => does('team'),
      prompt: () => does('prompt'),
      hud: () => does('hud'),
      heard: () => does('heard'),
    },
  );
}

const game: Game = {
  join: (name) => playerOf(ask({ op: 'join', name })),
  wait: (seconds) => ask({ op: 'wait', seconds }),
  waitUntil(holds, seconds = 60) {
    for (const end = game.time + seconds; !holds(); game.wait(0.05)) {
      if (game.time >= end) throw new Error(`that did not happen within ${seconds} s`);
    }
  },
  state: stateOf({}),
  get time(): number {
    return ask({ op: 'time' });
  },
  object(id) {
    ask({ op: 'describe', object: id });
    return objectOf(id);
  },
  objects: (filter) => ask<string[]>({ op: 'objects', filter }).map(objectOf),
  flag: (name) => ask({ op: 'flag', name }),
  leaderboard: (board, options) => ask({ op: 'standings', board, options, count: 100 }),
  restart: () => ask({ op: 'restart' }),
};

function work(job: Job): void {
  if ('test' in job) {
    if (tests[job.test]?.body(game) instanceof Promise)
      throw new Error('a test cannot be async; its calls wait by themselves');
    return;
  }
  paths = job.modules;
  const test = (name: string, body: (game: Game) => unknown): void => void tests.push({ name: String(name), body });
  new Modules(paths, { 'darkwind/test': { test, expect }, darkwind: { script: (given: unknown) => given } }).load(
    job.file,
  );
  ask({ op: 'tests', names: tests.map(({ name }) => name) });
}

installConsole(() => paths);
export const main = serve(
  (job) => work(JSON.parse(job)),
  () => paths,
);
