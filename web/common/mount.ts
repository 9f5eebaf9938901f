import { type ComponentChild, render } from 'preact';
import { guardDoubleClicks } from './double-clicks.ts';

export function elementById(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** The page's fallback message goes only once something has taken its place. */
export function mount(app: ComponentChild): void {
  guardDoubleClicks();
  render(app, elementById('interface'));
  elementById('unstarted').remove();
}
