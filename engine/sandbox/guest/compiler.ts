// Strips a script's types, and turns its imports into calls of `require`. Every line stays where it was.

import { transform } from 'sucrase';
import { ask, serve } from './host.ts';
import { markLoops } from './loops.ts';

function compile(source: string): void {
  try {
    const options = { disableESTransforms: true, preserveDynamicImport: true, enableLegacyBabel5ModuleInterop: false };
    ask({ code: markLoops(transform(source, { ...options, transforms: ['typescript', 'imports'] }).code) });
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    if (!loc) throw error;
    ask({ problem: `SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, '')}`, line: loc.line });
  }
}

export const main = serve(compile, () => []);
