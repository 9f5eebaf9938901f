import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { YARD } from '../browser/support/paths.ts';
import { CLIENT_SECRET, Provider, type ProviderOptions } from '../browser/support/provider.ts';
import { Server } from '../browser/support/server.ts';

const PASSWORD = 'seven paper lanterns';
const MAX_REDIRECTS = 8;

interface Answer {
  status: number;
  token: string;
  player: number;
  url: string;
  attempt: string;
  recoveryCodes: string[];
  account: { name: string; hasPassword: boolean; provider: boolean };
  provider: { name: string };
  error: { message: string };
}

/** Follows the provider's pages as a browser would, and gives the address that they send it back to. */
async function logIn(start: string, form: Record<string, string>): Promise<URL> {
  const cookies = new Map<string, string>();
  let url = new URL(start);
  const { origin } = url;
  for (let step = 0; step < MAX_REDIRECTS && url.origin === origin; step++) {
    const response = await fetch(url, {
      redirect: 'manual',
      headers: { Cookie: [...cookies.values()].join('; ') },
      ...(url.pathname.startsWith('/interaction/') && { method: 'POST', body: new URLSearchParams(form) }),
    });
    for (const cookie of response.headers.getSetCookie()) {
      cookies.set(cookie.slice(0, cookie.indexOf('=')), cookie.slice(0, cookie.indexOf(';')));
    }
    url = new URL(response.headers.get('Location') ?? assert.fail(await response.text()), url);
  }
  return url;
}

/** The real server, as a client of the real provider. */
class Site {
  readonly server: Server;
  readonly provider: Provider;

  constructor(server: Server, provider: Provider) {
    this.server = server;
    this.provider = provider;
  }

  static async start(context: TestContext, options: ProviderOptions = {}, ...flags: string[]): Promise<Site> {
    const folder = mkdtempSync(join(tmpdir(), 'darkwind-provider-'));
    const site = new Site(new Server(join(folder, 'data'), ['--world', YARD]), await Provider.start(options));
    context.after(async () => {
      await Promise.all([site.server.kill(), site.provider.stop()]);
      rmSync(folder, { recursive: true });
    });
    await site.server.start(...site.provider.flags, ...flags);
    return site;
  }

  /** A GET, without a body. */
  async ask(route: string, token = '', body?: object, headers = {}): Promise<Answer> {
    const response = await fetch(`${this.server.url}/api/${route}`, {
      method: body ? 'POST' : 'GET',
      headers: { 'Darkwind-Token': token, ...headers },
      body: JSON.stringify(body),
    });
    return { ...(await response.json()), status: response.status };
  }

  /** Gives the fragment of the page that the browser ends on. */
  async comeBack(url: URL): Promise<Record<string, string>> {
    const response = await fetch(`${this.server.url}/api/me/provider/callback${url.search}`, { redirect: 'manual' });
    const page = new URL(response.headers.get('Location') ?? '', url);
    assert.equal(page.pathname, url.pathname.replace('api/me/provider/callback', 'signed-in.html'));
    return Object.fromEntries(new URLSearchParams(page.hash.slice(1)));
  }

  async signIn(login: string, token = '', { password, name }: Record<string, string> = {}): Promise<Answer> {
    const begun = await this.ask('me/provider/begin', token, { password });
    if (begun.status !== 200) return begun;
    const { proof } = await this.comeBack(await logIn(begun.url, { login }));
    assert.ok(proof, this.server.log);
    return this.ask('me/provider/finish', token, { attempt: begun.attempt, proof, name });
  }
}

test('a guest keeps their journey under a provider account, and signs in to it elsewhere', async (context) => {
  const site = await Site.start(context);
  assert.deepEqual((await site.ask('me')).provider, { name: 'Lantern ID' });
  const guest = await site.ask('rooms/default/session', '', {});
  const kept = await site.signIn('ada', guest.token);
  assert.equal(kept.token, guest.token);
  assert.match(kept.account.name, /^ada#\d{4}$/);
  assert.deepEqual([kept.account.provider, kept.account.hasPassword], [true, false]);

  const phone = await site.signIn('ada');
  assert.notEqual(phone.token, guest.token);
  assert.equal((await site.ask('rooms/default/session?resume=1', phone.token, {})).player, guest.player);
  assert.match((await site.signIn('bob', '', { name: 'Captain' })).account.name, /^Captain#/);
  assert.match((await site.signIn('eve@id.example')).account.name, /^Player#/);

  assert.deepEqual((await site.ask('me/export', phone.token)).account.provider, {
    issuer: site.provider.issuer,
    subject: 'ada',
  });
  assert.equal((await site.ask('me/delete', phone.token, {})).status, 200);
  const again = await site.signIn('ada');
  assert.notEqual((await site.ask('rooms/default/session?resume=1', again.token, {})).player, guest.player);
});

test('an account links the provider with its password, and one without a password gains one', async (context) => {
  const site = await Site.start(context);
  const ada = await site.ask('me/register', '', { name: 'Ada', password: PASSWORD });
  const bob = await site.signIn('bob');
  assert.equal((await site.signIn('ada', ada.token, { password: 'a guess' })).status, 403);
  assert.match((await site.signIn('bob', ada.token, { password: PASSWORD })).error.message, /another account/);
  assert.equal((await site.signIn('ada', ada.token, { password: PASSWORD })).account.provider, true);
  assert.equal((await site.signIn('ada')).account.name, ada.account.name);
  assert.equal((await site.ask('me/provider/unlink', ada.token, { password: PASSWORD })).account.provider, false);
  assert.notEqual((await site.signIn('ada')).account.name, ada.account.name);

  assert.match((await site.ask('me/provider/unlink', bob.token, {})).error.message, /set a password first/);
  assert.equal((await site.ask('me/sign-in', '', { name: 'bob', password: '' })).status, 403);
  assert.equal((await site.ask('me/password', bob.token, { newPassword: PASSWORD })).recoveryCodes.length, 10);
  assert.equal((await site.ask('me/sign-in', '', { name: 'bob', password: PASSWORD })).account.name, bob.account.name);
});

test('an attempt outlasts its server, ends once, and only for who both began it and came back', async (context) => {
  const site = await Site.start(context);
  const begun = await site.ask('me/provider/begin', '', {});
  const other = await site.ask('me/provider/begin', '', {});
  const back = await logIn(begun.url, { login: 'ada' });
  await site.server.kill();
  await site.server.start(...site.provider.flags);
  const finish = async (attempt: string, proof = ''): Promise<number> =>
    (await site.ask('me/provider/finish', '', { attempt, proof })).status;

  assert.equal(await finish(begun.attempt), 404);
  const { proof = '' } = await site.comeBack(back);
  assert.deepEqual(await site.comeBack(back), { error: 'expired' });
  assert.equal(await finish(begun.attempt, 'a guess'), 404);
  assert.equal(await finish(other.attempt, proof), 404);
  assert.equal(await finish(begun.attempt, proof), 200);
  assert.equal(await finish(begun.attempt, proof), 404);

  // A code is bound to the attempt that asked for it.
  const swapped = await logIn((await site.ask('me/provider/begin', '', {})).url, { login: 'ada' });
  swapped.searchParams.set('state', new URL(other.url).searchParams.get('state') ?? '');
  assert.deepEqual(await site.comeBack(swapped), { error: 'failed' });
  assert.match(site.server.log, /invalid_grant/);
  const cancelled = await logIn((await site.ask('me/provider/begin', '', {})).url, { cancel: '1' });
  assert.deepEqual(await site.comeBack(cancelled), { error: 'denied' });
  const codes = [back, swapped].map((url) => url.searchParams.get('code') ?? '');
  for (const secret of [CLIENT_SECRET, proof, begun.attempt, ...codes]) assert.ok(!site.server.log.includes(secret));
});

test('the provider changes its keys and their kind while the server runs', async (context) => {
  const site = await Site.start(context, { clientAuth: 'client_secret_post' });
  const { name } = (await site.signIn('ada')).account;
  for (const algorithm of ['RS256', 'PS256', 'ES256'] as const) {
    site.provider.rotateKey({ algorithm });
    assert.equal((await site.signIn('ada')).account.name, name);
  }
});

test('a client with no secret signs in, and players come back to the public address', async (context) => {
  const redirectUrl = 'https://play.example/game/api/me/provider/callback';
  const site = await Site.start(
    context,
    { clientAuth: 'none', redirectUrl },
    '--public-url',
    'https://play.example/game',
  );
  assert.equal((await site.signIn('ada')).status, 200);
});

test('a provider that is down, or a missing --public-url, is named, and passwords still work', async (context) => {
  const site = await Site.start(context);
  const proxied = await site.ask('me/provider/begin', '', {}, { 'X-Forwarded-For': '198.51.100.1' });
  assert.match(proxied.error.message, /--public-url/);
  await site.provider.stop();
  assert.match((await site.signIn('ada')).error.message, /Lantern ID is not working/);
  assert.equal((await site.ask('me/register', '', { name: 'Ada', password: PASSWORD })).status, 200);
});
