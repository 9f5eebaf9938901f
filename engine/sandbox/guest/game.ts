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
import { keepState, type Owner, openState } from './state.ts';

interface Link {
  link: { id: string; path: string }[];
  handlers: string[];
}

interface Migrate extends Owner {
  script: string;
  from: number;
}

interface Handle {
  script: string;
  handler: string;
  self: string;
  player?: number;
  event: Record<string, unknown>;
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
    const { definition, ...defaults } = declared;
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
  const state = openState({ object, player }, defaults, name);
  declared.definition.migrate?.({ scope, from, state, old: ask({ op: 'stored', object, player }) } as never);
}

function handle({ script: id, handler, self, player, event }: Handle): void {
  event.self = objectOf(self, id);
  event.room = room;
  if (player) event.player = playerOf(player);
  if (event.from)
    Object.assign(event, { from: objectOf(event.from as string), data: JSON.parse(event.data as string) });
  const handlers = (scripts[id] as Declared).definition.on as Record<string, (event: object) => unknown>;
  if (handlers[handler]?.(event) instanceof Promise) throw new Error('a handler cannot wait; use self.after()');
}

installConsole(() => paths);
Math.random = (): number => ask({ op: 'random' });

export const main = serve<Link | Migrate | Handle>(
  (job) => {
    if ('handler' in job) handle(job);
    else if ('link' in job) link(job);
    else migrate(job);
    keepState();
  },
  () => paths,
);
