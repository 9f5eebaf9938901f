// A way round each course. Change one, and its route shows whether it can still be run.

import { climb, fly, hop, hurdle, leap, type Move, run, waitFor, waitUntil } from './moves.ts';

// biome-ignore format: one stretch a line
export const SAFE_ROUTES: Record<string, Move[]> = {
  palms: [
    hop([0, -21]), hop([2, -27]), hop([-1, -33]), hop([0, -39]), run([-2, -44]),
    hop([-6, -50]), hop([-8.5, -56]), hop([-6, -70]), hop([-3, -75]), run([0, -78]), fly([0, -91]),
    hop([0, -129], 8.6), run([0, -147]),
    waitFor('palms-raft-1', (x) => x > -1.5), hop('palms-raft-1'), hop('palms-raft-2'), hop([0, -164]),
    climb([0, -181]), hop([0, -206.5], 8), fly([3, -214.5]), fly([-1.5, -222]), fly([0, -230]), run([0, -236]),
  ],
  foundry: [
    run([0, -16]), run([0, -23]), hop([0, -29]), hop([0, -39]), run([0, -46]),
    waitFor('foundry-ram-1', (x) => x > 1), run([-1.5, -55]),
    waitFor('foundry-ram-2', (x) => x > 1), run([-1.5, -61]),
    waitFor('foundry-ram-3', (x) => x > 1), run([-1.5, -80]),
    run([-2.5, -106]), run([0, -112]),
    hurdle('foundry-firebar-1', [0, -138]), hurdle('foundry-firebar-2', [0, -138]), climb([-2.6, -147.5]),
    waitFor('foundry-ferry-1', (_x, _y, z) => z > -152), run('foundry-ferry-1'),
    waitFor('foundry-ferry-1', (_x, _y, z) => z < -163), hop([0, -168]), run([0, -174]),
    hop([2, -196], 8.8), hop([-1, -214], 9.3), hop([0, -231], 8.8), run([0, -237]),
  ],
  spire: [
    run([0, -4]), hop([0, -20.5]), hop([-2.5, -25.5]), hop([1, -30]), hop([0, -36]), hop([0, -42.5]), fly([0, -50]),
    hop([0, -56]), run([-3, -59]), run([-15, -59]),
    waitFor('spire-fireball-1', (_x, y) => y < 3), hop([-21.5, -59]),
    waitFor('spire-fireball-2', (_x, y) => y < 3), hop([-28, -59]), hop([-34, -59]), hop([-49, -59]), climb([-55, -59]),
    run([-56, -55.5]), waitFor('spire-lift-1', (_x, y) => y < 9.5), hop('spire-lift-1'),
    waitFor('spire-lift-1', (_x, y) => y > 12.3), hop([-56, -44]),
    waitFor('spire-raft-1', (x) => x < -54), hop('spire-raft-1'), hop([-56, -32]),
    hop([-56, -27]), run([-56, -23]), hop([-56, -17]), hop([-56, -12]), hop([-56, -6.5]), run([-53, -3]),
    hop([-31, -3], 8.6), run([-28, -4]), hop([-28, -12]), fly([-26.5, -18.5]), fly([-28, -26]), run([-28, -30]),
  ],
};

/** These take the short cuts, and dash. */
// biome-ignore format: one stretch a line
export const DARING_ROUTES: Record<string, Move[]> = {
  palms: [
    leap([2, -27], 11), hop([-1, -33]), hop([0, -39]), run([0, -46]),
    hop([0, -63]), run([0, -78]), fly([0, -91]), hop([0, -129], 8.6),
    leap('palms-raft-2', 12), hop([1.5, -164]), hop([6, -168]), fly([2, -177]), run([0, -183]),
    hop([0, -206.5], 8), fly([3, -214.5]), fly([-1.5, -222]), fly([0, -230]), run([0, -236]),
  ],
  foundry: [
    leap([0, -23], 11), hop([0, -29]), hop([0, -39]), run([2, -45]), run([2, -48]),
    hop([4.2, -54.5]), run([4.2, -63]), leap([3.6, -74], 11), run([3.6, -81]),
    hop([3.6, -93], 6), hop([3.6, -99]), run([3.6, -105]), run([0, -112]),
    hurdle('foundry-firebar-1', [0, -138]), hurdle('foundry-firebar-2', [0, -138]), climb([0, -141]), run([3.5, -146]),
    leap([6.5, -158.5], 10.8), hop([6, -163.5]), hop([3, -168]), run([0, -174]),
    hop([2, -196], 8.8), hop([-1, -214], 9.3), hop([0, -231], 8.8), run([0, -237]),
  ],
  spire: [
    run([0, -15]), leap([-2.5, -25.5], 10), hop([1, -30]), hop([0, -36]), hop([0, -42.5]), fly([0, -50]),
    hop([0, -56]), run([-3, -57.4]), hop([-21.5, -57.4]), hop([-28, -57.4]), hop([-34, -59]), run([-43.5, -59]),
    hop([-49, -58]), hop([-47, -53]), fly([-54, -56]),
    run([-56, -55.5]), waitUntil('spire-lift-1', (_x, y) => y < 10.8), hop('spire-lift-1'),
    waitUntil('spire-lift-1', (_x, y) => y > 12), hop([-56, -44]), leap([-56, -32], 10.8),
    hop([-56, -27]), run([-56, -23]), hop([-56, -17]), hop([-56, -12]), hop([-56, -6.5]), run([-53, -3]),
    hop([-31, -3], 8.6), run([-28, -4]), hop([-28, -12]), fly([-26.5, -18.5]), fly([-28, -26]), run([-28, -30]),
  ],
};
