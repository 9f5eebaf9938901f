import { ApiError, refusalOf, requestJson } from '../common/api.ts';
import { siteUrl } from '../common/site.ts';
import type { SiteBan } from '../common/site-ban.ts';
import type {
  Analytics,
  ApplyPolicy,
  AuditEntry,
  Check,
  CreatorKey,
  Development,
  DryRun,
  FactsByKind,
  HostedWorld,
  Imported,
  Keyholder,
  LoggedLine,
  Merge,
  MergeRequest,
  Moderator,
  NewWorld,
  Operation,
  Playtest,
  Released,
  ReleaseHistory,
  ReleaseRequest,
  Revision,
  RevisionPage,
  Room,
  RoomOptions,
  RoomReport,
  SavedChange,
  SavedWorld,
  ScriptState,
  Signature,
  Stamp,
  Unzipped,
  WorldSettings,
} from './answers.ts';
import type { ArtKind, World } from './world/world.ts';

const ROOT = '/api/authoring/';
const MODERATION = '/api/moderation/';
const FILE_TIMEOUT_MS = 30_000;

/** The server's authoring routes, for one world. The key travels only in a header. */
export class Authoring {
  key: string;
  /** Empty for the site's first world, and otherwise its id. */
  worldKey = '';
  readonly #onKeyRefused: () => void;

  constructor(key: string, onKeyRefused: () => void) {
    this.key = key;
    this.#onKeyRefused = onKeyRefused;
  }

  /** Where the world's routes are. */
  get root(): string {
    return this.worldKey ? `${ROOT}worlds/${this.worldKey}/` : ROOT;
  }

  draft(): Promise<SavedWorld> {
    return this.#request('GET', 'draft');
  }

  /** With `after`, the server waits a while for a later save before it answers. */
  head(after?: number): Promise<Stamp> {
    return this.#request('GET', after === undefined ? 'draft/head' : `draft/head?after=${after}`);
  }

  save(base: Revision, document: World, signature: Signature): Promise<Revision> {
    return this.#request('PUT', 'draft', { baseRevision: base.revision, baseHash: base.hash, document, ...signature });
  }

  merge(sides: MergeRequest): Promise<Merge> {
    return this.#request('POST', 'merge', sides);
  }

  revisions(before: number): Promise<RevisionPage> {
    return this.#request('GET', `revisions?before=${before}`);
  }

  revision(revision: number): Promise<SavedWorld> {
    return this.#request('GET', `revisions/${revision}`);
  }

  changes(revision: number): Promise<{ changes: SavedChange[] }> {
    return this.#request('GET', `revisions/${revision}/changes`);
  }

  development(): Promise<Development> {
    return this.#request('GET', 'development');
  }

  developmentInvitation(): Promise<{ url: string }> {
    return this.#request('POST', 'development/invitation');
  }

  check(saved: Revision): Promise<Check> {
    return this.#request('POST', 'development/check', { baseRevision: saved.revision, baseHash: saved.hash });
  }

  apply(saved: Revision, policy: ApplyPolicy): Promise<{ operation: Operation }> {
    return this.#request('POST', 'development', { baseRevision: saved.revision, baseHash: saved.hash, ...policy });
  }

  releases(): Promise<ReleaseHistory> {
    return this.#request('GET', 'releases');
  }

  tryRelease(request: ReleaseRequest): Promise<DryRun> {
    return this.#request('POST', 'releases/check', request);
  }

  release(request: ReleaseRequest & { force: boolean }): Promise<Released> {
    return this.#request('POST', 'releases', request);
  }

  /** Refused unless the release with this number is still the newest. */
  rollBack(from: number): Promise<Released> {
    return this.#request('POST', 'releases/rollback', { from });
  }

  playtests(): Promise<{ playtests: Playtest[] }> {
    return this.#request('GET', 'playtests');
  }

  publish(revision: number): Promise<Playtest> {
    return this.#request('POST', 'playtests', { revision });
  }

  deletePlaytest(id: string): Promise<unknown> {
    return this.#request('DELETE', `playtests/${id}`);
  }

  preview(document: World): Promise<{ url: string }> {
    return this.#request('POST', 'previews', { document });
  }

  rooms(offset: number): Promise<{ rooms: Room[]; count: number; next: number | null }> {
    return this.#request('GET', `rooms?offset=${offset}`);
  }

  makeRoom(options: RoomOptions & { world: string }): Promise<Room> {
    return this.#request('POST', 'rooms', options);
  }

  room(room: string): Promise<RoomReport> {
    return this.#request('GET', `rooms/${room}`);
  }

  changeRoom(room: string, options: Partial<RoomOptions>): Promise<Room> {
    return this.#request('PATCH', `rooms/${room}`, options);
  }

  deleteRoom(room: string): Promise<unknown> {
    return this.#request('DELETE', `rooms/${room}`);
  }

  invite(room: string, invitation: { name: string; hours: number }): Promise<{ url: string }> {
    return this.#request('POST', `rooms/${room}/invitations`, invitation);
  }

  withdraw(room: string, invitation: string): Promise<unknown> {
    return this.#request('DELETE', `rooms/${room}/invitations/${invitation}`);
  }

  kick(room: string, player: number): Promise<unknown> {
    return this.#request('POST', `rooms/${room}/players/${player}/kick`);
  }

  sanction(room: string, player: number, change: { muted?: boolean; banned?: boolean }): Promise<unknown> {
    return this.#request('PATCH', `rooms/${room}/players/${player}`, change);
  }

  log(room: string, after: number): Promise<{ lines: LoggedLine[] }> {
    return this.#request('GET', `rooms/${room}/log?after=${after}`);
  }

  scriptState(room: string): Promise<ScriptState> {
    return this.#request('GET', `rooms/${room}/state`);
  }

  keyholder(): Promise<Keyholder> {
    return this.#send('GET', `${ROOT}keyholder`);
  }

  worlds(): Promise<{ worlds: HostedWorld[]; limit: number }> {
    return this.#send('GET', `${ROOT}worlds`);
  }

  makeWorld(world: NewWorld): Promise<HostedWorld> {
    return this.#send('POST', `${ROOT}worlds`, world);
  }

  changeWorld(id: string, settings: Partial<WorldSettings>): Promise<HostedWorld> {
    return this.#send('PATCH', `${ROOT}worlds/${id}/settings`, settings);
  }

  moderators(): Promise<{ moderators: Moderator[] }> {
    return this.#send('GET', `${ROOT}moderators`);
  }

  addModerator(name: string): Promise<unknown> {
    return this.#send('POST', `${ROOT}moderators`, { name });
  }

  removeModerator(id: string): Promise<unknown> {
    return this.#send('DELETE', `${ROOT}moderators/${id}`);
  }

  siteBans(): Promise<{ bans: SiteBan[] }> {
    return this.#send('GET', `${MODERATION}bans`);
  }

  /** Without `hours`, for good. */
  banFromSite(room: string, player: number, terms: { hours?: number; reason?: string }): Promise<unknown> {
    return this.#send('POST', `${MODERATION}rooms/${room}/players/${player}/ban`, terms);
  }

  liftSiteBan(id: string): Promise<unknown> {
    return this.#send('DELETE', `${MODERATION}bans/${id}`);
  }

  audit(before?: number): Promise<{ entries: AuditEntry[]; next: number | null }> {
    return this.#request('GET', before === undefined ? 'audit' : `audit?before=${before}`);
  }

  analytics(days: number): Promise<Analytics> {
    return this.#request('GET', `analytics?days=${days}`);
  }

  keys(): Promise<{ keys: CreatorKey[] }> {
    return this.#request('GET', 'keys');
  }

  issueKey(name: string): Promise<CreatorKey & { url: string }> {
    return this.#request('POST', 'keys', { name });
  }

  revokeKey(id: string): Promise<unknown> {
    return this.#request('DELETE', `keys/${id}`);
  }

  facts<Kind extends ArtKind>(kind: Kind, sha256: string): Promise<FactsByKind[Kind]> {
    return this.#request('GET', `assets/${encodeURIComponent(sha256)}/facts?kind=${kind}`);
  }

  async scriptText(sha256: string): Promise<string> {
    return (await this.file(sha256)).text();
  }

  async file(sha256: string): Promise<Blob> {
    const unreachable = (): never => {
      throw refusalOf(0, null);
    };
    const request = { headers: { Authorization: `Bearer ${this.key}` }, signal: AbortSignal.timeout(FILE_TIMEOUT_MS) };
    const response = await fetch(siteUrl(`${this.root}assets/${encodeURIComponent(sha256)}`), request).catch(
      unreachable,
    );
    // A proxy's sign-in page is no asset.
    if (response.ok && !response.headers.get('Content-Type')?.startsWith('text/'))
      return response.blob().catch(unreachable);
    throw refusalOf(response.status, await response.json().catch(() => null));
  }

  /** Gives its hash, which a page on plain HTTP has no means to work out. */
  async storeScript(text: string): Promise<string> {
    const form = new FormData();
    form.append('file', new Blob([text]), 'script.ts');
    const { scripts } = await this.#request<{ scripts: [{ sha256: string }] }>('POST', 'imports', form);
    return scripts[0].sha256;
  }

  /** With a `kind`, every file is taken for one of those. */
  async import(
    files: ReadonlyMap<string, File>,
    onProgress: (fraction: number) => void,
    kind?: ArtKind,
  ): Promise<Imported> {
    const form = new FormData();
    for (const [path, file] of files) form.append('file', file, path);
    return JSON.parse(await (await this.#transfer(kind ? `imports?kind=${kind}` : 'imports', form, onProgress)).text());
  }

  zip(document: World, base: Revision): Promise<Blob> {
    return this.#transfer('zip', JSON.stringify({ document, baseHash: base.hash }));
  }

  async unzip(file: File, onProgress: (fraction: number) => void): Promise<Unzipped> {
    return JSON.parse(await (await this.#transfer('unzip', file, onProgress)).text());
  }

  /** For what may take minutes. `fetch` reports no progress of an upload. */
  #transfer(route: string, body: XMLHttpRequestBodyInit, onProgress?: (fraction: number) => void): Promise<Blob> {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open('POST', siteUrl(this.root + route));
      request.setRequestHeader('Authorization', `Bearer ${this.key}`);
      request.responseType = 'blob';
      request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
      request.onloadend = async () => {
        if (request.status === 0) return reject(new ApiError(0, 'The upload did not reach the server.'));
        if (request.status === 200 && request.response.type.startsWith('application/'))
          return resolve(request.response);
        reject(refusalOf(request.status, await new Response(request.response).json().catch(() => null)));
      };
      request.send(body);
    });
  }

  #request<T>(method: string, route: string, body?: unknown): Promise<T> {
    return this.#send(method, this.root + route, body);
  }

  async #send<T>(method: string, path: string, body?: unknown): Promise<T> {
    const { key } = this;
    const isForm = body instanceof FormData;
    const headers = { Authorization: `Bearer ${key}`, ...(!isForm && { 'Content-Type': 'application/json' }) };
    try {
      // `fetch` throws on a header with such characters, which would pass for a server that is down.
      if (/[^ -~]/.test(key)) throw new ApiError(401, 'This is not an editor key.');
      return await requestJson<T>(path, { method, headers, body: isForm ? body : JSON.stringify(body) });
    } catch (error) {
      if (error instanceof ApiError && error.status === 401 && key === this.key) this.#onKeyRefused();
      throw error;
    }
  }
}
