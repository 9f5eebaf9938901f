// Which world this page works on. It is one for the page's whole life: going to another loads the page again.

import { requestJson } from '../../common/api.ts';
import type { HostedWorld, Keyholder } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { toast } from '../ui/messages.ts';

export class UnknownWorld extends Error {
  /** The id of the site's first world. */
  readonly first: string;

  constructor(id: string, first: string) {
    super(`This site has no world “${id}”.`);
    this.first = first;
  }
}

/** With the rest of this page's query, which holds the renderer's options. */
export function atelierUrl(world: string): string {
  const query = new URLSearchParams(location.search);
  query.set('world', world);
  return `${location.pathname}?${query}`;
}

/** Turns `authoring` to the world in the address, or to the only one that its key opens. */
export async function enterWorld(
  authoring: Authoring,
): Promise<{ site: string; keyholder: Keyholder; hosted: HostedWorld }> {
  const [keyholder, { worlds }, site] = await Promise.all([
    authoring.keyholder(),
    authoring.worlds(),
    requestJson<{ id: string; world: string }>('/api/site'),
  ]);
  const asked = new URLSearchParams(location.search).get('world');
  const id = keyholder.world ?? (asked || site.world);
  const hosted = worlds.find((world) => world.id === id);
  if (!hosted) throw new UnknownWorld(id, site.world);
  if (id !== (asked || site.world)) history.replaceState(history.state, '', atelierUrl(id));
  if (asked && asked !== id) toast(`Your key is for “${id}”, so that world is open.`);
  authoring.worldKey = id === site.world ? '' : id;
  document.title = `${id} · Darkwind atelier`;
  return { site: site.id, keyholder, hosted };
}
