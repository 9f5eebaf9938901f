/** To the next control of what is open, or the one before. */
export function moveFocus(step: number): void {
  const open = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document.querySelector('.screen');
  const controls = [
    ...(open?.querySelectorAll<HTMLElement>(':is(a, button:enabled, input, summary):not([hidden])') ?? []),
  ];
  const current = controls.findIndex((control) => control.matches(':focus'));
  controls.at((Math.max(current, step > 0 ? -1 : 0) + step) % controls.length)?.focus({ focusVisible: true });
}
