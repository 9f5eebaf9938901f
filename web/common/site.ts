// A proxy may serve the site under a path, so no address is taken from the origin's root.

/** Every script, a worker's too, is in the root's assets/ folder. */
const ROOT = import.meta.url.replace(/assets\/[^/]*$/, '');

/** Of a route or a page, such as "/api/site". */
export function siteUrl(path: string): string {
  return ROOT + path.slice(1);
}

/** Of a link that the server made. It begins with the public path, which need not be how this page was reached. */
export function pageUrl(link: string): string {
  return siteUrl(link.replace(/^[^?#]*\//, '/'));
}
