import { FolderUp, Hand, Plus, TriangleAlert, Upload } from 'lucide';
import type { RefObject, VNode } from 'preact';
import { memo } from 'preact/compat';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useStorePart } from '../../common/store.ts';
import { addCarriedModel, addShowing } from '../actions/adding.ts';
import { importFiles, pickFiles } from '../actions/importing.tsx';
import type { FactsByKind } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { attempt } from '../ui/messages.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { useObjectUrl } from '../ui/use-object-url.ts';
import { countOf, durationOf } from '../ui/words.ts';
import { ART_KINDS, type ArtKind, type Asset, LISTS } from '../world/world.ts';
import { draggedAs } from './dragging.ts';
import { ImportStatus } from './import-status.tsx';
import { KIND_ICONS } from './object-icon.ts';

export interface ArtProps {
  kind: ArtKind;
  asset: Asset;
}

/** More are added as the list is scrolled, since each one slows every frame of the page. */
const CARDS_AT_ONCE = 48;

const titled = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Calls back when the element comes into view, or is in view when `inputs` change. */
function useSighting<T extends Element>(onSeen: () => void, inputs: unknown[]): RefObject<T | null> {
  const element = useRef<T>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && onSeen());
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, inputs);
  return element;
}

/** Drawn only once it has been in view. */
export function Thumbnail({ kind, asset }: ArtProps): VNode {
  const { shelf, stage } = useEditor();
  const [seen, setSeen] = useState(false);
  const frame = useSighting<HTMLSpanElement>(() => setSeen(true), []);
  const { value: picture, problem } = useLoaded(
    () => (seen && kind !== 'sound' ? shelf.thumbnail(kind, asset.sha256, stage.viewport) : undefined),
    [asset.sha256, Number(seen)],
  );
  const url = useObjectUrl(picture);
  return (
    <span ref={frame} class="thumbnail" title={problem}>
      {url ? <img src={url} alt="" draggable={false} /> : <Icon of={KIND_ICONS[kind]} />}
    </span>
  );
}

function captionOf(facts: FactsByKind[ArtKind]): string {
  if ('triangles' in facts) return countOf(facts.triangles, 'triangle');
  return 'seconds' in facts ? durationOf(facts.seconds) : `${facts.width} × ${facts.height}`;
}

/** A kit has hundreds, which no pick or edit should render again. */
const Card = memo(({ kind, asset }: ArtProps): VNode => {
  const editor = useEditor();
  const { id, sha256 } = asset;
  const isSelected = useStorePart(editor.selection, ([first]) => first?.kind === kind && first.id === id);
  const { value: facts } = useLoaded(() => editor.shelf.facts(kind, sha256), [sha256]);
  const place = (): Promise<void> => attempt(() => addShowing(editor, kind, id));
  return (
    <li class="asset" aria-current={isSelected} {...draggedAs(kind, id)}>
      <button
        type="button"
        aria-label={`${titled(kind)} ${id}`}
        title={`${id}: drag it into the view`}
        onClick={() => editor.select([{ kind, id }])}
        onDblClick={place}
      >
        <Thumbnail kind={kind} asset={asset} />
        <span class="name">{id}</span>
        <small>{facts ? captionOf(facts) : '…'}</small>
        {facts && facts.warnings.length > 0 && (
          <Icon of={TriangleAlert} label={countOf(facts.warnings.length, 'warning')} />
        )}
      </button>
      <span class="asset-actions">
        <IconButton icon={Plus} label={`Place ${id}`} once onClick={place} />
        {kind === 'model' && (
          <IconButton
            icon={Hand}
            label={`Place ${id} as a thing to carry`}
            once
            onClick={() => attempt(() => addCarriedModel(editor, asset))}
          />
        )}
      </span>
    </li>
  );
});

export function Art(): VNode {
  const editor = useEditor();
  const lists = ART_KINDS.map((kind) => useStorePart(editor.draft.state, ({ world }) => world[LISTS[kind]]));
  const [query, setQuery] = useState('');
  const [only, setOnly] = useState('');
  const cardsOf = (kind: ArtKind): VNode[] =>
    (lists[ART_KINDS.indexOf(kind)] ?? [])
      .filter(({ id }) => id.toLowerCase().includes(query.trim().toLowerCase()))
      .map((asset) => <Card key={`${kind} ${asset.id}`} kind={kind} asset={asset} />)
      .reverse();
  const cards = ART_KINDS.filter((kind) => only === '' || kind === only).flatMap(cardsOf);
  const [room, setRoom] = useState(CARDS_AT_ONCE);
  const end = useSighting<HTMLLIElement>(
    () => room < cards.length && setRoom(room + CARDS_AT_ONCE),
    [room, cards.length],
  );
  return (
    <div class="art">
      <div class="actions">
        <button class="button" type="button" onClick={() => importFiles(editor, pickFiles('files'))}>
          <Icon of={Upload} /> Import files
        </button>
        <button class="button" type="button" onClick={() => importFiles(editor, pickFiles('folder'))}>
          <Icon of={FolderUp} /> Import a folder
        </button>
        <select aria-label="Kind of art" value={only} onChange={(event) => setOnly(event.currentTarget.value)}>
          <option value="">All</option>
          {ART_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {titled(LISTS[kind])}
            </option>
          ))}
        </select>
        <input
          type="search"
          aria-label="Search art"
          placeholder="Search"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      <ImportStatus />
      <ul aria-label="Art">
        {cards.slice(0, room)}
        <li ref={end} class="drop-hint">
          Drop models, images or sounds here
        </li>
      </ul>
    </div>
  );
}
