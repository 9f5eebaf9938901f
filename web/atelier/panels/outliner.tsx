import { ChevronDown, ChevronRight, CircleAlert, EyeOff, FileCode } from 'lucide';
import type { VNode } from 'preact';
import { memo } from 'preact/compat';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useStore } from '../../common/store.ts';
import { reparent } from '../actions/objects.ts';
import { useEditor } from '../editor.ts';
import { openMenu } from '../ui/menu.tsx';
import { attempt } from '../ui/messages.ts';
import { ROW_PX, VirtualList } from '../ui/virtual-list.tsx';
import type { Change } from '../world/changes.ts';
import { objectsOf } from '../world/edits.ts';
import { ancestorsOf, type Outline, type OutlineRow, outline, readAhead, search } from '../world/hierarchy.ts';
import { equal } from '../world/json.ts';
import { findById, holderOf, type Prefab, type WorldObject } from '../world/world.ts';
import { objectIcon } from './object-icon.ts';
import { editMenu } from './toolbar.tsx';

const DRAG_TYPE = 'application/x-darkwind-objects';
const INDENT_PX = 14;

interface RowProps extends OutlineRow {
  index: number;
  selected: boolean;
  faulty: boolean;
  unsaved: boolean;
  dropTarget: boolean;
}

const Row = memo(({ object, depth, expanded, index, selected, faulty, unsaved, dropTarget }: RowProps): VNode => {
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree has the focus, and names its active row.
    <div
      id={`row-${index}`}
      class={`row${dropTarget ? ' drop-target' : ''}${faulty ? ' bad' : ''}`}
      role="treeitem"
      aria-level={depth + 1}
      aria-selected={selected}
      aria-expanded={expanded}
      data-index={index}
      draggable
      style={{ paddingLeft: `${depth * INDENT_PX + 2}px` }}
    >
      <span class="twist">{expanded !== undefined && <Icon of={expanded ? ChevronDown : ChevronRight} />}</span>
      <Icon of={faulty ? CircleAlert : objectIcon(object)} />
      <span class="name">{object.id}</span>
      {object.script && objectIcon(object) !== FileCode && <Icon of={FileCode} />}
      {object.visible === false && <Icon of={EyeOff} />}
      {unsaved && <i class="dot" aria-hidden="true" title="Changed since the last save" />}
    </div>
  );
});

/** The rows to show, which open up to whatever becomes selected. */
function useRows(query: string): { listed: Outline; expand: (id: string, open: boolean) => void } {
  const editor = useEditor();
  const place = useStore(editor.place);
  const objects = objectsOf(useStore(editor.draft.state).world, place);
  useEffect(() => readAhead(objects), [place]);
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set());
  useLayoutEffect(() => {
    const closed = editor.selectedIds.flatMap((id) => ancestorsOf(objects, id)).filter((id) => !expanded.has(id));
    if (closed.length > 0) setExpanded(new Set([...expanded, ...closed]));
  }, [useStore(editor.selection)]);
  return {
    listed: useMemo(
      () => (query.trim() ? search(objects, query) : outline(objects, expanded)),
      [objects, query, expanded],
    ),
    expand: (id, open) => setExpanded(new Set(open ? [...expanded, id] : [...expanded].filter((each) => each !== id))),
  };
}

/** A prefab changes as a whole, so its objects are compared here. */
function changedIn(place: string, unsaved: readonly Change[]): Set<string> {
  const holder = holderOf(place);
  const idsOf = ({ kind, id, place: at, before, after }: Change): string[] => {
    if (kind !== 'prefab' || holder.kind !== kind || holder.id !== id)
      return kind === 'object' && at === place ? [id] : [];
    const [old, next] = [(before as Prefab | undefined)?.objects, (after as Prefab).objects];
    return next.filter((object) => !equal(object, findById(old, object.id))).map((object) => object.id);
  };
  return new Set(unsaved.flatMap(idsOf));
}

function indexAt({ target }: Event): number {
  return Number((target as Element).closest<HTMLElement>('[data-index]')?.dataset.index ?? -1);
}

function Tree({ query }: { query: string }): VNode {
  const editor = useEditor();
  const { listed, expand } = useRows(query);
  const rows = listed.objects;
  const rowAt = (index: number): OutlineRow | undefined => rows[index] && listed.rowOf(rows[index]);
  const { unsaved } = useStore(editor.draft.state);
  const [selection, fault] = [useStore(editor.selection), useStore(editor.stage.fault)];
  const selected = useMemo(() => new Set(editor.selectedIds), [selection]);
  const place = useStore(editor.place);
  const changed = useMemo(() => changedIn(place, unsaved), [unsaved, place]);
  // The selection runs from where it was begun to where the cursor is.
  const [anchorId, cursorId] = [selection[0]?.id, selection.at(-1)?.id];
  const indexAmongRows = (id?: string): number => rows.indexOf(findById(editor.objects, id) as WorldObject);
  const cursor = useMemo(() => (selected.has(cursorId ?? '') ? indexAmongRows(cursorId) : -1), [rows, selection]);
  const [dropIndex, setDropIndex] = useState(-1);
  const dragged = useRef<string[]>([]);

  const choose = (index: number, extend: boolean): void => {
    const anchor = extend && cursor >= 0 ? indexAmongRows(anchorId) : -1;
    const from = anchor < 0 ? index : anchor;
    const ids = rows.slice(Math.min(from, index), Math.max(from, index) + 1).map(({ id }) => id);
    editor.selectObjects(from <= index ? ids : ids.reverse());
  };
  const click = (event: MouseEvent): void => {
    const row = rowAt(indexAt(event));
    if (!row) editor.select([]);
    else if (row.expanded !== undefined && (event.target as Element).closest('.twist'))
      expand(row.object.id, !row.expanded);
    else if (event.ctrlKey || event.metaKey) editor.toggleObjects([row.object.id]);
    else choose(indexAt(event), event.shiftKey);
  };
  const steer = (event: KeyboardEvent): void => {
    const page = Math.floor((event.currentTarget as Element).clientHeight / ROW_PX);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -rows.length, End: rows.length }[
      event.key
    ];
    const row = rowAt(cursor);
    if (step !== undefined) choose(Math.max(Math.min(cursor + step, rows.length - 1), 0), event.shiftKey);
    else if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) editor.stage.viewport.focus(editor.selectedIds);
    else if (event.key === 'ArrowLeft' && !row?.expanded && row?.object.parent)
      editor.selectObjects([row.object.parent]);
    else if (row && /^Arrow/.test(event.key)) expand(row.object.id, event.key === 'ArrowRight');
    else return;
    event.preventDefault();
  };
  const showMenu = (event: MouseEvent): void => {
    event.preventDefault();
    const id = rows[indexAt(event)]?.id;
    if (id !== undefined && !selected.has(id)) editor.selectObjects([id]);
    openMenu({ x: event.clientX, y: event.clientY }, editMenu(editor));
  };
  const startDrag = (event: DragEvent): void => {
    const id = rows[indexAt(event)]?.id ?? '';
    dragged.current = selected.has(id) ? [...selected] : [id];
    event.dataTransfer?.setData(DRAG_TYPE, id);
  };
  const dragOver = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes(DRAG_TYPE)) return;
    event.preventDefault();
    setDropIndex(indexAt(event));
  };
  // Dropped on its own parent, or below the rows, an object leaves that parent.
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes(DRAG_TYPE)) return;
    // No `dragend` comes from a row that has been scrolled out of the list.
    setDropIndex(-1);
    const target = rows[indexAt(event)];
    if (target && dragged.current.includes(target.id)) return;
    const inside = dragged.current.every((id) => ancestorsOf(editor.objects, id)[0] === target?.id);
    if (target) expand(target.id, true);
    attempt(() => reparent(editor, dragged.current, inside ? target?.parent : target?.id));
  };

  return (
    <VirtualList
      id="outline"
      class="tree"
      role="tree"
      tabIndex={0}
      aria-label="Objects"
      aria-multiselectable
      aria-activedescendant={cursor < 0 ? undefined : `row-${cursor}`}
      data-empty={rows.length > 0 ? undefined : query ? 'Nothing matches.' : 'This place is empty. Choose Add.'}
      rows={rows}
      current={cursor}
      row={(object, index) => (
        // Without a key, so that a jump fills the same elements, and a click that ends the typing of an id keeps its row.
        <Row
          {...listed.rowOf(object)}
          index={index}
          selected={selected.has(object.id)}
          faulty={fault?.address.place === place && fault.address.id === object.id}
          unsaved={changed.has(object.id)}
          dropTarget={index === dropIndex}
        />
      )}
      onClick={click}
      onDblClick={() => editor.stage.viewport.focus(editor.selectedIds)}
      onKeyDown={steer}
      onContextMenu={showMenu}
      onDragStart={startDrag}
      onDragOver={dragOver}
      onDragEnd={() => setDropIndex(-1)}
      onDrop={drop}
    />
  );
}

export function Outliner(): VNode {
  const editor = useEditor();
  const count = objectsOf(useStore(editor.draft.state).world, useStore(editor.place)).length;
  const [query, setQuery] = useState('');
  const toTree = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    editor.selectObjects(
      search(editor.objects, query)
        .objects.slice(0, 1)
        .map(({ id }) => id),
    );
    document.getElementById('outline')?.focus();
  };
  return (
    <section class="outliner" aria-label="Outliner">
      <header class="panel-head">
        <h2>Objects</h2>
        <small>{count.toLocaleString('en')}</small>
      </header>
      <input
        id="search"
        type="search"
        aria-label="Search objects"
        placeholder="Search by id, model or role"
        autocomplete="off"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={toTree}
      />
      <Tree query={query} />
    </section>
  );
}
