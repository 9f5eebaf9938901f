import { nextChange, Store } from '../common/store.ts';
import { asSentence } from '../common/text.ts';
import type { Draft } from './draft/draft.ts';
import { toast } from './ui/messages.ts';
import { namesOf } from './ui/words.ts';
import type {
  Brush,
  Declaration,
  Fault,
  Placement,
  RehearsalReport,
  Vector,
  Viewport,
  ViewportEvent,
  ViewportSettings,
} from './viewport/viewport.ts';
import { FIRST_SETTINGS } from './viewport/viewport.ts';
import { objectsOf, rounded, withPlacements } from './world/edits.ts';
import { describeField } from './world/field-names.ts';
import { lineageOf } from './world/hierarchy.ts';
import { byIndex, equal, type Path, valueAt } from './world/json.ts';
import { listedFor } from './world/prefabs.ts';
import { locate, type ScriptLine } from './world/scripts.ts';
import { withStroke } from './world/sculpting.ts';
import { type Address, addressOf, entityAt, pathOf, type World, type WorldObject } from './world/world.ts';

/** The validator's fault, pinned to an entity so that it stays right while lists shift. */
export interface FieldFault {
  address: Address;
  field: Path;
  /** In the inspector's words. */
  where: string;
  cause: string;
  /** For a fault in a script's text. */
  code?: ScriptLine;
}

/** What the stage needs of the editor. */
interface Subject {
  readonly draft: Draft;
  readonly place: Store<string>;
  readonly selection: Store<readonly Address[]>;
  readonly objects: WorldObject[];
  readonly selectedIds: string[];
  selectObjects(ids: readonly string[]): void;
  toggleObjects(ids: readonly string[]): void;
}

/** The draft's own versions count from 1. */
const BASE_VERSION = 0;
const VERBS = { select: 'Move', move: 'Move', rotate: 'Rotate', scale: 'Scale' };

function pinned(world: World, { path: steps, cause }: Fault): FieldFault {
  const path = byIndex(world, steps);
  const address = addressOf(world, path);
  const code = address.kind === 'script' ? locate(world, cause) : undefined;
  if (code) {
    const where = code.line === undefined ? code.script.id : `${code.script.id} › Line ${code.line}`;
    return { address, field: [], where, cause: code.message, code };
  }
  const field = path.slice(pathOf(world, address)?.length);
  const { titles, schema } = describeField(address.kind, entityAt(world, address), field);
  const wanted = schema['x-ref'] ? `no ${schema['x-ref']} has been chosen` : 'this needs a value';
  const where = [address.id || 'The world', ...titles].join(' › ');
  const value = valueAt(world, path);
  return { address, field, where, cause: value === undefined || value === '' ? wanted : cause };
}

/** Keeps the viewport showing the editor's draft, and turns what the creator does in it into edits. */
export class Stage {
  readonly settings = new Store(FIRST_SETTINGS);
  readonly fault = new Store<FieldFault | null>(null);
  /** Of the scripts that objects can have, as of the last draft whose scripts could be read. */
  readonly declarations = new Store<readonly Declaration[]>([]);
  readonly rehearsed = new Store<RehearsalReport | null>(null);
  /** Why nothing can be drawn. */
  readonly failure = new Store('');
  /** True from an edit until the validator has judged it. */
  readonly judging = new Store(true);
  flying = false;
  readonly #editor: Subject;
  #viewport: Viewport | null = null;
  #shown: { world: World; place: string; version: number } | null = null;
  /** The world that the view has, and that a drag is therefore worked out from. */
  #inView: World | null = null;
  #hasTriedBase = false;

  constructor(editor: Subject) {
    this.#editor = editor;
  }

  /** Panels that the creator can use exist only once it is open. */
  get viewport(): Viewport {
    if (!this.#viewport) throw new Error('The 3D view has not opened yet.');
    return this.#viewport;
  }

  open(openViewport: (onEvent: (event: ViewportEvent) => void) => Viewport): void {
    if (this.#viewport) return;
    const editor = this.#editor;
    this.#viewport = openViewport((event) => this.#hear(event));
    for (const store of [editor.draft.state, editor.place]) store.subscribe(() => this.#show());
    editor.selection.subscribe(() => {
      this.viewport.select(editor.selectedIds);
      const { brush } = this.settings.get();
      if (brush && !equal(editor.selectedIds, [brush.terrain])) this.configure({ brush: null });
    });
    this.configure({});
    this.#show();
  }

  configure(changed: Partial<ViewportSettings>): void {
    this.settings.set({ ...this.settings.get(), ...changed });
    this.viewport.configure(this.settings.get());
  }

  /** The fault of the draft as it is now. None, if the engine has stopped and only the server can tell. */
  async verdict(): Promise<FieldFault | null> {
    while (this.judging.get() && !this.failure.get()) await nextChange(this.judging, this.failure);
    return this.judging.get() ? null : this.fault.get();
  }

  /** The surface under a point of the window, or under the middle of the view; on the grid while snapping. */
  async spotAt(point?: { x: number; y: number }): Promise<Vector> {
    const [x, y, z] = await this.viewport.surfaceAt(point);
    const { snapping, snap } = this.settings.get();
    const snapped = (metres: number): number => (snapping ? Math.round(metres / snap.move) * snap.move : metres);
    return rounded([snapped(x), y, snapped(z)]);
  }

  #show(evenIfSame = false): void {
    const [world, place] = [this.#editor.draft.world, this.#editor.place.get()];
    if (!evenIfSame && world === this.#shown?.world && place === this.#shown.place) return;
    this.#shown = { world, place, version: (this.#shown?.version ?? 0) + 1 };
    this.judging.set(true);
    this.viewport.show(world, place, this.#shown.version);
  }

  #hear(event: ViewportEvent): void {
    switch (event.type) {
      case 'verdict':
        this.#judged(event.world as World, event.version, event.fault);
        break;
      case 'declared':
        if (!equal(event.declarations, this.declarations.get() as Declaration[]))
          this.declarations.set(event.declarations);
        break;
      case 'picked':
        this.#pick(event.ids, event.additive);
        break;
      case 'placed':
        this.#place(event.placements);
        break;
      case 'stroked':
        this.#sculpt(event.brush, event.path);
        break;
      case 'rehearsed':
        if (!equal(event.report, this.rehearsed.get())) this.rehearsed.set(event.report);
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

  #judged(world: World, version: number, fault: Fault | null): void {
    if (!fault) this.#inView = world;
    if (version === BASE_VERSION) {
      this.#hasTriedBase = true;
      this.#show(true);
    } else if (version === this.#shown?.version) {
      this.fault.set(fault && pinned(world, fault));
      // A draft that has had a fault since the page loaded leaves nothing to show but the save that it was made from.
      const { document } = this.#editor.draft.state.get().base;
      if (this.#inView || this.#hasTriedBase) this.judging.set(false);
      else this.viewport.show(document, this.#shown.place, BASE_VERSION);
    }
  }

  /** While the draft has a fault, the view can show objects that it no longer holds. */
  #pick(ids: string[], additive: boolean): void {
    const { objects } = this.#editor;
    const listed = new Set(ids.flatMap((id) => listedFor(objects, id)?.id ?? []));
    this.#editor[additive ? 'toggleObjects' : 'selectObjects']([...listed]);
  }

  #sculpt(brush: Brush, path: Vector[]): void {
    const { draft, place } = this.#editor;
    const label = `${asSentence(brush.tool).slice(0, -1)} ${brush.terrain}`;
    draft.edit(label, (world) => withStroke(world, place.get(), brush, path));
  }

  #place(placements: Placement[]): void {
    const { draft, place } = this.#editor;
    const framesIn = (world: World): string =>
      JSON.stringify(placements.map(({ id }) => lineageOf(objectsOf(world, place.get()), id)));
    if (!this.#inView || framesIn(this.#inView) !== framesIn(draft.world)) {
      toast(`That drag was not kept: ${namesOf(placements)} had changed, and the view did not show it yet.`, 'bad');
      this.#show(true);
      return;
    }
    this.#inView = withPlacements(this.#inView, place.get(), placements);
    const label = `${VERBS[this.settings.get().tool]} ${namesOf(placements)}`;
    draft.edit(label, (world) => withPlacements(world, place.get(), placements));
  }
}
