// What deploy/ sets up: Caddy, with TLS, in front of the server. Here it also strips a path.

import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { ATELIER_PATH, Creator, DESK } from '../support/creator.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { CADDYFILE } from '../support/paths.ts';
import { Player } from '../support/player.ts';
import { reservePort } from '../support/ports.ts';
import { EDITOR_KEY, runProgram } from '../support/server.ts';
import { objectById, writeEditedWorld } from '../support/world.ts';

const test = base.extend<{ caddy: { url: string; authority: string } }>({
  caddy: async ({ server, scratch }, use) => {
    const origin = `https://localhost:${await reservePort()}`;
    const url = `${origin}/game`;
    await server.kill();
    await server.start('--public-url', url);
    const env = {
      PATH: process.env.PATH,
      HOME: scratch,
      DW_SITE: origin,
      DW_PATH: '/game',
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
    query: { invite: await server.invitation() },
    prepare: async (page) => page.on('websocket', (socket) => sockets.push(socket.url())),
  });
  await player.takeYardLantern();
  expect(sockets).toEqual([`${caddy.url.replace('https', 'wss')}/room/development`]);
  expect(await player.page.evaluate(async () => (await fetch('metrics')).status)).toBe(404);

  const file = writeEditedWorld(scratch, (world) => Object.assign(objectById(world, 'garden-wall'), { scale: 2 }));
  const apply = ['apply', file, '--url', caddy.url, '--editor-key', EDITOR_KEY];
  expect(await runProgram(apply, {})).toMatchObject({ code: 1, stderr: expect.stringContaining('certificate verify') });
  expect(await runProgram(apply, { SSL_CERT_FILE: caddy.authority })).toMatchObject({ code: 0 });
  const hash = await server.liveHash();
  await player.until('plays the revision', ({ status }) => status.documentHash === hash);

  const bots = ['bots', '--url', `${caddy.url}/?invite=${await server.invitation()}`, '--development', '--json'];
  const { stdout } = await runProgram([...bots, '--count', '2', '--seconds', '3'], { SSL_CERT_FILE: caddy.authority });
  expect(JSON.parse(stdout)).toMatchObject({ joined: 2, dropped: 0, reconnections: 0 });
  const distrustful = await runProgram([...bots, '--seconds', '1'], {});
  expect(distrustful).toMatchObject({ code: 1, stderr: expect.stringContaining('no bot joined') });

  await server.kill();
  await expect(player.page.getByText('Reconnecting…')).toBeVisible();
  await expect(player.page.getByText('It cannot reach Darkwind')).toBeVisible();
  await server.start('--public-url', caddy.url);
  await player.until('is back', ({ status }) => status.phase === 'playing' && status.satchel.length === 1);
  const cookies = await player.page.context().cookies();
  expect(cookies.toSorted((a, b) => a.path.length - b.path.length)).toMatchObject([
    { path: '/game/api', httpOnly: true, secure: true },
    { path: '/game/api/rooms/development', httpOnly: true, secure: true },
  ]);
});

test("behind it the atelier's links lead in, and the plain one does not", async ({ caddy, openPage }) => {
  const options = { origin: caddy.url, context: { ...DESK.context, ignoreHTTPSErrors: true } };
  const stranger = await openPage('/?development=1', options);
  await expect(stranger.getByRole('alert')).toContainText('The development room is private');

  const ada = new Creator(await openPage(ATELIER_PATH, options), 'Ada');
  await ada.settle();
  const link = await ada.card.getByRole('textbox', { name: 'Invitation link' }).inputValue();
  expect(link).toMatch(new RegExp(`^${caddy.url}/\\?development=1&invite=\\w+$`));
  await stranger.goto(link);
  await expect(stranger.getByRole('link', { name: 'Play alone' })).toHaveAttribute('href', `${link}&solo=1`);
  await stranger.goto(`${link}&solo=1&draw=never`);
  await new Player(stranger).introduce('Bo');
  await new Player(stranger).arrive();
});
