import { Child } from './child.ts';
import { inRepository } from './paths.ts';
import { cpuOver, settle } from './window.ts';

const BARE_LOOP = inRepository('build/bin/bare_loop');

/** What the sockets alone cost, in milliseconds a second. */
export async function bareLoopCpu(clients: number, seconds: number): Promise<number> {
  await using server = new Child('server', BARE_LOOP, ['serve', clients]);
  await using _load = new Child('load', BARE_LOOP, ['connect', clients, await server.printed(/^port (\d+)\n/)]);
  await server.printed(/^(connected)$/m);
  await settle();
  return await cpuOver(seconds, server);
}
