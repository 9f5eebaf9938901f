// The first half of a double click often changes what is under the pointer: a label, the next row, a confirmation.

/** Not every phone counts its taps. */
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

interface Click {
  event: MouseEvent;
  control: Element | null;
  label: string;
}

function isSecondHalf(event: MouseEvent, first: MouseEvent): boolean {
  const isTap = event instanceof PointerEvent && event.pointerType === 'touch';
  const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  return (
    event.detail > 1 || (isTap && event.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS)
  );
}

/** Lets the second half reach only the control that the first did, while it says the same and is not `data-once`. */
export function guardDoubleClicks(): void {
  let first: Click | null = null;
  const onClick = (event: MouseEvent): void => {
    // That of a key or a script has no place on the screen.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const control = event.target.closest('button, a');
    const label = `${control?.ariaLabel} ${control?.textContent}`;
    if (!first || !isSecondHalf(event, first.event)) {
      first = { event, control, label };
    } else if (control && (control !== first.control || label !== first.label || control.matches('[data-once]'))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  // A key that is held clicks again and again.
  const onKey = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement) event.preventDefault();
  };
  addEventListener('click', onClick, true);
  addEventListener('keydown', onKey, true);
}
