import type { Recording, Soundscape } from '../audio/soundscape.ts';
import { type Engine, startEngine } from '../bridge/engine.ts';
import type {
  EngineOptions,
  FromEngine,
  News,
  Person,
  Profile,
  Readings,
  Status,
  ToEngine,
} from '../bridge/messages.ts';
import type { Visitor } from '../common/account/visitor.ts';
import { messageOf } from '../common/api.ts';
import { askToPersist } from '../common/browser-storage.ts';
import { onIdentityChangeInOtherTab, recallIdentity, rememberIdentity } from '../common/identity.ts';
import { recallForTab, rememberForTab, takeWord } from '../common/memory.ts';
import { saveFile } from '../common/save-file.ts';
import { Store } from '../common/store.ts';
import type { HeldToken } from '../common/tokens.ts';
import { viewOptionsFromQuery } from '../render/query.ts';
import type { FrameReport } from '../render/report.ts';
import type { View, ViewEvent } from '../render/view.ts';
import type { Upload } from './avatars.ts';
import { recallSettings, rememberSettings, type Settings } from './memory.ts';
import type { StartOptions } from './options.ts';
import { type Destination, type Failure, passFor } from './preflight.ts';

const RELOADED_KEY = 'reloadedForBuild';
const ANEW_KEY = 'beginAnew';
const IMPORT_KEY = 'importedJourney';
/** Well above any save, and within what a tab's history entry holds. */
const MAX_IMPORT_BYTES = 8 << 20;
const SIGNED_OUT = 'You have been signed out. Sign in again to go on with your account.';

/** One visit to a room: joins the engine to the view, and holds what they report for the interface. */
export class Session {
  readonly options: StartOptions;
  readonly status = new Store<Status | null>(null);
  readonly readings = new Store<Readings | null>(null);
  readonly frame = new Store<FrameReport | null>(null);
  readonly sound = new Store<Soundscape | null>(null);
  readonly recordings = new Store<Recording[]>([]);
  /** As of the last `listPeople`. */
  readonly people = new Store<Person[]>([]);
  /** Of the view's downloads, from 0 to 1. */
  readonly viewProgress = new Store(0);
  /** The player has seen the world. It stays true through reconnections. */
  readonly entered = new Store(false);
  readonly failure = new Store<Failure | null>(null);
  /** Why a solo journey is not being saved. */
  readonly savingProblem = new Store<string | null>(null);
  /** The solo journey before this one. Importing it puts this one aside in turn. */
  readonly putAside = new Store<File | null>(null);
  /** The latest thing that could not be drawn or done. */
  readonly warning = new Store<{ reason: string } | null>(null);
  readonly settings = new Store(recallSettings());
  /** The player's own avatar. Null unless the world takes those. */
  readonly upload = new Store<Upload | null>(null);
  /** Null until the site has answered. */
  readonly visitor = new Store<Visitor | null>(null);
  /** The latest that has happened to the visitor's account, or empty. */
  readonly word = new Store(takeWord());

  readonly #stage: HTMLElement;
  readonly #newsListeners: ((news: News) => void)[] = [];
  #engine: Engine | null = null;
  #view: View | null = null;
  #destination: Destination | null = null;
  /** Whom the engine plays as, once a room has said. */
  #identity: HeldToken | null = null;
  #isAnew = false;
  #reloading = false;
  #isImporting = false;

  constructor(options: StartOptions, stage: HTMLElement) {
    this.options = options;
    this.#stage = stage;
    onIdentityChangeInOtherTab(() => this.#followOtherTab());
  }

  /** The id of the room that it is in, or is joining. */
  get room(): string {
    return (!this.options.solo && this.status.get()?.room) || (this.#destination?.room ?? this.options.room);
  }

  get needsAccount(): boolean {
    return this.#destination?.needsAccount ?? false;
  }

  /** From then on it takes a reload to play as someone else. */
  get hasJoined(): boolean {
    return this.#engine !== null;
  }

  meet(visitor: Visitor): void {
    if (visitor.wasSignedOut) this.word.set(SIGNED_OUT);
    this.visitor.set(visitor);
  }

  async join(profile: Profile, destination: Destination): Promise<void> {
    this.#destination = destination;
    if (!this.options.start) askToPersist();
    try {
      const options = this.#takeEngineOptions(profile, destination);
      this.#engine = startEngine(options, (message) => this.#onEngineMessage(message));
      await this.#openView(this.#engine.renderer);
    } catch (error) {
      this.fail({ heading: 'The game could not be loaded', detail: messageOf(error) });
    }
  }

  send(message: ToEngine): void {
    this.#engine?.send(message);
  }

  onNews(listener: (news: News) => void): void {
    this.#newsListeners.push(listener);
  }

  /** Puts this browser's identity aside for a new guest's, or else its solo journey for a new one. */
  beginAnew(): void {
    rememberForTab(ANEW_KEY, true);
    location.reload();
  }

  /** Goes on from an exported solo journey, if that opens. */
  async importJourney(file: File): Promise<void> {
    if (file.size === 0 || file.size > MAX_IMPORT_BYTES) {
      return this.warning.set({ reason: `“${file.name}” is not an exported journey` });
    }
    rememberForTab(IMPORT_KEY, new Uint8Array(await file.arrayBuffer()));
    location.reload();
  }

  changeSettings(change: Partial<Settings>): void {
    this.settings.set({ ...this.settings.get(), ...change });
    rememberSettings(this.settings.get());
    if (change.quality) this.#view?.setQuality(change.quality);
  }

  loseDevice(): void {
    this.#view?.loseDevice();
  }

  /** The first failure is the cause; later ones follow from it. A traveler that nobody can steer leaves the room. */
  fail(failure: Failure): void {
    if (this.failure.get()) return;
    this.failure.set(failure);
    this.#engine?.stop();
  }

  /** A wish to begin anew, or to import, counts once. */
  #takeEngineOptions(profile: Profile, { site, room, roams }: Destination): EngineOptions {
    const { invitation, solo, start } = this.options;
    // Another tab may have entered while this one asked for a name.
    const pass = passFor(site, room, invitation);
    const [anew, file] = [recallForTab(ANEW_KEY) === true, recallForTab(IMPORT_KEY)];
    for (const wish of [ANEW_KEY, IMPORT_KEY]) rememberForTab(wish, undefined);
    if (!solo) {
      this.#isAnew = anew;
      return { mode: 'play', room, roams, pass: anew ? { ...pass, standsApart: true } : pass, anew, ...profile };
    }
    const imported = file instanceof Uint8Array ? file : null;
    this.#isImporting = imported !== null;
    return { mode: 'solo', room, pass, start, anew, imported, ...profile };
  }

  async #openView(engine: MessagePort): Promise<void> {
    // The renderer is most of the page's weight, so it loads beside the engine rather than before the first screen.
    const { openView } = await import('../render/open-view.ts');
    const query = new URLSearchParams(location.search);
    const options = viewOptionsFromQuery(query);
    if (query.has('quality')) this.settings.set({ ...this.settings.get(), quality: options.quality });
    this.#view = openView({
      ...options,
      quality: this.settings.get().quality,
      container: this.#stage,
      engine,
      onEvent: (event) => this.#onViewEvent(event),
    });
  }

  #onEngineMessage(message: FromEngine): void {
    if (message.type === 'token') void this.hold(message.held);
    else if (message.type === 'save') this.#exportJourney(message.save);
    else if (message.type === 'putAside') this.putAside.set(new File([message.save], 'earlier.journey'));
    else if (message.type === 'saving') this.savingProblem.set(message.problem);
    else if (message.type === 'crashed') this.fail({ heading: 'The game has stopped', detail: message.reason });
    else if (message.type === 'status') this.#onStatus(message.status, message.readings);
    else if (message.type === 'sound') this.sound.set(message.sound);
    else if (message.type === 'people') this.people.set(message.people);
    else if (message.type === 'recordings') this.recordings.set(message.recordings);
    else for (const news of message.news) this.#tell(news);
  }

  /** A room has said whom it takes the player for. */
  async hold({ site, token }: HeldToken): Promise<void> {
    const visitor = this.visitor.get()?.site === site ? this.visitor.get() : null;
    const before = this.#isAnew ? null : visitor?.me.get().token;
    const inherits = !this.#isAnew;
    this.#isAnew = false;
    this.#identity = { site, token: before ?? token };
    if (before === token) return;
    if (visitor && before) {
      // A room may answer with an older token of its own. That is no reason to give up one that the site still knows.
      await visitor.refresh().catch(() => undefined);
      if (visitor.me.get().token === before) return;
      if (visitor.wasSignedOut) this.word.set(SIGNED_OUT);
    }
    this.#identity = { site, token };
    const known = recallIdentity(site).find((identity) => identity.token === token);
    rememberIdentity(known ?? { site, token, hasAccount: false, inherits });
    // For the site's cookie, which the next visit would set too.
    await visitor?.refresh().catch(() => undefined);
  }

  /** Rejoining by itself would put the other tab out of the room, so this one waits to be asked. */
  #followOtherTab(): void {
    const visitor = this.visitor.get();
    if (!visitor) return;
    const [present] = recallIdentity(visitor.site);
    const { token, account } = visitor.me.get();
    if (this.#identity?.site === visitor.site && present?.token !== this.#identity.token) {
      const change = present?.hasAccount ? 'signed in' : account ? 'signed out' : 'changed player';
      const detail = 'So the player who was here has left the room';
      this.fail({ heading: `You ${change} in another tab`, detail, wayBack: 'Continue here' });
    } else if ((present?.token ?? null) !== token || (present?.hasAccount ?? false) !== (account !== null)) {
      visitor.refresh().catch(() => undefined);
    }
  }

  #exportJourney(save: Uint8Array<ArrayBuffer>): void {
    if (save.length === 0) this.warning.set({ reason: 'there is nothing to export yet' });
    else saveFile(`${this.status.get()?.title} ${new Date().toISOString().slice(0, 10)}.journey`, save);
  }

  #tell(news: News): void {
    for (const listener of this.#newsListeners) listener(news);
  }

  #onStatus(status: Status | null, readings: Readings): void {
    this.readings.set(readings);
    if (!status) return;
    this.status.set(status);
    if (status.phase === 'playing') this.#isImporting = false;
    if (status.stranded && this.#isImporting) {
      const detail = `${status.reason}. Your own journey is as it was`;
      this.fail({ heading: 'That journey cannot be opened', detail, wayBack: 'Back to your journey' });
    } else if (status.phase === 'failed') {
      const otherwise = this.options.solo ? 'The game has stopped' : 'You are out of the room';
      const heading = status.stranded ? 'Your journey cannot go on in this world' : otherwise;
      this.fail({ heading, detail: status.reason, stranded: status.stranded, isShutOut: !this.options.solo });
    }
    if (status.phase === 'outdated') this.#reloadOnce();
    if (status.phase === 'playing' && recallForTab(RELOADED_KEY)) rememberForTab(RELOADED_KEY, false);
  }

  #reloadOnce(): void {
    if (this.#reloading) return;
    if (recallForTab(RELOADED_KEY)) {
      this.fail({
        heading: 'This page is out of date',
        detail: 'The server runs another version of the game, and reloading did not fetch it. Try again in a moment.',
      });
      return;
    }
    this.#reloading = true;
    rememberForTab(RELOADED_KEY, true);
    location.reload();
  }

  #onViewEvent(event: ViewEvent): void {
    if (event.type === 'progress') this.viewProgress.set(event.fraction);
    else if (event.type === 'warning') this.warning.set(event);
    else if (event.type === 'failed') this.fail({ heading: 'The world cannot be drawn', detail: event.reason });
    else {
      this.frame.set(event.report);
      if (this.status.get()?.phase === 'playing') this.entered.set(true);
    }
  }
}
