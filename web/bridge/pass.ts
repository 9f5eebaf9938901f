// What a browser shows at a room's door. The server adds its cookie to that, and says which token counts.

export interface HeldToken {
  /** Empty for a token from before sites had ids, which may be of any. */
  site: string;
  token: string;
}

export interface Pass {
  /** The id of the site that is being served. */
  site: string;
  /** An invitation's code, or empty. */
  invitation: string;
  /** For this room, the latest first. */
  tokens: HeldToken[];
}

/** Of a page's address, without what a chat program may have left stuck to its end. */
export function invitationIn(query: URLSearchParams): string {
  return /^\w{0,64}/.exec(query.get('invite') ?? '')?.[0] ?? '';
}

export function withInvitation(path: string, { invitation }: Pass): string {
  return invitation ? `${path}${path.includes('?') ? '&' : '?'}invite=${invitation}` : path;
}

export function tokenHeader({ site, tokens }: Pass): Record<string, string> {
  const shown = tokens.filter((held) => held.site === site || held.site === '');
  return shown.length > 0 ? { 'Darkwind-Token': shown.map(({ token }) => token).join() } : {};
}
