import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, mock } from 'node:test';
import { Authoring } from '../../../web/atelier/authoring.ts';
import { siteUrl } from '../../../web/common/site.ts';
import { EDITOR_KEY, Server } from '../../browser/support/server.ts';

/** The real server, for all the tests of one file, as the atelier's code reaches it. */
export function serveForAtelier(worldFile: string): { server: Server; authoring: Authoring; dataDir: string } {
  const folder = mkdtempSync(join(tmpdir(), 'darkwind-drafts-'));
  const dataDir = join(folder, 'data');
  const server = new Server(dataDir, ['--world', worldFile]);
  before(async () => {
    await server.start();
    // A page finds the site by where its scripts came from.
    const realFetch = fetch;
    mock.method(globalThis, 'fetch', (url: string, init: RequestInit) =>
      realFetch(url.replace(siteUrl('/'), `${server.url}/`), init),
    );
  });
  after(async () => {
    await server.kill();
    rmSync(folder, { recursive: true });
  });
  return { server, authoring: new Authoring(EDITOR_KEY, () => assert.fail('the key was refused')), dataDir };
}
