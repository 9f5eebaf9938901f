import { siteUrl } from './site.ts';

/** As /api/worlds describes it. */
export interface ListedWorld {
  id: string;
  title: string;
  description: string;
  needsAccount: boolean;
  players: number;
  /** Its default room's id. */
  room: string;
  developmentRoom: string;
}

export function worldUrl(id: string, query = new URLSearchParams()): string {
  return siteUrl(query.size > 0 ? `/${id}?${query}` : `/${id}`);
}
