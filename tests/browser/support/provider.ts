import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Library from 'oidc-provider';

const CLIENT_ID = 'darkwind';
/** With characters that must be escaped on the way. */
export const CLIENT_SECRET = 'secret: for+the/tests&only';
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Lantern ID</title><form method="post">
<label>Login <input name="login" autofocus></label>
<button>Continue</button> <button name="cancel" value="1">Cancel</button></form>`;

export interface ProviderOptions {
  algorithm?: 'RS256' | 'PS256' | 'ES256';
  clientAuth?: 'client_secret_basic' | 'client_secret_post' | 'none';
  /** Where it may send players back to. By default, any port of 127.0.0.1. */
  redirectUrl?: string;
}

function makeKey(algorithm: string): object {
  const { privateKey } =
    algorithm === 'ES256'
      ? generateKeyPairSync('ec', { namedCurve: 'P-256' })
      : generateKeyPairSync('rsa', { modulusLength: 2048 });
  return { ...privateKey.export({ format: 'jwk' }), kid: randomUUID() };
}

/** The library's own login page loads fonts from elsewhere. This one takes any login, which becomes the subject. */
async function logIn(library: Library, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== 'POST') {
    response.setHeader('Content-Type', 'text/html').end(LOGIN_PAGE);
    return;
  }
  const form = new URLSearchParams(await text(request));
  if (form.has('cancel')) return library.interactionFinished(request, response, { error: 'access_denied' });
  const accountId = form.get('login') ?? '';
  const grant = new library.Grant({ accountId, clientId: CLIENT_ID });
  grant.addOIDCScope('openid profile');
  return library.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

/** A real OpenID Connect provider, the `oidc-provider` library, on loopback. */
export class Provider {
  issuer = '';
  #options: ProviderOptions = {};
  #answer: RequestListener = () => {};
  readonly #listener = createServer((request, response) => this.#answer(request, response));

  static async start(options: ProviderOptions = {}): Promise<Provider> {
    const provider = new Provider();
    await once(provider.#listener.listen(0, '127.0.0.1'), 'listening');
    provider.issuer = `http://127.0.0.1:${(provider.#listener.address() as AddressInfo).port}`;
    provider.rotateKey(options);
    return provider;
  }

  /** For `darkwind serve`. */
  get flags(): string[] {
    const secret = this.#options.clientAuth === 'none' ? [] : ['--oidc-client-secret', CLIENT_SECRET];
    return ['--oidc-issuer', this.issuer, '--oidc-client-id', CLIENT_ID, '--oidc-name', 'Lantern ID', ...secret];
  }

  /** From here on it signs with a new key, and publishes only that. */
  rotateKey(changes: ProviderOptions = {}): void {
    this.#options = { ...this.#options, ...changes };
    const { algorithm = 'RS256', clientAuth = 'client_secret_basic', redirectUrl } = this.#options;
    const library = new Library(this.issuer, {
      clients: [
        {
          client_id: CLIENT_ID,
          client_secret: clientAuth === 'none' ? undefined : CLIENT_SECRET,
          // A native client's loopback address may have any port.
          application_type: redirectUrl ? 'web' : 'native',
          redirect_uris: [redirectUrl ?? 'http://127.0.0.1/api/me/provider/callback'],
          token_endpoint_auth_method: clientAuth,
          id_token_signed_response_alg: algorithm,
        },
      ],
      clientAuthMethods: [clientAuth],
      jwks: { keys: [makeKey(algorithm)] },
      pkce: { required: () => true },
      claims: { openid: ['sub'], profile: ['preferred_username'] },
      conformIdTokenClaims: false,
      findAccount: (_context: unknown, sub: string) => ({
        accountId: sub,
        claims: () => ({ sub, preferred_username: sub }),
      }),
      features: { devInteractions: { enabled: false } },
      cookies: { keys: [randomUUID()] },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    });
    const answer = library.callback();
    this.#answer = (request, response) => {
      if (!request.url?.startsWith('/interaction/')) return void answer(request, response);
      logIn(library, request, response).catch((error: Error) => response.writeHead(400).end(error.message));
    };
  }

  async stop(): Promise<void> {
    this.#listener.closeAllConnections();
    await new Promise((resolve) => this.#listener.close(resolve));
  }
}
