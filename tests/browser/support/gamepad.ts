import type { Page } from '@playwright/test';

export const PAD = { a: 0, b: 1, x: 2, rb: 5, start: 9, down: 13 };

/** A browser cannot be given a virtual pad, so this stands in for one at the Gamepad API. Returns once it was read. */
export function setPad(page: Page, axes: number[], pressed = -1): Promise<void> {
  return page.evaluate(
    (state) => {
      const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === state.pressed }));
      const pad = { mapping: 'standard', timestamp: 0, axes: state.axes, buttons } as unknown as Gamepad;
      dispatchEvent(new Event('gamepadconnected'));
      return new Promise<void>((polled) => {
        navigator.getGamepads = () => {
          polled();
          return [null, pad];
        };
      });
    },
    { axes, pressed },
  );
}

export async function pressPad(page: Page, button: number): Promise<void> {
  await setPad(page, [], button);
  await setPad(page, []);
}
