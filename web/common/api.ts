import { siteUrl } from './site.ts';

const REQUEST_TIMEOUT_MS = 30_000;

/** As in engine/client/connection/requests.cpp, for requests that the engine has no part in. */
const USUAL_CAUSES: [applies: (status: number) => boolean, cause: string][] = [
  [(status) => status < 400, 'It is another site, or a sign-in page; check the address, or sign in and reload'],
  [(status) => [401, 403, 407].includes(status), 'It wants a sign-in of its own, or blocks the request'],
  [(status) => [404, 405].includes(status), 'It has no route to Darkwind here; check that the server is running'],
  [
    (status) => status === 413,
    'It limits the size of requests; raise that to 128 MiB (client_max_body_size, in nginx)',
  ],
  [(status) => status === 429, 'It limits the rate of requests; wait, or raise that limit'],
  [(status) => [408, 504, 524].includes(status), 'It gave up waiting for Darkwind; try again, or raise its time-outs'],
  [(status) => status >= 500, 'It cannot reach Darkwind; check that the server is running, and try again'],
];

/** A request that failed. `status` is 0 unless the server itself answered. */
export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** From an answer's status and its JSON, if it had any. */
export function refusalOf(status: number, body: { error?: { message?: unknown } } | null): ApiError {
  if (status === 0) return new ApiError(0, 'The server could not be reached.');
  if (typeof body?.error?.message === 'string') return new ApiError(status, body.error.message);
  const cause = USUAL_CAUSES.find(([applies]) => applies(status))?.[1] ?? 'Its log should say why';
  return new ApiError(0, `A proxy or another server answered in Darkwind's place, with status ${status}. ${cause}.`);
}

/** Throws an ApiError that carries the server's own explanation, when it gave one. */
export async function requestJson<T>(path: string, init: RequestInit = {}): Promise<T> {
  // Chromium queues equal requests behind its cache's lock, so one tab's long poll would hold up another's.
  const request: RequestInit = { cache: 'no-store', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...init };
  const response = await fetch(siteUrl(path), request).catch(() => null);
  const text = await response?.text().catch(() => undefined);
  if (!response || text === undefined) throw refusalOf(0, null);
  const body = await new Response(text).json().catch(() => null);
  if (response.ok && body !== null) return body;
  throw refusalOf(response.status, body);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
