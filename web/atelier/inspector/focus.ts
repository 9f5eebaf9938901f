/** On a box with text that has not been taken, or else the first control. */
export function focusIn(field: Element): void {
  const selectors = [
    ':is(input[autocomplete], textarea):not([data-settled])',
    'input:not([tabindex]), select, textarea',
    'button',
  ];
  selectors
    .map((selector) => field.querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
}

/**
 * When the control that has the keyboard goes away, its field takes it, or else the panel. Otherwise the page would,
 * and the next Backspace would delete the selection. Returns what ends this.
 */
export function keepFocusIn(panel: HTMLElement): () => void {
  let held: { control: Element; field: Element | null } | null = null;
  panel.addEventListener('focusin', ({ target }) => {
    if (target instanceof Element) held = { control: target, field: target.closest('.property') };
  });
  // Chromium also blurs a control that is being removed, so whether it stays shows only afterwards.
  panel.addEventListener('focusout', ({ target }) =>
    queueMicrotask(() => {
      if (held?.control === target && held.control.isConnected) held = null;
    }),
  );
  const observer = new MutationObserver(() => {
    if (!held || held.control.isConnected || document.activeElement !== document.body) return;
    if (held.field?.isConnected) focusIn(held.field);
    else panel.focus();
  });
  observer.observe(panel, { childList: true, subtree: true });
  return () => observer.disconnect();
}
