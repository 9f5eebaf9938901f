import { forgetful, replacePage } from '../common/memory.ts';

/** Where only the history entry remembers the traveler, a link to another of the site's pages must not make a new one. */
export function keepMemoryThroughLinks(): void {
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.defaultPrevented;
    if (!forgetful.get() || !isPlain || link?.origin !== location.origin || link.target) return;
    event.preventDefault();
    replacePage(link.href);
  });
}
