import type { VNode } from 'preact';
import type { RoomReport, ScriptState } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { ask, Dialog } from '../ui/dialogs.tsx';
import { LIVE_POLL_MS, usePolled } from '../ui/use-polled.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import type { JsonObject, Value } from '../world/json.ts';

interface Entry {
  owner: string;
  name: string;
  value: Value;
}

function entriesOf({ room, players, objects }: ScriptState, report?: RoomReport): Entry[] {
  const within = (owner: string, state: JsonObject): Entry[] =>
    Object.entries(state).map(([name, value]) => ({ owner, name, value }));
  const nameOf = (id: string): string => report?.players.find((player) => player.id === Number(id))?.name ?? 'Player';
  return [
    ...within('Room', room),
    ...Object.entries(players).flatMap(([id, state]) => within(`${nameOf(id)} (${id})`, state)),
    ...Object.entries(objects).flatMap(([id, state]) => within(id, state)),
  ];
}

function showWhole({ owner, name, value }: Entry): void {
  ask((give) => (
    <Dialog title={`${owner} › ${name}`} wide onCancel={() => give(null)}>
      <pre class="value">{JSON.stringify(value, null, 2)}</pre>
    </Dialog>
  ));
}

export function RoomState({ room, matches }: { room: string; matches: (text: string) => boolean }): VNode {
  const { authoring } = useEditor();
  // The log beside it tells of a room that does not answer.
  const { value: state } = usePolled(() => authoring.scriptState(room), LIVE_POLL_MS);
  const { value: report } = usePolled(() => authoring.room(room));
  const rows = state ? entriesOf(state, report).filter(({ owner, name }) => matches(`${owner} ${name}`)) : [];
  return (
    <section aria-label="State">
      <header>
        <h3>State</h3>
      </header>
      <VirtualList
        class="state"
        data-empty={state && rows.length === 0 ? 'What scripts declare as state shows here.' : undefined}
        rows={rows}
        row={(entry, index) => (
          <button
            key={index}
            class="row"
            type="button"
            title={`${entry.owner} › ${entry.name}`}
            onClick={() => showWhole(entry)}
          >
            <span class="name">
              <span class="muted">{entry.owner}</span> {entry.name}
            </span>{' '}
            <code>{JSON.stringify(entry.value)}</code>
          </button>
        )}
      />
    </section>
  );
}
