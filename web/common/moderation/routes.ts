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

export const REASONS = {
  harassment: 'Harassment',
  hate: 'Hate',
  sexual: 'Sexual content',
  threats: 'Threats',
  spam: 'Spam or noise',
  cheating: 'Cheating',
  other: 'Something else',
};
export type Reason = keyof typeof REASONS;

/** However many bytes each takes, they fit the server's 1,000. */
export const MAX_NOTE_CHARACTERS = 300;

export interface Report {
  id: string;
  /** An alias. Null once the room is gone. */
  room: string | null;
  label: string;
  /** The one whom it is about. */
  player: number;
  name: string;
  by: string;
  reason: Reason;
  note: string;
  chat: { player: number; name: string; text: string; whisper: boolean; time: number }[];
  madeAt: number;
}
