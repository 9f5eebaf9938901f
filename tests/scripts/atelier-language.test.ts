// The code editor's language service, against the real API.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { test } from 'node:test';
import { TypeScriptLanguage } from '../../web/atelier/code/typescript-language.ts';
import { MANAGER_SCRIPT, OBJECT_SCRIPT } from '../../web/atelier/scripts/templates.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const library = globSync(`${ROOT}/node_modules/typescript-service/lib/lib.*.d.ts`);
const language = new TypeScriptLanguage(
  new Map(library.map((file) => [basename(file), readFileSync(file, 'utf8')])),
  readFileSync(`${ROOT}/engine/sandbox/guest/darkwind.d.ts`, 'utf8'),
);

const update = (files: Record<string, string | null>): void => language.update(new Map(Object.entries(files)));
const messagesOf = (path: string): string[] => language.problems(path).map(({ message }) => message);

test('the templates have no problems, and a page’s globals are unknown', () => {
  update({ 'a.ts': OBJECT_SCRIPT, 'b.ts': MANAGER_SCRIPT, 'c.ts': '[1].toSorted(); setTimeout();' });
  assert.deepEqual(['a.ts', 'b.ts', 'c.ts'].flatMap(messagesOf), ["Cannot find name 'setTimeout'."]);
});

test('a script is checked against those that it imports, as they change and go', () => {
  const [main, other] = ['scripts/50% é.ts', '../lib/n.js'];
  update({ [main]: "import { n } from '../../lib/n.js';\nn.toFixed();", [other]: 'export const n = 1;' });
  assert.deepEqual(messagesOf(main), []);
  update({ [main]: null, [other]: "export const n = '';" });
  assert.match(messagesOf(main).join(), /'toFixed' does not exist/);
  update({ [main]: null });
  assert.match(messagesOf(main).join(), /Cannot find module/);
});

test('declared state, sounds and other scripts’ paths are suggested', () => {
  const suggested = (typed: string): string[] => {
    const text = OBJECT_SCRIPT.replace('self.state.uses += 1;', typed);
    update({ 'scripts/a.ts': text.replace('^', ''), 'scripts/b.ts': '' });
    return language.suggest('scripts/a.ts', text.indexOf('^')).map(({ name }) => name);
  };
  assert.deepEqual(suggested('self.state.^'), ['uses']);
  assert.ok(suggested("player.sound('^')").includes('chime'));
  assert.deepEqual(suggested("import('./^')"), ['b']);
});

test('a member is explained by its own signature and its comment', () => {
  const text = MANAGER_SCRIPT.replace('room.state.arrivals += 1', "room.send('go')");
  update({ 'a.ts': text });
  const { signature, description } = language.explain('a.ts', text.indexOf('send')) ?? {};
  assert.equal(signature, 'send(name: string, data?: unknown): void');
  assert.match(description ?? '', /every object/);
});
