import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { useEditor } from '../editor.ts';
import { Console } from './console.tsx';
import { Creators } from './creators.tsx';
import { History } from './history.tsx';
import { Models } from './models.tsx';
import { Playtests } from './playtests.tsx';
import { Rooms } from './rooms.tsx';
import { Scripts } from './scripts.tsx';

const PANELS = { Models, Scripts, Console, History, Playtests, Rooms, Creators };
const NAMES = Object.keys(PANELS) as (keyof typeof PANELS)[];

export function Dock(): VNode {
  const { dock, keyholder } = useEditor();
  const names = NAMES.filter((name) => keyholder.owner || name !== 'Creators');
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
      <div class="panel-head" role="tablist" onKeyDown={steer}>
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
      <div role="tabpanel" aria-label={open}>
        <Panel />
      </div>
    </div>
  );
}
