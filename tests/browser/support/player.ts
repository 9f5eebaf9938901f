import { expect, type Page, test } from '@playwright/test';
import type { Status } from '../../../web/bridge/messages.ts';
import type { Report } from '../../../web/player/report.ts';
import type { FrameReport } from '../../../web/render/view.ts';
import { Picture } from './pixels.ts';

/** The report of a page that is in the world. */
export type PlayReport = Report & { status: Status; frame: FrameReport };
export type Condition = (report: PlayReport) => boolean;

const POLL_MS = 40;
const WALK_METRES_PER_SECOND = 3.2;
const MAX_STEERING_PRESSES = 60;
const TURNING_PRESS_MS = 150;
/** The way that each key walks, in radians left of the camera's. */
const KEY_YAWS = { KeyW: 0, KeyA: Math.PI / 2, KeyS: Math.PI, KeyD: -Math.PI / 2 };

/** One person at the player's page, who uses only its keys and buttons. */
export class Player {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Fills in the first screen. Coats count from 0. */
  async introduce(name: string, coat = 0): Promise<void> {
    await this.page.getByLabel('Your name').fill(name);
    // The page offers its touch controls only to someone who touches it.
    const press = (await this.page.evaluate(() => navigator.maxTouchPoints > 0)) ? 'tap' : 'click';
    if (coat > 0) await this.page.getByLabel(`Coat ${coat + 1}`)[press]();
    await this.page.getByRole('button', { name: 'Enter' })[press]();
  }

  /** Waits for the world to be on screen. A failure screen ends the wait, with its message. */
  async arrive(): Promise<void> {
    const failure = this.page.getByRole('alert');
    await expect(this.page.getByRole('button', { name: 'Menu' }).or(failure)).toBeVisible();
    expect(await failure.allInnerTexts()).toEqual([]);
    await this.until('stands on the ground', ({ status }) => status.grounded);
  }

  /** Closes the tab. What it returns opens the same address in a new one, of the same browser. */
  async leave(): Promise<() => Promise<Player>> {
    const [context, address] = [this.page.context(), this.page.url()];
    await this.page.close();
    return async () => {
      const returned = new Player(await context.newPage());
      await returned.page.goto(address);
      return returned;
    };
  }

  /** From the menu or a failure's screen. */
  async beginAnew(): Promise<void> {
    await this.page.getByRole('button', { name: 'Begin a new journey' }).click();
    await Promise.all([this.page.waitForEvent('load'), this.page.getByText('Leave this journey behind?').click()]);
    await this.arrive();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.arrive();
  }

  async report(): Promise<PlayReport> {
    const report = await this.page.evaluate(() => window.darkwind.report());
    const { status, frame } = report;
    if (!status || !frame) throw new Error('The page is not in the world.');
    return { ...report, status, frame };
  }

  /** Returns the first report that meets the condition. `meanwhile` runs between looks. */
  async until(what: string, condition: Condition, meanwhile?: () => Promise<unknown>): Promise<PlayReport> {
    const deadline = Date.now() + (test.info().project.use.actionTimeout ?? Infinity);
    for (;;) {
      const report = await this.report();
      if (condition(report)) return report;
      if (Date.now() > deadline) throw new Error(`Never saw: ${what}. The last report was ${JSON.stringify(report)}`);
      await (meanwhile ? meanwhile() : this.page.waitForTimeout(POLL_MS));
    }
  }

  /** Waits until the traveler stays put over several reports in which the engine has shown life. */
  rest(): Promise<PlayReport> {
    let before: Status | undefined;
    let stillReports = 0;
    return this.until('comes to rest', ({ status }) => {
      if (status.bytesUp === before?.bytesUp) return false;
      stillReports =
        status.grounded && before && distance(status.position, before.position) < 1e-3 ? stillReports + 1 : 0;
      before = status;
      return stillReports >= 3;
    });
  }

  /** Holds keys, by their physical codes, for as long as `during` takes. */
  async holding<T>(keys: string[], during: () => Promise<T>): Promise<T> {
    await Promise.all(keys.map((key) => this.page.keyboard.down(key)));
    const result = await during();
    await Promise.all(keys.map((key) => this.page.keyboard.up(key)));
    return result;
  }

  /** Steers over open ground by presses that shorten whenever a slow page makes one overshoot. */
  async walkTo(x: number, z: number, toleranceMetres = 0.3): Promise<PlayReport> {
    let report = await this.rest();
    let lagMs = 0;
    for (let press = 0; press < MAX_STEERING_PRESSES; press++) {
      const leg = nextLeg(report, x, z, toleranceMetres);
      if (!leg) return report;
      await this.#press(leg.keys, (leg.metres / WALK_METRES_PER_SECOND) * 1000 - lagMs);
      const from = report.status.position;
      report = await this.rest();
      const excessMs = ((distance(from, report.status.position) - leg.metres) / WALK_METRES_PER_SECOND) * 1000;
      lagMs = Math.max(lagMs + excessMs / 2, 0);
    }
    throw new Error(`Could not reach ${x}, ${z}; stopped at ${report.status.position.join(', ')}.`);
  }

  /** Turns fully the way that a key walks. A traveler turns only while walking, so this takes a short step. */
  async face(key: keyof typeof KEY_YAWS): Promise<void> {
    const faces: Condition = ({ status, look }) => Math.cos(status.yaw - look.yaw - KEY_YAWS[key]) > 0.9999;
    await this.until(`faces the way of ${key}`, faces, async () => {
      await this.#press([key], TURNING_PRESS_MS);
      await this.rest();
    });
  }

  /** Walks from side to side, near where it stands, for as long as `during` takes. */
  async pacing<T>(during: () => Promise<T>, reachMetres = 1.5): Promise<T> {
    let done = false;
    const start = await this.report();
    const pace = async (): Promise<void> => {
      for (let side = 1; !done; side = -side) {
        const turned: Condition = ({ status }) =>
          done || -side * relativeTo(start.look.yaw, status.position, start.status.position).right > reachMetres;
        await this.holding([side > 0 ? 'KeyD' : 'KeyA'], () => this.until('reaches its turning point', turned));
      }
    };
    const watched = during().finally(() => {
      done = true;
    });
    return (await Promise.all([watched, pace()]))[0];
  }

  /** Waits for the prompt, and presses its key. */
  async act(prompt: string): Promise<void> {
    const { status } = await this.until(`the prompt "${prompt}"`, ({ status }) =>
      [status.prompt, status.otherPrompt].includes(prompt),
    );
    await expect(this.page.getByRole('button', { name: prompt })).toBeVisible();
    await this.page.keyboard.press(status.prompt === prompt ? 'KeyE' : 'KeyF');
  }

  async takeYardLantern(): Promise<void> {
    await this.walkTo(1.6, 3, 0.4);
    await this.act('Take lantern');
    await this.until('has the lantern', ({ status }) => status.satchel.length === 1);
  }

  /** Presses a button of the satchel, such as "Carry lantern". */
  async choose(label: string): Promise<void> {
    await this.page.keyboard.press('KeyI');
    await this.page.getByRole('button', { name: label }).click();
  }

  /** Walks forward until something stops the traveler, and returns where its centre is then. */
  async walkUntilStopped(): Promise<Position> {
    const start = (await this.report()).status.position;
    const { status } = await this.holding(['KeyW'], async () => {
      await this.until('sets off', ({ status }) => distance(status.position, start) > 0.3);
      return this.rest();
    });
    return status.position;
  }

  /** As far as the page can tell: a headless tab is always in view. */
  async setHidden(hidden: boolean): Promise<void> {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  }

  /** The world without the interface, in a frame that was begun after this call. */
  async picture(name?: string): Promise<Picture> {
    const { frames } = (await this.report()).frame;
    await this.until('draws new frames', ({ frame }) => frame.frames >= frames + 2);
    await this.#showInterface(false);
    const picture = await Picture.of(this.page, name);
    await this.#showInterface(true);
    return picture;
  }

  #showInterface(shown: boolean): Promise<void> {
    return this.page
      .locator('#interface')
      .evaluate(({ style }, opacity) => style.setProperty('opacity', opacity), shown ? '1' : '0');
  }

  /** The release does not wait for the page to acknowledge the press, which would lengthen it. */
  async #press(keys: string[], durationMs: number): Promise<void> {
    const pressed = keys.map((key) => this.page.keyboard.down(key));
    await new Promise((resolve) => setTimeout(resolve, Math.max(durationMs, 20)));
    await Promise.all([...pressed, ...keys.map((key) => this.page.keyboard.up(key))]);
  }
}

type Position = Status['position'];

export function distance(a: Position, b: Position): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** Where `to` lies from `from`, for a camera with this yaw. */
function relativeTo(yaw: number, from: Position, to: Position): { right: number; forward: number } {
  const [x, z] = [to[0] - from[0], to[2] - from[2]];
  return { right: x * Math.cos(yaw) - z * Math.sin(yaw), forward: -x * Math.sin(yaw) - z * Math.cos(yaw) };
}

/** Diagonally while both axes are off, then straight; null on arrival. */
function nextLeg(
  report: PlayReport,
  x: number,
  z: number,
  tolerance: number,
): { keys: string[]; metres: number } | null {
  const { right, forward } = relativeTo(report.look.yaw, report.status.position, [x, 0, z]);
  const axes = [
    { key: right > 0 ? 'KeyD' : 'KeyA', metres: Math.abs(right) },
    { key: forward > 0 ? 'KeyW' : 'KeyS', metres: Math.abs(forward) },
  ].filter(({ metres }) => metres > tolerance);
  if (axes.length === 0) return null;
  return {
    keys: axes.map(({ key }) => key),
    metres: Math.min(...axes.map(({ metres }) => metres)) * Math.sqrt(axes.length),
  };
}
