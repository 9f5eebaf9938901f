/** To the next control of what is open, or the one before. */
export function moveFocus(step: number): void {
  const controls = [
    ...document.querySelectorAll<HTMLElement>(':is(dialog[open], .screen) :is(a, button:enabled, input)'),
  ];
  const current = controls.findIndex((control) => control.matches(':focus'));
  controls.at((Math.max(current, step > 0 ? -1 : 0) + step) % controls.length)?.focus({ focusVisible: true });
}
