import { expect, type Page, test } from '@playwright/test';
import type { FixedView } from '../../../web/bridge/messages.ts';
import type { Report } from '../../../web/player/report.ts';
import type { FrameReport } from '../../../web/render/report.ts';
import { Picture } from './pixels.ts';

/** The report of a page that is in the world. */
type Status = NonNullable<Report['status']>;
export type PlayReport = Report & { status: Status; frame: FrameReport };
export type Condition = (report: PlayReport) => boolean;

/** Of the one other traveler. */
export const walking: Condition = ({ frame: { census } }) => census.walking === 1 && census.stalled === 0;
export const idle: Condition = ({ frame: { census } }) => census.rigged === 1 && census.walking === 0;

const POLL_MS = 40;
const ARRIVAL_METRES = 0.01;
/** Enough for a traveler to turn right round. */
const TURNING_METRES = 0.8;
const FIELD_OF_VIEW_RADIANS = (55 * Math.PI) / 180;

/** A close look at one thing: where it is, where the camera is from there, and how wide and tall it is in metres. */
export interface Sight {
  at: Position;
  from: Position;
  size: [width: number, height: number];
}

/** One person at the player's page, who uses its keys and buttons, and walks by its script API. */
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

  /** In a straight line, until it is there or something stops it. Returns where its centre then is. */
  async walkToward(x: number, z: number): Promise<Position> {
    await this.page.evaluate((spot) => window.darkwind.walkTo(spot.x, spot.z), { x, z });
    return (await this.report()).status.position;
  }

  /** Over open ground, to within a centimetre. */
  async walkTo(x: number, z: number): Promise<PlayReport> {
    const end = await this.walkToward(x, z);
    expect(distance(end, [x, end[1], z]), `the walk to ${x}, ${z} ended at ${end}`).toBeLessThan(ARRIVAL_METRES);
    return this.report();
  }

  /** A traveler turns only while walking, so this comes to the spot from behind. The yaw is in degrees. Returns its centre. */
  async standAt(x: number, z: number, yaw: number): Promise<Position> {
    const radians = (yaw * Math.PI) / 180;
    await this.walkTo(x + Math.sin(radians) * TURNING_METRES, z + Math.cos(radians) * TURNING_METRES);
    return (await this.walkTo(x, z)).status.position;
  }

  /** Walks to and fro along X for as long as `during` takes. */
  async pacing<T>(during: () => Promise<T>, reachMetres = 1.5): Promise<T> {
    let done = false;
    const [x, , z] = (await this.report()).status.position;
    const pace = async (): Promise<void> => {
      for (let side = -1; !done; side = -side) await this.walkToward(x + side * reachMetres, z);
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
    await this.walkTo(1.6, 3);
    await this.act('Take lantern');
    await this.until('has the lantern', ({ status }) => status.satchel.length === 1);
  }

  /** Presses a button of the satchel, such as "Carry lantern". */
  async choose(label: string): Promise<void> {
    await this.page.keyboard.press('KeyI');
    await this.page.getByRole('button', { name: label }).click();
  }

  /** As far as the page can tell: a headless tab is always in view. */
  async setHidden(hidden: boolean): Promise<void> {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  }

  /** The world as it is now, without the interface. Its animations stand at time zero, unless the view says. */
  async picture(name?: string, view: FixedView = {}): Promise<Picture> {
    await this.#showInterface(false);
    await this.page.evaluate((fixed) => window.darkwind.draw(fixed), { seconds: 0, ...view });
    const picture = await Picture.of(this.page, name);
    await this.#showInterface(true);
    return picture;
  }

  /** A picture from a fixed camera, cut down to what it is of. */
  async look({ at, from, size }: Sight, name?: string): Promise<Picture> {
    const position: Position = [at[0] + from[0], at[1] + from[1], at[2] + from[2]];
    const picture = await this.picture(name, { camera: { position, focus: at } });
    const metresTall = 2 * Math.hypot(...from) * Math.tan(FIELD_OF_VIEW_RADIANS / 2);
    const [x, y] = [size[0] / (metresTall * picture.aspect) / 2, size[1] / metresTall / 2];
    return picture.crop({ left: 0.5 - x, right: 0.5 + x, top: 0.5 - y, bottom: 0.5 + y });
  }

  #showInterface(shown: boolean): Promise<void> {
    return this.page
      .locator('#interface')
      .evaluate(({ style }, opacity) => style.setProperty('opacity', opacity), shown ? '1' : '0');
  }
}

export type Position = Status['position'];

export function distance(a: Position, b: Position): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}
