import type { Page } from '@playwright/test';
import { EDITOR_KEY } from '../harness/darkwind.ts';
import { Graphics, keepPicture } from '../harness/graphics.ts';
import type { Part } from '../harness/part.ts';
import { atMost, type Figure } from '../harness/table.ts';
import { median } from '../harness/window.ts';
import { LARGE_TOWN, ServedTown } from '../town/scene.ts';

const TURNS = 7;
const BALL = { id: 'ball', shape: 'sphere', position: [0, 1, -6] } as const;
const TWO_FRAMES = atMost(34, '33');

declare global {
  interface Window {
    /** Since the last press or key, in milliseconds. */
    untilSettled(): Promise<number>;
  }
}

/** Runs in the page. It has settled once the view is no longer busy, and the page has had its turn. */
function watchInput(): void {
  let [inputAt, changedAt] = [0, 0];
  for (const type of ['pointerup', 'pointermove', 'keydown', 'input', 'wheel'])
    addEventListener(
      type,
      (event) => {
        inputAt = changedAt = event.timeStamp;
        // What it set off at once, whether or not that changes the page.
        setTimeout(() => (changedAt = performance.now()));
      },
      true,
    );
  new MutationObserver(() => (changedAt = performance.now())).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['aria-busy', 'aria-selected'],
  });
  window.untilSettled = async () => {
    while (document.querySelector('[aria-busy=true]') || performance.now() - changedAt < 250)
      await new Promise((resolve) => setTimeout(resolve, 20));
    return changedAt - inputAt;
  };
}

function settled(page: Page): Promise<number> {
  return page.evaluate(() => window.untilSettled());
}

async function timeOf(page: Page, measure: string, act: (turn: number) => Promise<unknown>): Promise<Figure> {
  const times: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    await act(turn);
    times.push(await settled(page));
  }
  return { measure, value: median(times), unit: 'ms', target: TWO_FRAMES };
}

/** By the gizmo's middle, which is at the view's. */
async function timeOfDrag(page: Page, x: number, y: number): Promise<Figure[]> {
  const { mouse } = page;
  const place = () =>
    page
      .getByLabel(/^Position [XYZ]$/)
      .evaluateAll((fields) => fields.map((field) => (field as HTMLInputElement).value).join());
  await mouse.move(x, y);
  await mouse.down();
  const step = await timeOf(page, 'A step of a drag', (turn) => mouse.move(x + 20 * (turn + 1), y));
  await mouse.up();
  await settled(page);
  const drop = await timeOf(page, 'Letting go', async (turn) => {
    const before = await place();
    await page.keyboard.press('f');
    await settled(page);
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + (turn % 2 ? 140 : -140), y);
    await settled(page);
    await mouse.up();
    await settled(page);
    if ((await place()) === before) throw new Error('the drag moved nothing');
  });
  return [step, drop];
}

async function timeOfHistory(page: Page): Promise<Figure[]> {
  await page.getByRole('button', { name: 'Save changes' }).click();
  await page.getByRole('textbox', { name: 'Your name' }).fill('Ada');
  const start = performance.now();
  await page.keyboard.press('Enter');
  await page.getByRole('tab', { name: 'History' }).click();
  await page
    .getByRole('region', { name: 'Revision 2' })
    .getByRole('button', { name: /^Restore: / })
    .first()
    .waitFor();
  const saving = {
    measure: 'A save, until History lists its changes',
    value: (performance.now() - start) / 1000,
    unit: 's',
  };
  await keepPicture(page, 'atelier-history');
  const stamps = page.locator('.stamp');
  // Only the answer to the click: the server takes its time over the list.
  const choosing = await timeOf(page, 'Choosing a revision in History', (turn) => stamps.nth((turn + 1) % 2).click());
  return [saving, choosing];
}

async function measure(page: Page): Promise<Figure[]> {
  const view = await page.getByRole('application', { name: '3D view' }).boundingBox();
  if (!view) throw new Error('there is no 3D view');
  const { mouse, keyboard } = page;
  const [x, y] = [view.x + view.width / 2, view.y + view.height / 2];
  const search = page.getByLabel('Search objects');
  const field = page.getByLabel('Position Y', { exact: true });

  const figures = [
    await timeOf(page, 'A pick', (turn) => mouse.click(x + ((turn % 2 ? 1 : -1) * view.width) / 4, y + 20 * turn)),
  ];
  await search.fill(BALL.id);
  await keyboard.press('Enter');
  await keyboard.press('Enter');
  await settled(page);
  await search.fill('');
  await settled(page);
  await keepPicture(page, 'atelier');

  figures.push(
    ...(await timeOfDrag(page, x, y)),
    await timeOf(page, 'An edit in the inspector', async (turn) => {
      await field.fill(String(turn % 2 ? 0.5 : 0.25));
      await settled(page);
      await keyboard.press('Enter');
    }),
  );
  await page.getByRole('tree', { name: 'Objects' }).focus();
  figures.push(
    await timeOf(page, 'Undo', () => keyboard.press('Control+z')),
    await timeOf(page, 'Deleting an object', async () => {
      await keyboard.press('PageDown');
      await settled(page);
      await keyboard.press('Delete');
    }),
    await timeOf(page, 'Undoing a deletion', async () => {
      await keyboard.press('PageDown');
      await keyboard.press('Delete');
      await settled(page);
      await keyboard.press('Control+z');
    }),
    await timeOf(page, 'A page down the outliner', (turn) => keyboard.press(turn === 0 ? 'Home' : 'PageDown')),
    // Only now, since the town had as many as a world may.
    await timeOf(page, 'Duplicating one', () => keyboard.press('Control+d')),
    await timeOf(page, 'A letter in its search', (turn) => search.fill('house-12'.slice(0, turn + 2))),
  );
  return [...figures, ...(await timeOfHistory(page))];
}

export const atelier: Part = {
  summary: 'The atelier in a town of 100,000 objects, from an input until its result is drawn',
  needs: ['product'],
  async run() {
    await using served = await ServedTown.start(LARGE_TOWN, 0, [BALL]);
    await using graphics = await Graphics.open();
    await using visitor = await graphics.visitor({ viewport: { width: 1920, height: 1080 } });
    await visitor.addInitScript(watchInput);
    const page = await visitor.newPage();
    const start = performance.now();
    await page.goto(
      `${served.server.url}/editor.html?${graphics.hasGpu ? 'quality=high' : 'draw=never'}#key=${EDITOR_KEY}`,
    );
    await page.locator('[aria-busy=false]').first().waitFor();
    const opening = { measure: 'Opening it', value: (performance.now() - start) / 1000, unit: 's' };
    return [opening, ...(await measure(page))];
  },
};
