// Who this browser is on the site: one token, good in every room. Those that it was before stay behind it.

import { onChangeInOtherTab, recall, remember } from './memory.ts';
import type { HeldToken } from './tokens.ts';

export interface Identity extends HeldToken {
  hasAccount: boolean;
  /** It is this browser's own player, who takes over the journeys of the rooms' older tokens. */
  inherits: boolean;
}

const KEY = 'identities';
/** Over all the sites that have been served at this origin. */
const MAX_IDENTITIES = 256;

function isHeld(held: Partial<HeldToken> | null): boolean {
  return typeof held?.site === 'string' && typeof held.token === 'string' && /^\w+$/.test(held.token);
}

function recallAll(): Identity[] {
  const listed = recall(KEY);
  return Array.isArray(listed) ? listed.filter(isHeld) : [];
}

/** The present one first. */
export function recallIdentity(site: string): Identity[] {
  return recallAll().filter((held) => held.site === site);
}

/** That of each site, since another may be served at this address while the page is open. */
export function recallPresentIdentities(): Identity[] {
  return recallAll().filter(({ site }, index, all) => all.findIndex((held) => held.site === site) === index);
}

/** Makes it the present one. The others stay: a guest is gone back to, and a backup may be served here again. */
export function rememberIdentity(identity: Identity): void {
  remember(KEY, [identity, ...recallAll().filter(({ token }) => token !== identity.token)].slice(0, MAX_IDENTITIES));
}

export function forgetIdentities(site: string, isUnwanted: (identity: Identity) => boolean): void {
  const all = recallAll();
  const kept = all.filter((held) => held.site !== site || !isUnwanted(held));
  if (kept.length < all.length) remember(KEY, kept);
}

export function onIdentityChangeInOtherTab(listener: () => void): void {
  onChangeInOtherTab(KEY, listener);
}

/** From when each room gave a token of its own, the latest first. They are only ever read. */
export function recallRoomTokens(site: string, room: string): HeldToken[] {
  const listed = recall(`tokens.${room}`);
  return [...(Array.isArray(listed) ? listed : []), { site: '', token: recall(`token.${room}`) }]
    .filter((held) => isHeld(held) && (held.site === site || held.site === ''))
    .filter(({ token }, index, all) => all.findIndex((held) => held.token === token) === index);
}
