import { requestJson } from '../api.ts';
import { forgetIdentities, recallIdentity, recallRoomTokens, rememberIdentity } from '../identity.ts';
import { Store } from '../store.ts';
import { showTokens } from '../tokens.ts';

export interface Account {
  /** With its tag, as in "Ada#4821". */
  name: string;
  hasPassword: boolean;
  /** It is linked to the site's provider. */
  provider: boolean;
  /** How many are left. */
  recoveryCodes: number;
  moderator: boolean;
}

export interface Me {
  /** A guest who has played here. */
  guest: boolean;
  account: Account | null;
  provider: { name: string } | null;
  token: string | null;
}

export const NOBODY: Me = { guest: false, account: null, provider: null, token: null };

export function withoutTag({ name }: Account): string {
  return name.replace(/#\d+$/, '');
}

/** Whoever is at this browser, as the site sees them. */
export class Visitor {
  readonly site: string;
  readonly me = new Store(NOBODY);
  /** The site no longer took this browser's sign-in. */
  wasSignedOut = false;

  readonly #rooms: string[];

  /** An older token of one of `rooms` becomes the identity of a browser that has none. */
  constructor(site: string, rooms = ['default']) {
    this.site = site;
    this.#rooms = rooms;
  }

  /** For a request that is made in the visitor's name. */
  get headers(): Record<string, string> {
    const { token } = this.me.get();
    return showTokens(token ? [{ site: this.site, token }] : []);
  }

  get hasGuestAside(): boolean {
    return recallIdentity(this.site).some(({ hasAccount }) => !hasAccount);
  }

  /** For one who has just signed in. */
  get welcome(): string {
    const aside = this.hasGuestAside ? " Signing out goes back to this browser's guest." : '';
    return `You are signed in as ${this.me.get().account?.name}.${aside}`;
  }

  /** Asks which of this browser's tokens counts, and makes that the present one. The answer renews the cookie. */
  async refresh(): Promise<Me> {
    const held = recallIdentity(this.site);
    const older = this.#rooms.flatMap((room) => recallRoomTokens(this.site, room));
    const me = await requestJson<Me>('/api/me', { headers: showTokens([...held, ...older]) });
    // Another tab has signed in or out meanwhile.
    if (recallIdentity(this.site)[0]?.token !== held[0]?.token) return this.refresh();

    const found = held.findIndex(({ token }) => token === me.token);
    const revoked = (found < 0 ? held : held.slice(0, found)).filter(({ hasAccount }) => hasAccount);
    this.wasSignedOut ||= revoked.length > 0 && !me.account;
    forgetIdentities(this.site, (identity) => revoked.some(({ token }) => token === identity.token));
    if (me.token) {
      const inherits = held[found]?.inherits ?? !me.account;
      rememberIdentity({ site: this.site, token: me.token, hasAccount: me.account !== null, inherits });
    }
    this.me.set(me);
    return me;
  }
}

export async function identifyVisitor(): Promise<Visitor> {
  const visitor = new Visitor((await requestJson<{ id: string }>('/api/site')).id);
  await visitor.refresh();
  return visitor;
}
