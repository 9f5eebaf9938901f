import { Store } from '../common/store.ts';
import { asSentence } from '../common/text.ts';
import type { Authoring } from './authoring.ts';
import type { Draft } from './draft/draft.ts';
import { toast } from './ui/toasts.tsx';
import { namesOf } from './ui/words.ts';
import { openViewport } from './viewport/open-viewport.ts';
import type { Fault, Placement, Vector, Viewport, ViewportEvent, ViewportSettings } from './viewport/viewport.ts';
import { FIRST_SETTINGS } from './viewport/viewport.ts';
import { rounded, withPlacements } from './world/edits.ts';
import type { Path } from './world/json.ts';
import { type Address, addressOf, findById, pathOf, type World, type WorldObject } from './world/world.ts';

/** The validator's fault, pinned to an entity so that it stays right while lists shift. */
export interface FieldFault {
  address: Address;
  field: Path;
  cause: string;
}

/** What the stage needs of the editor. */
interface Subject {
  readonly authoring: Pick<Authoring, 'key'>;
  readonly draft: Draft;
  readonly place: Store<string>;
  readonly selection: Store<readonly Address[]>;
  readonly objects: WorldObject[];
  readonly selectedIds: string[];
  selectObjects(ids: readonly string[]): void;
  toggleObjects(ids: readonly string[]): void;
}

const VERBS = { select: 'Move', move: 'Move', rotate: 'Rotate', scale: 'Scale' };

function pinned(world: World, { path, cause }: Fault): FieldFault {
  const address = addressOf(world, path);
  return { address, field: path.slice(pathOf(world, address)?.length), cause };
}

/** Keeps the viewport showing the editor's draft, and turns what the creator does in it into edits. */
export class Stage {
  readonly element = Object.assign(document.createElement('div'), { className: 'stage' });
  readonly settings = new Store(FIRST_SETTINGS);
  readonly fault = new Store<FieldFault | null>(null);
  /** Why nothing can be drawn. */
  readonly failure = new Store('');
  /** True from an edit until the validator has judged it. */
  readonly judging = new Store(true);
  flying = false;
  readonly #editor: Subject;
  #viewport: Viewport | null = null;
  #shown: { world: World; place: string; version: number } | null = null;

  constructor(editor: Subject) {
    this.#editor = editor;
  }

  /** Panels that the creator can use exist only once it is open. */
  get viewport(): Viewport {
    if (!this.#viewport) throw new Error('The 3D view has not opened yet.');
    return this.#viewport;
  }

  open(parent: HTMLElement): void {
    parent.prepend(this.element);
    if (this.#viewport) return;
    const editor = this.#editor;
    const onEvent = (event: ViewportEvent): void => this.#hear(event);
    this.#viewport = openViewport({ container: this.element, editorKey: editor.authoring.key, onEvent });
    for (const store of [editor.draft.state, editor.place]) store.subscribe(() => this.#show());
    editor.selection.subscribe(() => this.viewport.select(editor.selectedIds));
    this.configure({});
    this.#show();
  }

  configure(changed: Partial<ViewportSettings>): void {
    this.settings.set({ ...this.settings.get(), ...changed });
    this.viewport.configure(this.settings.get());
  }

  /** The surface under a point of the window, or under the middle of the view; on the grid while snapping. */
  async spotAt(point?: { x: number; y: number }): Promise<Vector> {
    const [x, y, z] = await this.viewport.surfaceAt(point);
    const { snapping, snap } = this.settings.get();
    const snapped = (metres: number): number => (snapping ? Math.round(metres / snap.move) * snap.move : metres);
    return rounded([snapped(x), y, snapped(z)]);
  }

  #show(): void {
    const [world, place] = [this.#editor.draft.world, this.#editor.place.get()];
    if (world === this.#shown?.world && place === this.#shown.place) return;
    this.#shown = { world, place, version: (this.#shown?.version ?? 0) + 1 };
    this.judging.set(true);
    this.viewport.show(world, place, this.#shown.version);
  }

  #hear(event: ViewportEvent): void {
    switch (event.type) {
      case 'verdict':
        if (event.version !== this.#shown?.version) return;
        this.fault.set(event.fault && pinned(this.#shown.world, event.fault));
        this.judging.set(false);
        break;
      case 'picked':
        this.#pick(event.ids, event.additive);
        break;
      case 'placed':
        this.#place(event.placements);
        break;
      case 'flying':
        this.flying = event.flying;
        break;
      case 'warning':
        toast(asSentence(event.reason), 'bad');
        break;
      case 'failed':
        this.failure.set(event.reason);
    }
  }

  /** While the draft has a fault, the view can show objects that it no longer holds. */
  #pick(ids: string[], additive: boolean): void {
    const { objects } = this.#editor;
    this.#editor[additive ? 'toggleObjects' : 'selectObjects'](ids.filter((id) => findById(objects, id)));
  }

  #place(placements: Placement[]): void {
    const { draft, place } = this.#editor;
    const label = `${VERBS[this.settings.get().tool]} ${namesOf(placements)}`;
    draft.edit(label, (world) => withPlacements(world, place.get(), placements));
  }
}
