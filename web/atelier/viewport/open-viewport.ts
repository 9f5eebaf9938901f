import { EditorEngine } from '../../bridge/editor/editor-engine.ts';
import type { Gesture, Picture, Pixel, Viewpoint } from '../../bridge/editor/messages.ts';
import { openView } from '../../render/open-view.ts';
import { viewOptionsFromQuery } from '../../render/query.ts';
import type { ViewEvent } from '../../render/view.ts';
import { equal } from '../world/json.ts';
import { Brushing } from './brushing.ts';
import { Camera } from './camera.ts';
import { type Draft, Drafts, type Verdict } from './drafts.ts';
import { Feed } from './feed.ts';
import { Flight } from './flight.ts';
import { Gizmo } from './gizmo.ts';
import { Labels } from './labels.ts';
import { Pointer } from './pointer.ts';
import { Rehearsing } from './rehearsing.ts';
import { Scaffolding } from './scaffolding.ts';
import { Thumbnails } from './thumbnails.ts';
import { Travelers } from './travelers.ts';
import { Uploads } from './uploads.ts';
import type {
  Cost,
  Lineage,
  OpenViewport,
  Placement,
  Rehearsal,
  Vector,
  Viewport,
  ViewportOptions,
  ViewportSettings,
} from './viewport.ts';
import { FIRST_SETTINGS } from './viewport.ts';

/** A selection or a drop that comes with an edit is drawn with it, unless the edit takes longer than this. */
const VERDICT_PATIENCE_MS = 50;

/** Joins the parts. None of them knows more of the others than it is given here. */
class EditorViewport implements Viewport {
  readonly #emit: ViewportOptions['onEvent'];
  readonly #container: HTMLElement;
  readonly #editorEngine = new EditorEngine((cause) =>
    this.#emit({ type: 'failed', reason: `The viewport stopped: ${cause}.` }),
  );
  readonly #camera = new Camera(() => this.#redraw());
  readonly #gizmo = new Gizmo(this.#camera, () => this.#settings);
  readonly #labels = new Labels(this.#camera);
  readonly #brushing = new Brushing(this.#editorEngine, this.#camera, () => this.#redraw());
  readonly #rehearsing = new Rehearsing(this.#camera);
  readonly #feed = this.#createFeed();
  readonly #flight = this.#createFlight();
  readonly #pointer = this.#createPointer();
  readonly #scaffolding: Scaffolding;
  readonly #drafts: Drafts;
  readonly #travelers: Travelers;
  readonly #thumbnails: Thumbnails;
  /** Where the camera was left in each place. */
  readonly #viewpoints = new Map<string, Viewpoint>();
  #settings = FIRST_SETTINGS;
  #place: string | null = null;
  #selection: string[] = [];
  /** That of the latest picture, which the gizmo stands on. */
  #pictured = this.#selection;
  #looking = false;
  #isFaulty = false;
  /** The latest of a drag, until the engine has it. One is sent for each picture, however fast the pointer is. */
  #gesture: Gesture | null = null;

  constructor({ container, editorKey, root, onEvent }: ViewportOptions) {
    this.#emit = onEvent;
    this.#container = container;
    const uploads = new Uploads(root, { Authorization: `Bearer ${editorKey}` });
    const preferences = viewOptionsFromQuery(new URLSearchParams(location.search));
    this.#drafts = new Drafts(this.#editorEngine, uploads, {
      sent: ({ place }) => place === this.#place && void this.#feed.stage(),
      judged: (draft, verdict) => this.#judged(draft, verdict),
    });
    this.#thumbnails = new Thumbnails(this.#editorEngine, uploads, preferences, (reason) =>
      onEvent({ type: 'warning', reason }),
    );
    this.#scaffolding = new Scaffolding(this.#camera, this.#gizmo, uploads, () => this.#redraw());
    this.#travelers = new Travelers(root, uploads.headers, {
      place: () => this.#place,
      show: (travelers, now) =>
        this.#editorEngine.call('showTravelers', travelers, now).catch((error) => console.error(error)),
      redraw: () => this.#feed.redraw(),
    });

    container.prepend(this.#labels.canvas);
    openView({
      ...preferences,
      container,
      placement: 'page',
      engine: this.#feed.rendererPort,
      hooks: this.#scaffolding,
      onEvent: (event) => this.#viewed(event),
    });
    const resize = (): void =>
      this.#camera.resize({ x: Math.max(container.clientWidth, 1), y: Math.max(container.clientHeight, 1) });
    new ResizeObserver(resize).observe(container);
    resize();
  }

  show(world: unknown, place: string, version: number): void {
    this.#container.ariaBusy = 'true';
    this.#drafts.offer({ world, place, version });
  }

  select(ids: string[]): void {
    this.#selection = ids;
    void this.#editorEngine.call('select', ids);
    this.#drafts.expect(ids);
    this.#redrawWithEdit();
  }

  configure(settings: ViewportSettings): void {
    if (this.#settings.brush && !settings.brush) this.#brushing.putAway();
    this.#settings = settings;
    this.#flight.enabled = this.#looking || settings.camera === 'fly';
    this.#redraw();
  }

  rehearse(request: Rehearsal | null): void {
    this.#rehearsing.ask(request);
    void this.#editorEngine.call('rehearse', request, performance.now());
    void this.#feed.stage();
  }

  async focus(ids: string[]): Promise<void> {
    await this.#drafts.settled();
    this.#camera.glideTo(await this.#editorEngine.call('viewOf', this.#camera.lens, ids));
  }

  async surfaceAt(point?: Pixel): Promise<Vector> {
    await this.#drafts.settled();
    const pixel = point ? this.#pointer.pixelAt(point.x, point.y) : this.#camera.middle;
    return this.#editorEngine.call('landing', this.#camera.lens, pixel);
  }

  async footing(): Promise<Vector> {
    await this.#drafts.settled();
    return this.#editorEngine.call('footing', this.#camera.lens, this.#camera.middle);
  }

  yaw(): number {
    return this.#camera.yawDegrees;
  }

  async centreOf(ids: string[]): Promise<Vector> {
    await this.#drafts.settled();
    return this.#editorEngine.call('baseOf', ids);
  }

  placementsUnder(objects: Lineage[], parent: Lineage): Promise<Placement[]> {
    return this.#editorEngine.call('placementsUnder', objects, parent);
  }

  thumbnail(kind: string, sha256: string): Promise<Blob> {
    return this.#thumbnails.of(kind, sha256);
  }

  async cost(): Promise<Cost | null> {
    await this.#drafts.settled();
    return this.#editorEngine.call('cost');
  }

  #createFeed(): Feed {
    return new Feed(this.#editorEngine, {
      advance: () => {
        const now = performance.now();
        const moves = [this.#camera.advance(now), this.#flight.advance(now), this.#travelers.areMoving(now)];
        return moves.includes(true) || this.#rehearsing.isOn;
      },
      takePicture: () => this.#takePicture(),
      present: (picture) => {
        this.#scaffolding.show(this.#isFaulty || this.#settings.brush ? { ...picture, pivot: null } : picture);
        this.#labels.markers = picture.markers;
        this.#rehearsing.follow(picture.rehearsal);
        this.#emit({ type: 'rehearsed', report: picture.rehearsal });
      },
      warn: (reason) => this.#emit({ type: 'warning', reason }),
    });
  }

  #createFlight(): Flight {
    return new Flight(this.#camera, {
      redraw: () => this.#redraw(),
      flying: (flying) => this.#emit({ type: 'flying', flying }),
      landed: () => void this.#measure(this.#camera.middle),
    });
  }

  #createPointer(): Pointer {
    return new Pointer(this.#labels.canvas, this.#camera, this.#gizmo, {
      settings: () => this.#settings,
      redraw: () => this.#redraw(),
      isGizmoCurrent: () => equal(this.#pictured, this.#selection),
      measure: (pixel) => void this.#measure(pixel),
      endDrag: (keep) => void this.#endDrag(keep),
      moveBrush: (pixel, pressed) => {
        if (this.#settings.brush && !this.#isFaulty) this.#brushing.move(this.#settings.brush, pixel, pressed);
      },
      endStroke: async (keep) => {
        const stroke = keep ? await this.#brushing.lift() : this.#brushing.putAway();
        if (stroke) this.#emit({ type: 'stroked', ...stroke });
      },
      pick: async (pixel, opposite, additive) => {
        const { lens } = this.#camera;
        // Or else it could find an object that the last edit has removed.
        await this.#drafts.settled();
        const ids = await this.#editorEngine.call('pick', lens, pixel, opposite);
        this.#emit({ type: 'picked', ids, additive });
      },
      showRectangle: (corners) => {
        this.#labels.rectangle = corners;
        this.#labels.paint();
      },
      look: (looking) => {
        this.#looking = looking;
        this.configure(this.#settings);
      },
      drag: (gesture) => {
        this.#gesture = gesture;
        this.#redraw();
      },
    });
  }

  #redraw(): void {
    this.#container.ariaBusy = 'true';
    this.#feed.redraw();
  }

  /** The edit that goes with it may come later in the same event. */
  #redrawWithEdit(): void {
    this.#container.ariaBusy = 'true';
    queueMicrotask(() => {
      if (this.#drafts.busy) setTimeout(() => this.#drafts.busy && this.#redraw(), VERDICT_PATIENCE_MS);
      else this.#redraw();
    });
  }

  async #judged({ world, place, version }: Draft, { fault, declarations }: Verdict): Promise<void> {
    this.#emit({ type: 'declared', declarations });
    this.#isFaulty = fault !== null;
    this.#emit({ type: 'verdict', world, version, fault });
    if ((!fault || this.#place !== null) && place !== this.#place) {
      if (this.#place !== null) this.#viewpoints.set(this.#place, this.#camera.viewpoint);
      this.#place = place;
      this.select(this.#selection);
      this.#camera.jumpTo(
        this.#viewpoints.get(place) ?? (await this.#editorEngine.call('viewOf', this.#camera.lens, [])),
      );
      await this.#feed.stage();
    }
  }

  async #takePicture(): Promise<Picture | null> {
    this.#sendGesture();
    this.#brushing.send();
    const { overlays, tool, space } = this.#settings;
    const axes = tool === 'scale' ? 'local' : space;
    const selection = this.#selection;
    const picture = await this.#editorEngine.call('takePicture', this.#camera.lens, overlays, axes, performance.now());
    this.#pictured = selection;
    return picture;
  }

  #sendGesture(): void {
    if (this.#gesture) void this.#editorEngine.call('drag', this.#gesture);
    this.#gesture = null;
  }

  async #endDrag(keep: boolean): Promise<void> {
    this.#sendGesture();
    if (!keep) void this.#editorEngine.call('cancelDrag');
    this.#container.ariaBusy = 'true';
    const placements = await this.#editorEngine.call('drop');
    if (placements.length > 0) this.#emit({ type: 'placed', placements });
    this.#redrawWithEdit();
  }

  async #measure(pixel: Pixel): Promise<void> {
    this.#camera.measure(await this.#editorEngine.call('landing', this.#camera.lens, pixel));
  }

  #viewed(event: ViewEvent): void {
    if (event.type === 'failed' || event.type === 'warning') this.#emit(event);
    if (event.type !== 'frame') return;
    this.#feed.drawn();
    this.#labels.nameplates = event.report.nameplates;
    this.#labels.paint();
    if (!this.#drafts.busy && !this.#feed.busy) this.#container.ariaBusy = 'false';
  }
}

export const openViewport: OpenViewport = (options) => new EditorViewport(options);
