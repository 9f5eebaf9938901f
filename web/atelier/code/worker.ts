// The code editor's language worker.

import api from '../../../engine/sandbox/guest/darkwind.d.ts?raw';
import { messageOf } from '../../common/api.ts';
import type { Answer, Call } from './messages.ts';
import { TypeScriptLanguage } from './typescript-language.ts';

const library = import.meta.glob<string>(
  ['../../../node_modules/typescript-service/lib/lib.{es5,es201?*,es202[0-3]*,decorators*}.d.ts', '!**/*.full.d.ts'],
  { query: '?raw', import: 'default', eager: true, exhaustive: true },
);
const byName = new Map(Object.entries(library).map(([path, text]) => [path.replace(/.*\//, ''), text]));
const language = new TypeScriptLanguage(byName, api);

self.onmessage = ({ data: { method, args } }: MessageEvent<Call>): void => {
  try {
    self.postMessage({ value: Reflect.apply(language[method], language, args) } satisfies Answer);
  } catch (error) {
    self.postMessage({ failure: messageOf(error) } satisfies Answer);
  }
};
