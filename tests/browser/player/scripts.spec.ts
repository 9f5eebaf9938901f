// What `window.darkwind` does with a script's mistakes. The other tests use it rightly.

import { expect, playPath, test } from '../support/fixtures.ts';
import { Player } from '../support/player.ts';

test('a wrong call is refused with its cause, and play goes on', async ({ openPage, lossyProxy: proxy }) => {
  const page = await openPage(playPath(), { origin: proxy.url });
  const call = (script: string): Promise<unknown> => page.evaluate(`darkwind.${script}`);
  await expect(call('walkTo(1, 2)')).rejects.toThrow('The traveler is not in the world');
  const player = new Player(page);
  await player.introduce('Ada');
  await player.arrive();

  await expect(call('walkTo("1")')).rejects.toThrow('walkTo needs two numbers');
  await expect(call('draw({ camera: { position: [1, 2] } })')).rejects.toThrow('needs a position and a focus');
  await expect(call('draw({ seconds: "soon" })')).rejects.toThrow('"seconds" needs a number');
  await expect(call('draw()')).rejects.toThrow('opened without drawing');
  await player.walkTo(1, 5);

  const walk = expect(call('walkTo(40, 40)')).rejects.toThrow('The traveler is not in the world');
  await player.until('sets off', ({ status }) => status.position[0] > 1.2);
  proxy.closeSockets(1008);
  await walk;
});
