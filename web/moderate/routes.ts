// The answers of the routes under /api/moderation/, as docs/moderation.md has them.

export interface Room {
  /** An alias, since a private room's own id is the way into it. */
  id: string;
  label: string;
  name: string;
  kind: string;
  world: string;
  /** Null unless anybody may come in. */
  url: string | null;
}

export interface ListedRoom extends Room {
  /** Null for a private room on another server. */
  travelers: number | null;
}

export interface Player {
  id: number;
  name: string;
  present: boolean;
  muted: boolean;
  moderator: boolean;
  /** The id of their ban from the site, while one holds. */
  ban: string | null;
  /** The hash of the avatar that they have uploaded to this world. */
  avatar: string | null;
}

export interface OpenedRoom extends Room {
  players: Player[];
}

export const MAX_REASON_BYTES = 200;
