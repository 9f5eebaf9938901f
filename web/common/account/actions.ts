// What a visitor can do with an account. Each throws an ApiError with the server's reason.

import { requestJson } from '../api.ts';
import { askToPersist } from '../browser-storage.ts';
import { forgetIdentities, recallIdentity, rememberIdentity } from '../identity.ts';
import { saveFile } from '../save-file.ts';
import { showTokens } from '../tokens.ts';
import type { Account, Visitor } from './visitor.ts';

export interface SignedIn {
  token: string;
  account: Account;
  /** Only when they are new. */
  recoveryCodes?: string[];
}

export function post<T>(visitor: Visitor, route: string, body: object = {}, headers = visitor.headers): Promise<T> {
  const init = { method: 'POST', headers: { ...headers, 'Content-Type': 'application/json' } };
  return requestJson<T>(`/api/me/${route}`, { ...init, body: JSON.stringify(body) });
}

/** The change has been made, so it is not reported as failed if only the cookie cannot be renewed. */
async function renewCookie(visitor: Visitor): Promise<void> {
  await visitor.refresh().catch(() => undefined);
}

/** For the routes that answer with a token. */
export async function enter(visitor: Visitor, route: string, body: object): Promise<SignedIn> {
  const answer = await post<SignedIn>(visitor, route, body);
  const { site } = visitor;
  const { token, account } = answer;
  const held = recallIdentity(site).find((identity) => identity.token === token);
  rememberIdentity({ site, token, hasAccount: true, inherits: held?.inherits ?? route === 'register' });
  visitor.me.set({ ...visitor.me.get(), guest: false, account, token });
  askToPersist();
  await renewCookie(visitor);
  return answer;
}

async function leave(visitor: Visitor, isGone: Parameters<typeof forgetIdentities>[1]): Promise<void> {
  forgetIdentities(visitor.site, isGone);
  visitor.me.set({ ...visitor.me.get(), guest: false, account: null, token: null });
  await renewCookie(visitor);
}

/** It leaves no account open in this browser, not even one that was put aside. A guest from before comes back. */
export async function signOut(visitor: Visitor, everywhere = false): Promise<void> {
  const accounts = recallIdentity(visitor.site).filter(({ hasAccount }) => hasAccount);
  await post(visitor, 'sign-out', { everywhere }, showTokens(accounts));
  await leave(visitor, ({ hasAccount }) => hasAccount);
}

export async function deleteData(visitor: Visitor, password: string): Promise<void> {
  const { token } = visitor.me.get();
  await post(visitor, 'delete', password ? { password } : {});
  await leave(visitor, (identity) => identity.token === token);
}

export async function renewCodes(visitor: Visitor, password: string): Promise<string[]> {
  const { recoveryCodes } = await post<{ recoveryCodes: string[] }>(visitor, 'recovery-codes', { password });
  await renewCookie(visitor);
  return recoveryCodes;
}

export async function unlinkProvider(visitor: Visitor, password: string): Promise<void> {
  const { account } = await post<{ account: Account }>(visitor, 'provider/unlink', { password });
  visitor.me.set({ ...visitor.me.get(), account });
}

export async function exportData(visitor: Visitor): Promise<void> {
  const data = await requestJson('/api/me/export', { headers: visitor.headers });
  saveFile(`${location.hostname} ${new Date().toISOString().slice(0, 10)}.json`, JSON.stringify(data, null, 2));
}
