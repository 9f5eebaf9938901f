// The path that deploy/ sets up: Caddy, with TLS, in front of the server.

import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { test as base, expect } from './support/fixtures.ts';
import { CADDYFILE } from './support/paths.ts';
import { freePort } from './support/ports.ts';
import { EDITOR_KEY, runProgram } from './support/server.ts';
import { objectById, writeEditedWorld } from './support/world.ts';

const test = base.extend<{ caddy: { url: string; authority: string } }>({
  caddy: async ({ server, scratch }, use) => {
    const url = `https://localhost:${await freePort()}`;
    const env = {
      PATH: process.env.PATH,
      HOME: scratch,
      DW_SITE: url,
      DW_UPSTREAMS: new URL(server.url).host,
      CADDY_GLOBAL_OPTIONS: 'default_bind 127.0.0.1\nauto_https disable_redirects\nlocal_certs',
    };
    const caddy = spawn('caddy', ['run', '--config', CADDYFILE], { env, stdio: ['ignore', 'ignore', 'pipe'] });
    let log = '';
    caddy.stderr.on('data', (chunk) => (log += chunk));
    try {
      await expect.poll(() => log).toContain('certificate obtained successfully');
      await use({ url, authority: join(scratch, '.local/share/caddy/pki/authorities/local/root.crt') });
    } finally {
      caddy.kill('SIGKILL');
    }
  },
});

test('behind Caddy with TLS, a player plays through an apply and a restart', async ({
  caddy,
  openPlayer,
  server,
  scratch,
}) => {
  const sockets: string[] = [];
  const player = await openPlayer({
    name: 'Ada',
    origin: caddy.url,
    context: { ignoreHTTPSErrors: true },
    query: { backend: 'webgl2', fps: '2' },
    prepare: async (page) => page.on('websocket', (socket) => sockets.push(socket.url())),
  });
  await player.takeYardLantern();
  expect(sockets).toEqual([`${caddy.url.replace('https', 'wss')}/room/development`]);
  expect(await player.page.evaluate(async () => (await fetch('/metrics')).status)).toBe(404);

  const file = writeEditedWorld(scratch, (world) => Object.assign(objectById(world, 'garden-wall'), { scale: 2 }));
  const apply = ['apply', file, '--url', caddy.url, '--editor-key', EDITOR_KEY];
  expect(await runProgram(apply, {})).toMatchObject({ code: 1, stderr: expect.stringContaining('certificate verify') });
  expect(await runProgram(apply, { SSL_CERT_FILE: caddy.authority })).toMatchObject({ code: 0 });
  const hash = await server.liveHash();
  await player.until('plays the revision', ({ status }) => status.documentHash === hash);

  await server.kill();
  await expect(player.page.getByText('Reconnecting…')).toBeVisible();
  await server.start();
  await player.until('is back', ({ status }) => status.phase === 'playing' && status.satchel.length === 1);
});
