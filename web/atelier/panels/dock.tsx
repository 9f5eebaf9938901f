import { Maximize2, Minimize2 } from 'lucide';
import type { FunctionComponent, VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { type DockTab, useEditor } from '../editor.ts';
import { Players } from '../players/players.tsx';
import { Releases } from '../releases/releases.tsx';
import { Rooms } from '../rooms/rooms.tsx';
import { Audit } from '../site/audit.tsx';
import { Moderation } from '../site/moderation.tsx';
import { Worlds } from '../site/worlds.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Art } from './art.tsx';
import { Console } from './console.tsx';
import { Creators } from './creators.tsx';
import { History } from './history.tsx';
import { Playtests } from './playtests.tsx';
import { Scripts } from './scripts.tsx';

const FOR_CREATORS = { Art, Scripts, Console, History, Playtests, Releases, Rooms, Players, Audit };
const PANELS: Record<DockTab, FunctionComponent> = { ...FOR_CREATORS, Creators, Worlds, Moderation };

export function Dock({ isLarge, setLarge }: { isLarge: boolean; setLarge(isLarge: boolean): void }): VNode {
  const { dock, keyholder } = useEditor();
  const names = Object.keys(keyholder.owner ? PANELS : FOR_CREATORS) as DockTab[];
  const open = useStore(dock);
  const Panel = PANELS[open];
  const steer = (event: KeyboardEvent): void => {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[event.key];
    if (step === undefined) return;
    const tab = (event.currentTarget as Element).children[(names.indexOf(open) + step) % names.length] as HTMLElement;
    tab.click();
    tab.focus();
  };
  return (
    <div class="dock">
      <header>
        <div role="tablist" onKeyDown={steer}>
          {names.map((name) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-selected={name === open}
              tabIndex={name === open ? 0 : -1}
              onClick={() => dock.set(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <IconButton
          icon={isLarge ? Minimize2 : Maximize2}
          label="Enlarge the dock"
          pressed={isLarge}
          onClick={() => setLarge(!isLarge)}
        />
      </header>
      <div role="tabpanel" aria-label={open}>
        <Panel />
      </div>
    </div>
  );
}
