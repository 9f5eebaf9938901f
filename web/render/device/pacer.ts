import { sleep } from '../../common/sleep.ts';

/** A GPU that finishes a frame within this may work on it while the next is prepared. */
const MAX_OVERLAPPED_WORK_MS = 50;
/** Half a 60 Hz refresh, so that a capped frame lands on the nearest one. */
const CAP_SLACK_MS = 8;

/** Says when to start a frame. At most two are ever on the GPU, and only one when it is slow. */
export class Pacer {
  private lastStart = Number.NEGATIVE_INFINITY;
  private lastWorkMs = Number.POSITIVE_INFINITY;
  private newest: Promise<void> = Promise.resolve();
  private older: Promise<void> = Promise.resolve();

  constructor(private readonly onFinished: (workMs: number) => void) {}

  async nextTurn(maxFramesPerSecond = Number.POSITIVE_INFINITY): Promise<void> {
    await (this.lastWorkMs > MAX_OVERLAPPED_WORK_MS ? this.newest : this.older);
    const earlyMs = this.lastStart + 1000 / maxFramesPerSecond - CAP_SLACK_MS - performance.now();
    if (earlyMs > 0) await sleep(earlyMs);
    await new Promise(requestAnimationFrame);
    this.lastStart = performance.now();
  }

  submitted(start: number, finished: Promise<void>): void {
    this.older = this.newest;
    this.newest = finished.then(() => {
      this.lastWorkMs = performance.now() - start;
      this.onFinished(this.lastWorkMs);
    });
  }
}
