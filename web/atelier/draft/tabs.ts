// Tells which of this browser's atelier tabs are still open. Each load of the page is a new tab, with a new id.

import { sleep } from '../../common/sleep.ts';
import { nameInWorld, recall, remember } from '../memory.ts';

const CHANNEL = 'darkwind.1.atelier.tabs';
/** How long a tab has to answer, or a page that was just reloaded to let go. */
const PATIENCE_MS = 600;

const lockName = (tab: string): string => `${CHANNEL}.${tab}`;

/** The id that this tab had when it was last in this world. A duplicated tab inherits it from one that is still open. */
export function previousTab(worldKey: string): string {
  return recall('session', nameInWorld('tab', worldKey));
}

export function announceTab(worldKey: string): string {
  const tab = crypto.getRandomValues(new Uint32Array(3)).join('-');
  remember('session', nameInWorld('tab', worldKey), tab);
  if (isSecureContext) {
    navigator.locks.request(lockName(tab), () => new Promise(() => {}));
  } else {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = ({ data }) => data === null && channel.postMessage(tab);
  }
  return tab;
}

async function lockIsFree(tab: string, wait: boolean): Promise<boolean> {
  const options = wait ? { signal: AbortSignal.timeout(PATIENCE_MS) } : { ifAvailable: true };
  return navigator.locks.request(lockName(tab), options, (lock) => lock !== null).catch(() => false);
}

/** Plain HTTP has no locks. A tab that answers too late has its work copied, and loses nothing. */
async function rollCall(): Promise<Set<string>> {
  const channel = new BroadcastChannel(CHANNEL);
  const present = new Set<string>();
  channel.onmessage = ({ data }) => present.add(data);
  channel.postMessage(null);
  await sleep(PATIENCE_MS);
  channel.close();
  return present;
}

export async function closedAmong(tabs: string[], previous: string): Promise<string[]> {
  if (isSecureContext) {
    const free = await Promise.all(tabs.map((tab) => lockIsFree(tab, tab === previous)));
    return tabs.filter((_, i) => free[i]);
  }
  const present = await rollCall();
  return tabs.filter((tab) => !present.has(tab));
}
