// Loads the modules that the host has, each once, and lets them import one another.

import { askText, evaluate } from './host.ts';

type Exports = Record<string, unknown>;
type Factory = (exports: Exports, require: (name: string) => Exports) => void;

export class Modules {
  readonly paths: string[];
  readonly #builtIn: Record<string, Exports>;
  readonly #loaded = new Map<string, Exports>();
  readonly #imports = new Map<string, string[]>();

  constructor(paths: string[], builtIn: Record<string, Exports>) {
    this.paths = paths;
    this.#builtIn = builtIn;
  }

  load(path: string): Exports {
    const known = this.#loaded.get(path);
    if (known) return known;
    const exports: Exports = {};
    const imports: string[] = [];
    this.#loaded.set(path, exports);
    this.#imports.set(path, imports);
    // On the first line, so that the others keep their numbers.
    const factory = evaluate(
      `(function(exports,require){${askText(JSON.stringify({ op: 'module', path }))}\n})`,
      path,
    ) as Factory;
    factory(exports, (name) => {
      if (Object.hasOwn(this.#builtIn, name)) return this.#builtIn[name] as Exports;
      const found = this.#resolve(name, path);
      imports.push(found);
      return this.load(found);
    });
    return exports;
  }

  /** The module itself, and all that it imports at any depth. */
  usedBy(path: string): string[] {
    const used = new Set([path]);
    for (const each of used) for (const other of this.#imports.get(each) ?? []) used.add(other);
    return [...used];
  }

  #resolve(name: string, from: string): string {
    if (!/^\.\.?\//.test(name)) {
      const allowed = Object.keys(this.#builtIn).map((each) => `"${each}"`);
      throw new Error(`cannot import "${name}": only ${allowed.join(', ')} and relative paths, such as "./rules.ts"`);
    }
    const parts = from.split('/').slice(0, -1);
    for (const part of name.split('/')) {
      if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
      else if (part !== '.' && part !== '') parts.push(part);
    }
    const path = parts.join('/');
    const spellings = [path, `${path}.ts`, `${path}.js`, path.replace(/\.js$/, '.ts'), `${path}/index.ts`];
    const found = spellings.find((each) => this.paths.includes(each));
    if (!found) throw new Error(`cannot import "${name}": the world has no script ${path}`);
    return found;
  }
}
