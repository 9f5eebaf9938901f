import { type Engine, startEngine } from '../bridge/engine.ts';
import type { EngineOptions, FromEngine, News, Profile, Status, ToEngine } from '../bridge/messages.ts';
import { messageOf } from '../common/api.ts';
import { Store } from '../common/store.ts';
import { viewOptionsFromQuery } from '../render/query.ts';
import type { FrameReport, View, ViewEvent } from '../render/view.ts';
import {
  recallForTab,
  recallSettings,
  recallToken,
  rememberForTab,
  rememberSettings,
  rememberToken,
  type Settings,
} from './memory.ts';
import type { StartOptions } from './options.ts';
import type { Failure } from './preflight.ts';

const RELOADED_KEY = 'reloadedForBuild';
const ANEW_KEY = 'beginAnew';

/** One visit to a room: joins the engine to the view, and holds what they report for the interface. */
export class Session {
  readonly options: StartOptions;
  readonly status = new Store<Status | null>(null);
  readonly frame = new Store<FrameReport | null>(null);
  /** Of the view's downloads, from 0 to 1. */
  readonly viewProgress = new Store(0);
  /** The player has seen the world. It stays true through reconnections. */
  readonly entered = new Store(false);
  readonly failure = new Store<Failure | null>(null);
  /** Why a solo journey is not being saved. */
  readonly savingProblem = new Store<string | null>(null);
  readonly settings = new Store(recallSettings());

  readonly #stage: HTMLElement;
  readonly #newsListeners: ((news: News) => void)[] = [];
  #engine: Engine | null = null;
  #view: View | null = null;
  #reloading = false;

  constructor(options: StartOptions, stage: HTMLElement) {
    this.options = options;
    this.#stage = stage;
  }

  async join(profile: Profile): Promise<void> {
    try {
      this.#engine = startEngine(this.#takeEngineOptions(profile), (message) => this.#onEngineMessage(message));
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

  /** Gives up this browser's traveler in the room, or its solo journey. */
  beginAnew(): void {
    if (this.options.solo) rememberForTab(ANEW_KEY, true);
    else rememberToken(this.options.room, '');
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

  /** A wish to begin anew counts once. */
  #takeEngineOptions(profile: Profile): EngineOptions {
    const { room, invitation, solo, start } = this.options;
    if (!solo) return { mode: 'play', room, token: recallToken(room), invitation, ...profile };
    const anew = recallForTab(ANEW_KEY) === true;
    rememberForTab(ANEW_KEY, false);
    return { mode: 'solo', room, start, anew, ...profile };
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
    if (message.type === 'token') rememberToken(this.options.room, message.token);
    else if (message.type === 'saving') this.savingProblem.set(message.problem);
    else if (message.type === 'crashed') this.fail({ heading: 'The game has stopped', detail: message.reason });
    else if (message.type === 'status') this.#onStatus(message.status);
    else for (const news of message.news) this.#tell(news);
  }

  #tell(news: News): void {
    for (const listener of this.#newsListeners) listener(news);
  }

  #onStatus(status: Status): void {
    this.status.set(status);
    if (status.phase === 'failed') {
      const otherwise = this.options.solo ? 'The game has stopped' : 'You are out of the room';
      const heading = status.stranded ? 'Your journey cannot go on in this world' : otherwise;
      this.fail({ heading, detail: status.reason, stranded: status.stranded });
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
    else if (event.type === 'failed') this.fail({ heading: 'The world cannot be drawn', detail: event.reason });
    else {
      this.frame.set(event.report);
      if (this.status.get()?.phase === 'playing') this.entered.set(true);
    }
  }
}
