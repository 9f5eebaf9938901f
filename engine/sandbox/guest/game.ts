// Loads a world's scripts, and then runs one handler for each job. The host puts the heap back in between.

import { objectOf, playerOf, room } from './api.ts';
import { installConsole } from './console.ts';
import {
  type Declared,
  declarations,
  handlerNames,
  playerDefaults,
  roomDefaults,
  script,
  scripts,
} from './declarations.ts';
import { ask, serve } from './host.ts';
import { Modules } from './modules.ts';
import { keepState, type Owner, openState, ownerLine } from './state.ts';

interface Link {
  link: { id: string; path: string }[];
  handlers: string[];
}

interface Migrate extends Owner {
  script: string;
  from: number;
}

let paths: string[] = [];

function link(job: Link): void {
  handlerNames.push(...job.handlers);
  paths = job.link.map(({ path }) => path);
  const modules = new Modules(paths, { darkwind: { script } });
  for (const { id, path } of job.link) {
    const declared = declarations.get(modules.load(path).default);
    if (!declared) continue;
    scripts[id] = declared;
    Object.assign(roomDefaults, declared.roomState);
    Object.assign(playerDefaults, declared.playerState);
    const { definition, usualProps, ...defaults } = declared;
    const { prompt, version, migrate, on = {} } = definition;
    const uses = modules.usedBy(path);
    ask({ op: 'declare', id, ...defaults, prompt, version, migrates: !!migrate, handlers: Object.keys(on), uses });
  }
}

function migrate({ script: id, from, object, player }: Migrate): void {
  const declared = scripts[id] as Declared;
  const [scope, defaults, name] = object
    ? ['object', declared.state, 'state']
    : player
      ? ['player', playerDefaults, 'playerState']
      : ['room', roomDefaults, 'roomState'];
  const state = openState(ownerLine({ object, player }), defaults, name);
  declared.definition.migrate?.({ scope, from, state, old: ask({ op: 'stored', object, player }) } as never);
}

/** The job's lines are a script, a handler, an object, a player or 0, and the rest of the event as JSON. */
function handle(job: string): void {
  const lines = job.split('\n');
  const id = lines[0] as string;
  const event = lines[4] === '{}' ? {} : JSON.parse(lines[4] as string);
  event.self = objectOf(lines[2] as string, id);
  event.room = room;
  if (lines[3] !== '0') event.player = playerOf(Number(lines[3]));
  if (event.partner) event.partner = playerOf(event.partner as number);
  if (event.from)
    Object.assign(event, { from: objectOf(event.from as string), data: JSON.parse(event.data as string) });
  const handlers = (scripts[id] as Declared).definition.on as Record<string, (event: object) => unknown>;
  if (handlers[lines[1] as string]?.(event) instanceof Promise)
    throw new Error('a handler cannot wait; use self.after()');
}

installConsole(() => paths);
Math.random = (): number => ask({ op: 'random' });

export const main = serve(
  (text) => {
    const job: Link | Migrate | null = !text.includes('\n') ? JSON.parse(text) : null;
    if (!job) handle(text);
    else if ('link' in job) link(job);
    else migrate(job);
    keepState();
  },
  () => paths,
);
