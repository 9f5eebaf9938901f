// The ways into a world's public rooms, and a release that arrives there.

import { press } from '../support/account.ts';
import { expect, PHONE, playPath, test } from '../support/fixtures.ts';
import { Picture } from '../support/pixels.ts';
import { distance, Player } from '../support/player.ts';
import { plays, shiftWall } from '../support/revising.ts';

test.describe('with rooms for one', () => {
  test.use({ serve: { flags: ['--room-capacity', '1'] } });

  test("the front page leads to a world, and a friend's link to the same room or another", async ({
    openPage,
    server,
  }) => {
    await server.authoring('worlds', 'POST', { id: 'hidden', title: 'Hidden' });
    await server.authoring('worlds', 'POST', { id: 'meadow', title: 'The <Meadow>', listed: true });
    await server.authoring('worlds/meadow/settings', 'PATCH', { description: 'Grass, and more grass.' });
    const front = await openPage('/worlds', { context: PHONE });
    const card = front.getByRole('listitem').filter({ hasText: 'The <Meadow>' });
    await expect(card).toContainText(/Grass, and more grass.*Nobody here now/);
    await expect(front.getByText('Hidden')).toHaveCount(0);

    const address = await card.getByRole('link').getAttribute('href');
    const ada = new Player(await openPage('?draw=never', { origin: `${address}` }));
    await ada.introduce('Ada');
    await ada.arrive();
    await expect(async () => {
      await front.reload();
      await expect(card).toBeVisible();
      expect(await card.innerText()).toContain('1 playing now');
    }).toPass();
    await Picture.of(front, 'phone-front-page');

    await ada.page.context().grantPermissions(['clipboard-read']);
    await ada.page.keyboard.press('Escape');
    await press(ada.page, 'Invite a friend');
    await expect(ada.page.getByText('The link is copied.')).toBeVisible();
    const link = await ada.page.evaluate(() => navigator.clipboard.readText());
    expect(link).toBe(`${server.url}/meadow?room=default-meadow`);

    const bo = new Player(await openPage('&draw=never', { origin: link }));
    await bo.introduce('Bo');
    await expect(bo.page.getByText('This room is full')).toBeVisible();
    await bo.page.getByRole('link', { name: 'Play in another room' }).click();
    await bo.arrive();
    const { room } = await bo.report();
    expect(room).not.toBe('default-meadow');

    await ada.page.close();
    await bo.reload();
    expect((await bo.report()).room, 'a reload keeps to the room, though the first now has space').toBe(room);
    await bo.page.goto(`${link}&draw=never`);
    await bo.arrive();
    expect((await bo.report()).room).toBe('default-meadow');
  });
});

test('a release arrives under a player in a public room', async ({ openPlayer, lossyProxy: proxy, server }) => {
  const ada = await openPlayer({ name: 'Ada', origin: proxy.url, query: { development: '0' } });
  await ada.takeYardLantern();
  const before = (await ada.rest()).status;
  const { hash } = await server.saveDraft(shiftWall(1));
  await server.authoring('releases', 'POST', {});

  await plays(ada, hash);
  await expect(ada.page.getByText('The world was updated.')).toBeVisible();
  const { status } = await ada.rest();
  expect(status).toMatchObject({ room: 'default', player: before.player, satchel: before.satchel });
  expect(distance(status.position, before.position)).toBeLessThan(0.05);
  expect(proxy.connections, 'she never had to reconnect').toBe(1);
});

test('the tokens that each room once gave keep their journeys, under one identity', async ({ openPage, server }) => {
  const open = async (room: string): Promise<{ token: string; player: number; site: string }> =>
    (await fetch(`${server.url}/api/rooms/${room}/session`, { method: 'POST' })).json();
  await open('development');
  const held = { default: await open('default'), development: await open('development') };
  const page = await openPage('/healthz');
  await page.evaluate((rooms) => {
    localStorage.setItem('darkwind.1.profile', JSON.stringify({ name: 'Ada', coat: 0 }));
    for (const [room, { site, token }] of Object.entries(rooms))
      localStorage.setItem(`darkwind.1.tokens.${room}`, JSON.stringify([{ site, token }]));
  }, held);
  const ada = new Player(page);
  for (const [room, { player }] of Object.entries(held)) {
    await page.goto(server.url + playPath({ room }));
    await ada.arrive();
    expect((await ada.report()).status.player).toBe(player);
  }
  const headers = { 'Darkwind-Token': held.default.token };
  const resumed = await fetch(`${server.url}/api/rooms/development/session?resume=1`, { method: 'POST', headers });
  expect((await resumed.json()).player, 'the first token now leads to both').toBe(held.development.player);
});
