export interface SiteBan {
  id: string;
  name: string;
  reason: string;
  /** A moderator's name, or null for the owner. */
  by: string | null;
  madeAt: number;
  /** Null if it is for good. */
  until: number | null;
}
