import { expect, type Locator, type Page } from '@playwright/test';
import { EDITOR_KEY } from './server.ts';

export const atelierPath = (query: string): string => `/editor.html?${query}#key=${EDITOR_KEY}`;
export const ATELIER_PATH = atelierPath('draw=never');
export const DRAWN_ATELIER_PATH = atelierPath('quality=low&backend=webgl2');
export const DESK = { context: { viewport: { width: 1100, height: 640 } } };

/** One person at the atelier, who uses only its keys and buttons. */
export class Creator {
  readonly page: Page;
  readonly inspector: Locator;
  readonly card: Locator;
  readonly outline: Locator;
  readonly dialog: Locator;
  /** Says whether the draft is saved. */
  readonly draft: Locator;
  /** The text of the script that is open. */
  readonly code: Locator;
  readonly #name: string;
  #introduced = false;

  constructor(page: Page, name: string) {
    this.page = page;
    this.#name = name;
    this.inspector = page.getByRole('complementary', { name: 'Inspector' });
    this.card = page.getByRole('region', { name: 'Shared room' });
    this.outline = page.getByRole('tree', { name: 'Objects' });
    this.dialog = page.getByRole('dialog');
    this.draft = page.getByRole('status', { name: 'Draft' });
    this.code = page.getByRole('textbox', { name: /^Text of / });
  }

  button(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  row(id: string): Locator {
    return this.outline.getByRole('treeitem', { name: id, exact: true });
  }

  /** A field of the inspector, inside the sections that are named before it. */
  field(...names: string[]): Locator {
    const section = this.section(...names.slice(0, -1));
    return section
      .getByLabel(names.at(-1) ?? '', { exact: true })
      .and(this.page.locator(':not(fieldset)'))
      .first();
  }

  section(...names: string[]): Locator {
    return names.reduce((outer, name) => outer.getByRole('group', { name, exact: true }), this.inspector);
  }

  async select(...ids: string[]): Promise<void> {
    for (const [i, id] of ids.entries()) await this.row(id).click({ modifiers: i > 0 ? ['Control'] : [] });
  }

  /** Of a double click, whose first half was the last click. */
  async secondHalfOn(control: Locator): Promise<void> {
    await control.hover();
    await this.page.mouse.down({ clickCount: 2 });
    await this.page.mouse.up({ clickCount: 2 });
  }

  /** Opens a panel of the dock, and gives it. */
  async tab(name: string): Promise<Locator> {
    await this.page.getByRole('tab', { name, exact: true }).click();
    return this.page.getByRole('tabpanel', { name });
  }

  /** Opens a menu by its button, and chooses an item. */
  async choose(menu: string, item: string, within?: Locator): Promise<void> {
    await this.button(menu, within).click();
    await this.page.getByRole('menuitem', { name: item, exact: true }).click();
  }

  /** Returns once the new object, with this id, is selected. */
  async add(item: string, id: string): Promise<void> {
    await this.choose('Add', item);
    await this.inspects(id);
  }

  async inspects(title: string): Promise<void> {
    await expect(this.inspector.getByRole('heading')).toHaveText(title);
  }

  async type(field: string | string[], text: string | number): Promise<void> {
    await this.field(...[field].flat()).fill(String(text));
    await this.page.keyboard.press('Enter');
  }

  async typeVector(field: string, values: readonly number[]): Promise<void> {
    for (const [axis, value] of values.entries()) await this.field(`${field} ${'XYZ'[axis]}`).fill(String(value));
    await this.page.keyboard.press('Enter');
  }

  /** From the Scripts panel. Returns once its text has the keyboard. */
  async openScript(id: string): Promise<void> {
    await this.page.getByRole('tab', { name: 'Scripts' }).click();
    await this.button(`Script ${id}`).click();
    await expect(this.code).toBeFocused();
  }

  /** Pastes over the line of the open script that has this text. */
  async replaceLine(old: string, text: string): Promise<void> {
    await this.code.locator('.cm-line', { hasText: old }).click({ position: { x: 8, y: 8 } });
    await this.page.keyboard.press('Alt+l');
    await this.page.keyboard.insertText(`${text}\n`);
  }

  /** Drags files or folders from the desktop onto the page. */
  async drop(...files: string[]): Promise<void> {
    await expect(this.outline).toBeVisible();
    const browser = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await browser.send('Input.dispatchDragEvent', { type, x: 400, y: 200, data });
    }
  }

  /** Presses a button that asks for files, and chooses these. */
  async pick(button: string, ...files: string[]): Promise<void> {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button(button).click();
    await (await chooser).setFiles(files);
  }

  /** Presses Save changes, and gives a name the first time that one is asked for. */
  async startSaving(note = ''): Promise<void> {
    await this.page.getByLabel('Note for this save').fill(note);
    await this.button('Save changes').click();
    if (this.#introduced) return;
    await this.dialog.getByLabel('Your name').fill(this.#name);
    await this.page.keyboard.press('Enter');
    this.#introduced = true;
  }

  async save(revision: number, note = ''): Promise<void> {
    await this.startSaving(note);
    await expect(this.draft).toHaveText(`Saved as revision ${revision}`);
  }

  /** Waits until the engine has judged the draft, and the view has drawn it. */
  async settle(): Promise<void> {
    await expect(this.outline).toBeVisible();
    await expect(this.page.locator('[aria-busy=true]')).toHaveCount(0);
  }
}
