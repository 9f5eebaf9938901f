import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** One that nothing on loopback listens on, for a program that cannot choose its own. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
