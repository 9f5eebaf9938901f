import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { Store } from '../common/store.ts';
import type { HostedWorld, Keyholder } from './answers.ts';
import type { Authoring } from './authoring.ts';
import type { Draft } from './draft/draft.ts';
import type { OpenDraft } from './draft/open-draft.ts';
import { ScriptDesk } from './scripts/script-desk.ts';
import { SharedRoom } from './shared-room.ts';
import { Shelf } from './shelf.ts';
import { Stage } from './stage.ts';
import { type FieldId, Typing } from './typing.ts';
import { objectsOf } from './world/edits.ts';
import type { Path } from './world/json.ts';
import { type Namespace, renamedAddress } from './world/references.ts';
import type { ScriptLine } from './world/scripts.ts';
import {
  type Address,
  asPlace,
  entityAt,
  holderOf,
  type Model,
  placeOf,
  type World,
  type WorldObject,
} from './world/world.ts';

/** The world's own keys are shown on three pages. */
export type WorldPage = 'settings' | 'traveler' | 'story';

const TRAVELER_KEYS = ['traveler', 'avatars', 'avatarUploads', 'cues', 'emotes'];

export function worldPageOf(key: Path[number] | undefined): WorldPage {
  if (TRAVELER_KEYS.includes(String(key))) return 'traveler';
  return key === 'flags' || key === 'items' ? 'story' : 'settings';
}

function placeShowing({ kind, id, place }: Address): string | undefined {
  return kind === 'place' ? id : kind === 'prefab' ? asPlace(id) : place;
}

export type DockTab =
  | 'Art'
  | 'Scripts'
  | 'Console'
  | 'History'
  | 'Playtests'
  | 'Releases'
  | 'Rooms'
  | 'Players'
  | 'Audit'
  | 'Creators'
  | 'Worlds'
  | 'Moderation';

/** All that the panels share: the draft, and what the creator is looking at. */
export class Editor {
  readonly authoring: Authoring;
  readonly keyholder: Keyholder;
  /** What never changes of the world that is being edited. */
  readonly hosted: Pick<HostedWorld, 'id' | 'url' | 'room' | 'developmentRoom'>;
  readonly opened: OpenDraft;
  readonly draft: Draft;
  readonly room: SharedRoom;
  readonly shelf: Shelf;
  readonly scripts: ScriptDesk;
  readonly stage: Stage;
  /** The id of the place in view, which may stand for a prefab. */
  readonly place: Store<string>;
  /** Of one kind and place. While it is empty, the inspector shows the place. */
  readonly selection = new Store<readonly Address[]>([]);
  readonly worldPage = new Store<WorldPage>('settings');
  /** A field of the selection that the inspector is asked to bring into view and focus. */
  readonly sought = new Store<Path | null>(null);
  readonly dock = new Store<DockTab>('Art');
  /** For the next save. */
  readonly note = new Store('');
  readonly typing = new Typing();
  /** In the place's frame, with their descendants, and the models that they show. */
  clipboard: { objects: WorldObject[]; models: Model[] } = { objects: [], models: [] };
  /** Another for each selection, but the same through a rename, so that the inspector's fields keep the keyboard. */
  subject = Symbol();

  constructor(authoring: Authoring, keyholder: Keyholder, hosted: HostedWorld, opened: OpenDraft, place: string) {
    this.authoring = authoring;
    this.keyholder = keyholder;
    this.hosted = hosted;
    this.opened = opened;
    this.draft = opened.draft;
    this.room = new SharedRoom(authoring, opened.head);
    this.shelf = new Shelf(authoring);
    this.scripts = new ScriptDesk(authoring, this.draft);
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
    if (this.#nameOf(addresses) !== this.#nameOf(this.selection.get())) this.subject = Symbol();
    this.place.set((first && placeShowing(first)) ?? this.place.get());
    this.selection.set(addresses);
  }

  selectObjects(ids: readonly string[], place = this.place.get()): void {
    this.select(ids.map((id) => ({ kind: 'object', id, place })));
  }

  /** Adds these to the selection, or takes them out if all are in it. */
  toggleObjects(ids: readonly string[]): void {
    const selected = new Set(this.selectedIds);
    const removing = ids.every((id) => selected.has(id));
    for (const id of ids) selected[removing ? 'delete' : 'add'](id);
    this.selectObjects([...selected]);
  }

  /** Shows one field of an entity in the inspector. */
  reveal(address: Address, field: Path, selection: readonly Address[] = [address]): void {
    if (address.kind === 'world') this.worldPage.set(worldPageOf(field[0]));
    this.select(selection);
    this.sought.set([...field]);
  }

  /** Opens a script over the view, with the keyboard in it. */
  openScript({ script, line }: ScriptLine): void {
    this.scripts.show(script);
    this.scripts.sought.set({ line });
  }

  /** Shows the box that some text was typed in, if its entities are still there. */
  revealTyped({ addresses, path }: FieldId): void {
    const [first] = addresses;
    if (!first || !addresses.every((address) => entityAt(this.world, address))) return;
    this.reveal(first, path, addresses);
  }

  /** Whether a box or a script has text that the draft lacks. */
  get hasTypedText(): boolean {
    return this.typing.entries.get().length > 0 || this.scripts.typed.get().length > 0;
  }

  /** Carries the selection, and what has been typed, through an edit that renames these. */
  followRenames(namespace: Namespace, renames: ReadonlyMap<string, string>, edit: () => void = () => {}): void {
    const [selection, place, subject] = [this.selection.get(), this.place.get(), this.subject];
    edit();
    const renamed = (address: Address): Address => renamedAddress(address, namespace, renames);
    this.subject = subject;
    this.place.set(placeShowing(renamed(holderOf(place))) ?? place);
    this.selection.set(selection.map(renamed));
    this.typing.follow(renamed);
  }

  /** An empty selection stands for the place. */
  #nameOf(addresses: readonly Address[]): string {
    const shown = addresses.length > 0 ? addresses : [holderOf(this.place.get())];
    return JSON.stringify(shown.map(({ kind, id }) => [kind, id]));
  }

  #dropWhatIsGone(): void {
    const { world } = this;
    const kept = this.selection.get().filter((address) => entityAt(world, address));
    if (kept.length < this.selection.get().length || !placeOf(world, this.place.get())) this.subject = Symbol();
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
