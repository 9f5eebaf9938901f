import { expect, type Frame, type Locator, type Page } from '@playwright/test';

export const PASSWORD = 'a lantern in the dusk';

export function press(within: Page | Frame | Locator, name: string | RegExp): Promise<void> {
  return within.getByRole('button', { name, exact: true }).click();
}

export function accountDialog(page: Page | Frame): Locator {
  return page.getByRole('dialog', { name: 'Account' });
}

/** Fills the open form's fields, by their labels, and sends it with Enter. */
export async function submit(page: Page | Frame, fields: Record<string, string>): Promise<void> {
  const dialog = accountDialog(page);
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await dialog.locator('input:focus').press('Enter');
}

/** Reads the recovery codes that are on show, and closes them. */
export async function keepCodes(page: Page | Frame): Promise<string[]> {
  const codes = (await page.getByRole('textbox', { name: 'Recovery codes' }).inputValue()).split('\n');
  expect(codes.length).toBeGreaterThan(1);
  await press(page, 'I have kept them');
  return codes;
}

/** Runs something after which the page loads again. */
export async function reloading(page: Page, action: () => Promise<unknown>): Promise<void> {
  await Promise.all([page.waitForEvent('load'), action()]);
}

/** On the provider's own page. */
export async function logIn(page: Page, login: string): Promise<void> {
  await page.getByLabel('Login').fill(login);
  await page.getByRole('button', { name: 'Continue' }).click({ noWaitAfter: true });
}
