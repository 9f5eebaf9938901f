import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

const MAX_SHOWN = 100;
/** A shorter list is read at a glance. */
const MIN_SEARCHED = 8;

interface Props<T> {
  /** Such as "players". */
  what: string;
  /** Null until they have come. */
  items: T[] | null;
  failure: string | null;
  empty: string;
  textOf: (item: T) => string;
  row: (item: T) => VNode;
}

/** A list from the server, with a search when it is long. */
export function Listing<T>({ what, items, failure, empty, textOf, row }: Props<T>): VNode {
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  const found = (items ?? []).filter((item) => textOf(item).toLowerCase().includes(wanted));
  return (
    <>
      {failure && (
        <p role="alert" class="bad">
          {failure}
        </p>
      )}
      {!items && !failure && <p class="muted">Loading…</p>}
      {items && (items.length >= MIN_SEARCHED || search !== '') && (
        <label class="field">
          <span>Search the {what}</span>
          <input type="search" value={search} onInput={(event) => setSearch(event.currentTarget.value)} />
        </label>
      )}
      {items && found.length === 0 && <p class="muted">{items.length === 0 ? empty : 'Nothing matches.'}</p>}
      {found.length > 0 && (
        <ul class="listing" aria-label={what}>
          {found.slice(0, MAX_SHOWN).map(row)}
        </ul>
      )}
      {found.length > MAX_SHOWN && <p class="muted">There are {found.length - MAX_SHOWN} more. Search to find them.</p>}
    </>
  );
}
