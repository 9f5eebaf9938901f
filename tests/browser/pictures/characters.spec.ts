import { resolve } from 'node:path';
import { Creator, DESK, DRAWN_ATELIER_PATH } from '../support/creator.ts';
import { expect, PHONE, playPath, test } from '../support/fixtures.ts';
import { BUNDLED_WORLD, GREEN, ZOO } from '../support/paths.ts';
import { hasHue, Picture } from '../support/pixels.ts';
import { Player } from '../support/player.ts';
import { writeEditedWorld } from '../support/world.ts';

const bundled = (file: string): string => resolve(BUNDLED_WORLD, '../models', file);
const isFur = hasHue(28);
const isWand = hasHue(300);

test.use({ world: GREEN });

for (const backend of ['webgl2', 'webgpu']) {
  test(`another player's VRM is loaded and drawn as a toon, on ${backend}`, async ({ openPage, openPlayer }) => {
    const ada = await openPlayer({ name: 'Ada', query: { backend } });
    const bo = new Player(await openPage(playPath({ draw: 'never' })));
    await bo.page.getByLabel('Fox').check();
    await bo.introduce('Bo');
    await bo.arrive();
    const at = await bo.standAt(-4, 0, 180);
    await ada.until('has the fox', ({ frame: { census } }) => census.avatars === 2 && census.walking === 0);
    const fox = await ada.look({ at, from: [0, 0.2, 2], size: [0.9, 1.7] }, `fox-${backend}`);
    expect(fox.share(isFur)).toBeGreaterThan(0.04);
  });
}

test('on a phone, a player uploads an avatar, emotes and sits; a moderator removes the avatar', async ({
  openPage,
  openPlayer,
  server,
}) => {
  const bo = await openPlayer({ name: 'Bo', query: { development: '0', draw: 'never' } });
  const ada = new Player(await openPage(playPath({ development: '0' }), { context: PHONE }));
  const { page } = ada;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await page.getByLabel('Avatar file').setInputFiles(bundled('bench.glb'));
  await expect(page.getByRole('alert')).toContainText('not a humanoid');
  await page.getByLabel('Avatar file').setInputFiles(bundled('hare.vrm'));
  await expect(page.getByLabel('My own')).toBeChecked();
  await Picture.of(page, 'avatar-picker');
  await ada.introduce('Ada');
  await ada.arrive();
  await bo.until('has the upload', ({ frame: { census } }) => census.avatars === 2 && census.rigged === 1);

  await button('Emote').tap();
  await Picture.of(page, 'emote-wheel');
  await button('Dance').tap();
  await bo.until('sees the dance', ({ frame }) => frame.census.acting === 1);
  await ada.walkTo(4, 0.9);
  await bo.until('sees it end', ({ frame }) => frame.census.acting === 0);
  await button('Sit on the stool').tap();
  await bo.until('sees Ada sit', ({ frame }) => frame.census.acting === 1);
  await ada.look({ at: [4, 0.8, 0], from: [-1.5, 0.3, -2.5], size: [1, 1.6] }, 'seated-upload');

  await ada.reload();
  const { avatar } = (await ada.report()).status;
  expect(avatar).toMatch(/^\t[\da-f]{64}$/);
  const account = { name: 'Mo', password: 'a long walk home' };
  await fetch(`${server.url}/api/me/register`, { method: 'POST', body: JSON.stringify(account) });
  await server.authoring('moderators', 'POST', { name: 'Mo' });
  const desk = await openPage('/moderate.html');
  await desk.getByLabel('Name').fill(account.name);
  await desk.getByLabel('Password', { exact: true }).fill(account.password);
  await desk.keyboard.press('Enter');
  await desk.getByRole('listitem').filter({ hasText: '2 playing' }).getByRole('link').click();
  await desk.getByRole('button', { name: /^Remove avatar/ }).click();
  await ada.until('is the traveler again', ({ status }) => status.avatar === '');
  await expect(page.getByText('A moderator has removed your avatar.').first()).toBeVisible();
});

test('in first person, alone, the held item stays in view against a wall, and the choice is kept', async ({
  openPlayer,
}) => {
  const ada = await openPlayer({ name: 'Ada', query: { solo: '1' } });
  await ada.walkTo(0, -3.5);
  await ada.act('Take wand');
  await ada.choose('Carry wand');
  await ada.until('carries it', ({ status }) => status.satchel[0]?.carried === true);
  await ada.page.keyboard.press('KeyV');
  const inTheOpen = (await ada.picture('first-person')).share(isWand);
  expect(inTheOpen).toBeGreaterThan(0.01);
  await ada.walkToward(0, -9);
  await ada.rest();
  expect((await ada.picture('first-person-at-a-wall')).share(isWand)).toBeGreaterThan(0.9 * inTheOpen);
  await ada.reload();
  await expect(ada.page.locator('.aim')).toBeVisible();
});

test('a world can hold its players in first person', async ({ openPlayer, server, scratch }) => {
  const camera = { view: 'first', switch: false };
  const file = writeEditedWorld(resolve(scratch, 'held'), (world) => Object.assign(world, { camera }), GREEN);
  expect(await server.apply(file)).toMatchObject({ code: 0 });
  const ada = await openPlayer({ name: 'Ada', query: { draw: 'never' } });
  await ada.page.keyboard.press('KeyV');
  await ada.holding(['KeyA'], () => ada.until('steps aside', ({ status }) => status.position[0] < -2));
  expect(await ada.report()).toMatchObject({ look: { firstPerson: true }, status: { yaw: expect.closeTo(0, 2) } });
});

test('a creator offers an avatar, corrects a bone, writes a graph and previews it', async ({ openPage }) => {
  const page = await openPage(DRAWN_ATELIER_PATH, DESK);
  const ada = new Creator(page, 'Ada');
  const bar = page.getByRole('toolbar', { name: 'Animation preview' });
  const states = bar.getByRole('status', { name: 'States' });
  await ada.drop(resolve(ZOO, 'models/mannequin.glb'));
  await ada.button('Model mannequin').click();
  await ada.button('Offer as an avatar').click();
  const avatar = ada.section('Avatars', 'Avatar 2');
  await ada.button('Bones', avatar).click();
  await expect(avatar.getByLabel('leftHand', { exact: true }).locator(':checked')).toHaveText('Found: hand.L');
  await avatar.getByLabel('neck', { exact: true }).focus();
  await avatar.getByLabel('neck', { exact: true }).selectOption('collar');

  await ada.button('Preview').click();
  await expect(states).toHaveText('ground + free');
  await bar.getByLabel('Character').selectOption('mannequin');
  await bar.getByLabel('Doing').selectOption('Carrying');
  await bar.getByLabel('Speed').fill('3');
  await expect(states).toHaveText('ground + carry');
  await Picture.of(page, 'atelier-rehearsal');

  await ada.button('Add graph', avatar).click();
  await ada.button('Add to states', avatar).click();
  await ada.button('Add to transitions', avatar).click();
  await ada.type(['Avatar 2', 'Graph', 'State 1', 'Id'], 'twirl');
  await ada.field('Avatar 2', 'Graph', 'State 1', 'Shared clip').focus();
  await ada.field('Avatar 2', 'Graph', 'State 1', 'Shared clip').selectOption('dance');
  await expect(states).toHaveText('twirl');
  await expect(ada.field('Avatar 2', 'Graph', 'Transition 1', 'To').locator(':checked')).toHaveText('twirl');
  await expect(page.getByRole('main', { name: '3D view' })).toHaveAttribute('aria-busy', 'false');
  await Picture.of(page, 'atelier-graph');
  await ada.button('Preview').click();
  await ada.save(2);
});
