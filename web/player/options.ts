// What the page's address asks for. The renderer's own options are in render/query.ts.

export interface StartOptions {
  /** A room's id, as the address gave it: "default", "development" or a published playtest's. */
  room: string;
}

export function startOptionsFromQuery(query: URLSearchParams): StartOptions {
  return { room: query.get('room') || (query.get('development') === '1' ? 'development' : 'default') };
}

/** An id goes into URLs and storage keys as it is. */
export function isRoomId(text: string): boolean {
  return /^[\w-]{1,64}$/.test(text);
}
