export interface HeldToken {
  /** Empty for a token from before sites had ids, which may be of any. */
  site: string;
  token: string;
}

/** The server adds its cookie to these, and the caller is the first that it knows. */
export function showTokens(tokens: HeldToken[]): Record<string, string> {
  return tokens.length > 0 ? { 'Darkwind-Token': tokens.map(({ token }) => token).join() } : {};
}
