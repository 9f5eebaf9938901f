import { type ComponentChild, render } from 'preact';

export function elementById(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** The page's fallback message goes only once something has taken its place. */
export function mount(app: ComponentChild): void {
  render(app, elementById('interface'));
  elementById('unstarted').remove();
}
