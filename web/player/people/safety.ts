// A player's blocks and reports, on the server.

import type { Pass } from '../../bridge/pass.ts';
import { tokenHeader } from '../../bridge/pass.ts';
import { requestJson } from '../../common/api.ts';
import type { Reason } from '../../common/moderation/routes.ts';

export interface Block {
  id: string;
  /** The traveler's, when they were blocked. */
  name: string;
  since: number;
  /** Their number in this room, if they have been in it. */
  player: number | null;
}

export class Safety {
  constructor(
    private readonly room: string,
    private readonly pass: Pass,
  ) {}

  // These three give all of the player's blocks.
  blocks(): Promise<Block[]> {
    return this.askForBlocks('GET', 'blocks');
  }

  block(player: number): Promise<Block[]> {
    return this.askForBlocks('PUT', `players/${player}/block`);
  }

  unblock({ id }: Block): Promise<Block[]> {
    return this.askForBlocks('DELETE', `blocks/${id}`);
  }

  async report(player: number, reason: Reason, note: string): Promise<void> {
    await this.request('POST', `players/${player}/report`, JSON.stringify({ reason, note }));
  }

  private async askForBlocks(method: string, route: string): Promise<Block[]> {
    return (await this.request<{ blocks: Block[] }>(method, route)).blocks;
  }

  private request<T>(method: string, route: string, body?: string): Promise<T> {
    return requestJson<T>(`/api/rooms/${this.room}/${route}`, { method, body, headers: tokenHeader(this.pass) });
  }
}
