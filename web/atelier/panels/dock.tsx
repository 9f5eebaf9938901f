import type { VNode } from 'preact';
import { useStore } from '../../common/store.ts';
import { useEditor } from '../editor.ts';
import { History } from './history.tsx';
import { Models } from './models.tsx';
import { Playtests } from './playtests.tsx';

const PANELS = { Models, History, Playtests };
const NAMES = Object.keys(PANELS) as (keyof typeof PANELS)[];

export function Dock(): VNode {
  const { dock } = useEditor();
  const open = useStore(dock);
  const Panel = PANELS[open];
  const steer = (event: KeyboardEvent): void => {
    const step = { ArrowRight: 1, ArrowLeft: NAMES.length - 1 }[event.key];
    if (step === undefined) return;
    const tab = (event.currentTarget as Element).children[(NAMES.indexOf(open) + step) % NAMES.length] as HTMLElement;
    tab.click();
    tab.focus();
  };
  return (
    <div class="dock">
      <div class="panel-head" role="tablist" onKeyDown={steer}>
        {NAMES.map((name) => (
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
