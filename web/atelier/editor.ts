import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Store } from '../common/store.ts';
import type { Authoring } from './authoring.ts';
import type { Draft } from './draft/draft.ts';
import type { OpenDraft } from './draft/open-draft.ts';
import { ModelShelf } from './model-shelf.ts';
import { SharedRoom } from './shared-room.ts';
import { Stage } from './stage.ts';
import { objectsOf } from './world/edits.ts';
import type { Path } from './world/json.ts';
import { type Address, entityAt, placeOf, type World, type WorldObject } from './world/world.ts';

/** The world's own keys are shown on three pages. */
export type WorldPage = 'settings' | 'traveler' | 'story';

export function worldPageOf(key: Path[number] | undefined): WorldPage {
  if (key === 'traveler') return 'traveler';
  return key === 'flags' || key === 'items' ? 'story' : 'settings';
}

/** All that the panels share: the draft, and what the creator is looking at. */
export class Editor {
  readonly authoring: Authoring;
  /** The key is the server's own, not one that was issued to a creator. */
  readonly isOwner: boolean;
  readonly opened: OpenDraft;
  readonly draft: Draft;
  readonly room: SharedRoom;
  readonly shelf: ModelShelf;
  readonly stage: Stage;
  /** The id of the place in view. */
  readonly place: Store<string>;
  /** Of one kind and place. While it is empty, the inspector shows the place. */
  readonly selection = new Store<readonly Address[]>([]);
  readonly worldPage = new Store<WorldPage>('settings');
  /** A field of the selection that the inspector is asked to bring into view and focus. */
  readonly sought = new Store<Path | null>(null);
  readonly dock = new Store<'Models' | 'History' | 'Playtests' | 'Rooms' | 'Creators'>('Models');
  /** For the next save. */
  readonly note = new Store('');

  constructor(authoring: Authoring, isOwner: boolean, opened: OpenDraft, place: string) {
    this.authoring = authoring;
    this.isOwner = isOwner;
    this.opened = opened;
    this.draft = opened.draft;
    this.room = new SharedRoom(authoring, opened.head);
    this.shelf = new ModelShelf(authoring);
    this.place = new Store(place);
    this.#dropWhatIsGone();
    this.draft.state.subscribe(() => this.#dropWhatIsGone());
    this.stage = new Stage(this);
  }

  get world(): World {
    return this.draft.world;
  }

  /** Of the place in view. */
  get objects(): WorldObject[] {
    return objectsOf(this.world, this.place.get());
  }

  get selectedIds(): string[] {
    return this.selection.get().flatMap(({ kind, id }) => (kind === 'object' ? [id] : []));
  }

  /** Goes to the place that they are in, or that is selected. */
  select(addresses: readonly Address[]): void {
    const [first] = addresses;
    this.place.set((first?.kind === 'place' ? first.id : first?.place) ?? this.place.get());
    this.selection.set(addresses);
  }

  selectObjects(ids: readonly string[]): void {
    this.select(ids.map((id) => ({ kind: 'object', id, place: this.place.get() })));
  }

  /** Adds these to the selection, or takes them out if all are in it. */
  toggleObjects(ids: readonly string[]): void {
    const selected = new Set(this.selectedIds);
    const removing = ids.every((id) => selected.has(id));
    for (const id of ids) selected[removing ? 'delete' : 'add'](id);
    this.selectObjects([...selected]);
  }

  /** Shows one field of an entity in the inspector. */
  reveal(address: Address, field: Path): void {
    if (address.kind === 'world') this.worldPage.set(worldPageOf(field[0]));
    this.select([address]);
    this.sought.set([...field]);
  }

  #dropWhatIsGone(): void {
    const { world } = this;
    const kept = this.selection.get().filter((address) => entityAt(world, address));
    if (kept.length < this.selection.get().length) this.selection.set(kept);
    if (!placeOf(world, this.place.get())) this.place.set((placeOf(world, world.entry) ?? world.places[0])?.id ?? '');
  }
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error('This panel is outside the atelier.');
  return editor;
}
