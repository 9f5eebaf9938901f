import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, test } from '../support/fixtures.ts';
import { BUNDLED_WORLD } from '../support/paths.ts';

const MAX_FIRST_VISIT_BYTES = 1_500_000;

/** Over plain HTTP from another machine, a browser takes only gzip, which packs less tightly. */
async function* withoutBrotli(requests: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  for await (const chunk of requests)
    yield Buffer.from(
      chunk.toString('latin1').replace(/^accept-encoding: gzip.*/gim, 'Accept-Encoding: gzip'),
      'latin1',
    );
}

/** A relay that counts all that the server sends, headers and sockets included. */
async function meter(target: string): Promise<{ origin: string; bytes: () => number; close: () => void }> {
  let bytes = 0;
  const relay = createServer((browser) => {
    const server = connect(Number(new URL(target).port), '127.0.0.1');
    pipeline(browser, withoutBrotli, server, browser, () => {});
    server.on('data', (chunk) => {
      bytes += chunk.length;
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  return { origin, bytes: () => bytes, close: () => relay.close() };
}

test.describe('the bundled game', () => {
  test.use({ world: BUNDLED_WORLD });

  test('a first visit downloads under 1.5 MB, even without Brotli', async ({ openPlayer, server }) => {
    const relay = await meter(server.url);
    try {
      const player = await openPlayer({ name: 'Ada', origin: relay.origin, query: { backend: 'auto' } });
      expect((await player.picture('first-visit')).distinctColors()).toBeGreaterThan(300);
      console.log(`A first visit took ${relay.bytes()} bytes.`);
      expect(relay.bytes()).toBeLessThan(MAX_FIRST_VISIT_BYTES);
      expect(relay.bytes(), 'the page went through the relay').toBeGreaterThan(MAX_FIRST_VISIT_BYTES / 5);
    } finally {
      relay.close();
    }
  });
});

test.describe('the zoo', () => {
  test.use({ world: resolve(BUNDLED_WORLD, '../../engine-zoo/world.json') });

  test('plays on the same pages, with a traveler that has no skin', async ({ openPlayer }) => {
    const player = await openPlayer({ name: 'Ada', query: { backend: 'auto' } });
    expect((await player.picture('zoo')).distinctColors()).toBeGreaterThan(150);
    const { status, frame } = await player.report();
    expect(status.placeTitle).toBe('The concourse');
    expect(frame.census.rigJoints).toBe(0);
    expect(frame.census.rigTriangles).toBeGreaterThan(0);
  });
});
