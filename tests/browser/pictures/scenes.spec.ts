import { join, resolve } from 'node:path';
import { expect, test } from '../support/fixtures.ts';
import { hueBetween } from '../support/garden.ts';
import { BUNDLED_WORLD } from '../support/paths.ts';
import type { Sight } from '../support/player.ts';
import { entryObjects, objectById, type World, writeEditedWorld } from '../support/world.ts';

const ORRERY = resolve(BUNDLED_WORLD, '../../engine-zoo/models/orrery.glb');
/** Parts of the view from the spawn. */
const POND = { left: 0.1, right: 0.35, top: 0.55, bottom: 0.75 };
const EXHIBIT = { left: 0.6, right: 0.85, top: 0.2, bottom: 0.55 };
const LAWN = { left: 0.65, right: 0.95, top: 0.75, bottom: 0.85 };
const DOORWAY: Sight = { at: [0, 3, -5], from: [0, -1, 3], size: [2, 1] };
const ORB: Sight = { ...DOORWAY, at: [-4, 3, -5], size: [1, 1] };
const BALE: Sight = { at: [1, 0.5, -2], from: [0, 0, 2], size: [0.6, 0.6] };
/** Just in front of a traveler at the spawn. */
const HANDS: Sight = { at: [0, 0.85, 5.4], from: [2, 0, 0], size: [0.3, 0.3] };
/** Hues that stand out in the yard. */
const DOOR = { material: { color: '#000000', emissive: '#008080' }, test: hueBetween(170, 190) };
const SPAWNED = { material: { color: '#000000', emissive: '#800080' }, test: hueBetween(290, 310) };
const PROP = { material: { color: '#000000', emissive: '#008040' }, test: hueBetween(125, 160) };

function addPlaythings(world: World): void {
  const templates = [{ id: 'orb', shape: 'sphere', scale: 2, material: SPAWNED.material }];
  Object.assign(world.places[0] ?? {}, { templates });
  const effects = [{ door: 'hatch' }, { spawn: 'orb', position: [-4, 3, -5] }];
  const door = { slide: [0, -8, 0], manual: false };
  entryObjects(world).push(
    { id: 'lever', position: [0, 1, 6], interactions: [{ id: 'pull', prompt: 'Pull', reach: 4, once: true, effects }] },
    { id: 'hatch', shape: 'box', position: [0, 3, -5], scale: [3, 2, 0.2], material: DOOR.material, door },
    { id: 'bale', shape: 'box', position: [1, 0.5, -2], material: PROP.material, prop: { name: 'bale', reach: 10 } },
  );
}

function furnish(world: World): void {
  addPlaythings(world);
  world.models.push({ id: 'orrery', file: ORRERY });
  entryObjects(world).push(
    {
      id: 'pond',
      shape: 'box',
      position: [-4, 0, 4],
      scale: [6, 0.1, 6],
      material: { color: '#102040', ripples: 1 },
      sound: { kind: 'water' },
    },
    { id: 'exhibit', model: 'orrery', position: [3, 0, 3], animation: { clip: 0, speed: 3 } },
    { id: 'keeper', model: 'traveler', position: [-1, 0, 1], npc: { name: 'Keeper', clips: { idle: 'idle' } } },
    { id: 'gate', position: [0, 1, 8], portal: { place: 'parlour', size: [9, 2, 1] } },
  );
}

/** Counts, in `window.made`, the objects that the page asks its device for. */
function countCreations(): void {
  const calls: [object, string[]][] = [
    [GPUDevice.prototype, ['createBuffer', 'createTexture', 'createShaderModule']],
    [WebGL2RenderingContext.prototype, ['createBuffer', 'createTexture', 'createProgram']],
  ];
  const tally = Object.assign(window, { made: 0 });
  for (const [prototype, names] of calls) {
    for (const name of names) {
      const apply = (call: () => unknown, self: unknown, parameters: unknown[]): unknown => {
        tally.made++;
        return Reflect.apply(call, self, parameters);
      };
      Reflect.set(prototype, name, new Proxy(Reflect.get(prototype, name), { apply }));
    }
  }
}

for (const backend of ['webgpu', 'webgl2']) {
  test(`a lively place is drawn, edited and left: ${backend}`, async ({ openPlayer, server, scratch }) => {
    const apply = async (edit: (world: World) => void = () => {}): Promise<void> => {
      const file = writeEditedWorld(join(scratch, 'game'), (world) => {
        furnish(world);
        edit(world);
      });
      expect(await server.apply(file)).toMatchObject({ code: 0 });
    };
    await apply();
    const player = await openPlayer({
      name: 'Ada',
      query: { backend, placement: 'page' },
      prepare: (page) => page.addInitScript(countCreations),
    });
    const made = (): Promise<number> => player.page.evaluate(() => Reflect.get(window, 'made'));
    const revise = async (edit?: (world: World) => void): Promise<void> => {
      const { generation } = (await player.report()).frame;
      await apply(edit);
      await player.until('draws the revision', ({ frame }) => frame.generation !== generation);
    };

    await player.rest();
    const before = await player.picture(`lively-${backend}`);
    const { frame: first, sound } = await player.report();
    expect(first.nameplates).toMatchObject([{ name: 'Keeper', npc: true }]);
    expect(sound?.loops).toMatchObject([{ kind: 'water', position: [-4, 0, 4] }]);

    await test.step('water and clips move with the clock', async () => {
      expect((await player.picture()).differenceFrom(before)).toBe(0);
      const later = await player.picture(undefined, { seconds: 1 });
      expect(later.differenceFrom(before, POND)).toBeGreaterThan(0.05);
      expect(later.differenceFrom(before, EXHIBIT)).toBeGreaterThan(0.005);
      expect(later.differenceFrom(before, LAWN)).toBe(0);
    });

    await test.step('moving an object makes nothing on the device', async () => {
      const count = await made();
      expect(count).toBeGreaterThan(0);
      await revise((world) => Object.assign(objectById(world, 'paving'), { position: [3, 0, 6] }));
      expect((await player.picture()).differenceFrom(before, LAWN)).toBeGreaterThan(0.9);
      expect(await made()).toBe(count);
    });

    await test.step('new looks leave nothing behind', async () => {
      await revise((world) => Object.assign(objectById(world, 'lawn'), { material: { color: '#e01010', ripples: 1 } }));
      await revise();
      expect((await player.picture()).differenceFrom(before, LAWN)).toBe(0);
      expect((await player.report()).frame.resources).toEqual(first.resources);
    });

    await test.step('an NPC stands under its name', async () => {
      const [{ x, y } = { x: 0, y: 0 }] = first.nameplates;
      await revise((world) => Object.assign(objectById(world, 'keeper'), { position: [-30, 0, 20] }));
      const figure = { left: x - 0.01, right: x + 0.01, top: y + 0.05, bottom: y + 0.13 };
      expect((await player.picture()).differenceFrom(before, figure)).toBeGreaterThan(0.3);
    });

    await test.step('a door slides away, a thing is spawned, and a prop comes to hand', async () => {
      const shares = async (): Promise<number[]> => [
        (await player.look(DOORWAY, 'doorway')).share(DOOR.test),
        (await player.look(ORB, 'orb')).share(SPAWNED.test),
        (await player.look(BALE, 'bale')).share(PROP.test),
        (await player.look(HANDS, 'hands')).share(PROP.test),
      ];
      expect(await shares()).toEqual([1, 0, 1, 0]);
      await player.act('Pull');
      await player.act('Pick up bale');
      await expect.poll(shares).toEqual([0, 1, 0, 1]);
      await player.picture(`played-${backend}`);
    });

    await test.step("a portal evicts the place's models", async () => {
      expect(first.resources.models).toBe(2);
      await player.walkToward(0, 9);
      await player.until('crosses', ({ status }) => status.place === 'parlour');
      const { frame } = await player.until('holds one model', ({ frame }) => frame.resources.models === 1);
      expect(frame.resources.geometries).toBeLessThan(first.resources.geometries);
    });
  });
}
