// What a browser shows at a room's door. The server adds its cookie to that, and says which token counts.

import { type HeldToken, showTokens } from '../common/tokens.ts';

export type { HeldToken };

export interface Pass {
  /** The id of the site that is being served. */
  site: string;
  /** An invitation's code, or empty. */
  invitation: string;
  /** The identity's, and then the room's older ones. */
  tokens: HeldToken[];
  /** The identity takes over no other token's journey: those are of another player, who uses this browser too. */
  standsApart?: boolean;
}

/** Of a page's address, without what a chat program may have left stuck to its end. */
export function invitationIn(query: URLSearchParams): string {
  return /^\w{0,64}/.exec(query.get('invite') ?? '')?.[0] ?? '';
}

export function withInvitation(path: string, { invitation }: Pass): string {
  return invitation ? `${path}${path.includes('?') ? '&' : '?'}invite=${invitation}` : path;
}

export function tokenHeader({ site, tokens }: Pass): Record<string, string> {
  return showTokens(tokens.filter((held) => held.site === site || held.site === ''));
}
