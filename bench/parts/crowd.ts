import { bareLoopCpu } from '../harness/bare-loop.ts';
import { Child } from '../harness/child.ts';
import { BUSY_CROWD, runCrowd } from '../harness/darkwind.ts';
import { type Part, playFigures } from '../harness/part.ts';
import { inRepository } from '../harness/paths.ts';
import { atMost, type Figure } from '../harness/table.ts';
import { cpuOver } from '../harness/window.ts';
import type { LoadReport, RoomKind } from '../peers/colyseus-contract.ts';

const SERVER = inRepository('bench/peers/colyseus-server.ts');
const LOAD = inRepository('bench/peers/colyseus-load.ts');
/** Among things that move, Rapier's controller leaves a few characters wedged. */
const MAX_WEDGED_SHARE = 0.05;

interface PeerLoad extends LoadReport {
  cpu: number;
}

async function runColyseus(kind: RoomKind, players: number, seconds: number): Promise<PeerLoad> {
  await using server = new Child('server', process.execPath, [SERVER, kind]);
  const port = await server.printed(/^port (\d+)\n/m);
  await using load = new Child('load', process.execPath, [LOAD, kind, port, players]);
  await load.printed(/^(measuring)$/m);
  const cpu = await cpuOver(seconds, server);
  const report = await load.finish<LoadReport>();
  const stuck = players - report.seenMoving;
  if (stuck > (kind === 'busy' ? MAX_WEDGED_SHARE * players : 0))
    throw new Error(`Colyseus showed ${report.seenMoving} of ${players} players moving`);
  if (kind === 'busy' && report.propsSeenMoving === 0) throw new Error('Colyseus showed no prop moving');
  return { cpu, ...report };
}

/** A peer that falls behind has done less than we have. */
function named(name: string, { patchesPerSecond }: PeerLoad): string {
  return `${name}, at ${Math.round(patchesPerSecond)} Hz`;
}

export const busy: Part = {
  summary: '200 players in the busy world, beside the same game in Colyseus',
  needs: ['darkwind'],
  async run({ players = 200, seconds, alone }) {
    const ours = await runCrowd(players, seconds, BUSY_CROWD);
    const theirs = alone ? undefined : await runColyseus('busy', players, seconds);
    const beside = (key: 'cpu' | 'kbPerClient'): Figure['beside'] =>
      theirs && { name: named('Colyseus with Rapier', theirs), value: theirs[key] };
    return [
      { measure: `Server CPU, ${players} players`, value: ours.cpu, unit: 'ms/s', beside: beside('cpu') },
      { measure: 'Down to each client', value: ours.kbPerClient, unit: 'kB/s', beside: beside('kbPerClient') },
      ...playFigures(ours),
    ];
  },
};

export const crowd: Part = {
  summary: '200 players who all see each other, beside Colyseus',
  needs: ['darkwind', 'bare_loop'],
  async run({ players = 200, seconds, alone }) {
    const ours = await runCrowd(players, seconds);
    const cpu: Figure = { measure: `Server CPU, ${players} players`, value: ours.cpu, unit: 'ms/s' };
    const bytes: Figure = { measure: 'Down to each client', value: ours.kbPerClient, unit: 'kB/s' };
    if (alone) return [cpu, bytes, ...playFigures(ours)];

    const rapier = await runColyseus('rapier', players, seconds);
    const relay = await runColyseus('relay', players, seconds);
    const quantized = await runColyseus('quantized', players, seconds);
    const withRapier = named('Colyseus with Rapier', rapier);
    const asRelay = named('Colyseus as a relay', relay);
    return [
      { ...cpu, beside: { name: withRapier, value: rapier.cpu }, target: atMost(1 / 8, '1/8') },
      { ...cpu, beside: { name: 'Bare epoll loop', value: await bareLoopCpu(players, seconds) } },
      { ...cpu, beside: { name: asRelay, value: relay.cpu }, target: atMost(2 / 3, '2/3') },
      { ...bytes, beside: { name: withRapier, value: rapier.kbPerClient } },
      { ...bytes, beside: { name: asRelay, value: relay.kbPerClient }, target: atMost(1 / 5, '1/5') },
      { ...bytes, beside: { name: named('The relay with quantized fields', quantized), value: quantized.kbPerClient } },
      ...playFigures(ours),
    ];
  },
};
