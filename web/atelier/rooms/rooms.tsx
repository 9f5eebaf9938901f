import { Lock, UserCheck } from 'lucide';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useEditor } from '../editor.ts';
import { attempt } from '../ui/messages.ts';
import { usePolled } from '../ui/use-polled.ts';
import { countOf } from '../ui/words.ts';
import { RoomDetails } from './room-details.tsx';
import { askNewRoom, nameOf } from './room-dialogs.tsx';

export function Rooms(): VNode {
  const { authoring, hosted } = useEditor();
  const [offsets, setOffsets] = useState([0]);
  const [chosen, choose] = useState('');
  const { value, problem, refresh } = usePolled(() => authoring.rooms(offsets.at(-1) ?? 0));
  const room = value?.rooms.find(({ id }) => id === chosen) ?? value?.rooms[0];
  const next = value?.next;
  const turnTo = (pages: number[]): void => {
    setOffsets(pages);
    refresh();
  };
  const make = async (): Promise<void> => {
    const made = await askNewRoom(authoring, hosted.room, (await authoring.playtests()).playtests);
    if (!made) return;
    choose(made.id);
    turnTo([0]);
  };
  return (
    <div class="rooms">
      <div class="roster">
        <div class="actions">
          <button class="button primary" type="button" onClick={() => attempt(make)}>
            New room…
          </button>
          <p class="muted">{value && countOf(value.count, 'room')}</p>
          {offsets.length > 1 && (
            <button class="button" type="button" onClick={() => turnTo(offsets.slice(0, -1))}>
              Newer
            </button>
          )}
          {next && (
            <button class="button" type="button" onClick={() => turnTo([...offsets, next])}>
              Older
            </button>
          )}
        </div>
        {problem && <p class="empty bad">{problem}</p>}
        <ul aria-label="Rooms">
          {value?.rooms.map((each) => (
            <li key={each.id} aria-current={each === room}>
              <button class="name" type="button" title={nameOf(each)} onClick={() => choose(each.id)}>
                {nameOf(each)}
              </button>
              {each.locked && <Icon of={Lock} label="Locked" />}
              {each.needsAccount && <Icon of={UserCheck} label="Needs an account" />}
              {each.public && <small class="good">public</small>}
            </li>
          ))}
        </ul>
      </div>
      {room && <RoomDetails key={room.id} room={room} onChange={refresh} />}
    </div>
  );
}
