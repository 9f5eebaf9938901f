import { ChevronsUpDown, ExternalLink, Plus, Settings } from 'lucide';
import type { VNode } from 'preact';
import { Icon } from '../../common/icon.tsx';
import { pageUrl } from '../../common/site.ts';
import { useStorePart } from '../../common/store.ts';
import type { HostedWorld } from '../answers.ts';
import { type Editor, useEditor } from '../editor.ts';
import { type MenuColumn, openMenu } from '../ui/menu.tsx';
import { attempt } from '../ui/messages.ts';
import { atelierUrl } from './world-address.ts';
import { askNewWorld, askWorldSettings } from './world-dialogs.tsx';

function worldMenu({ authoring, hosted, keyholder }: Editor, worlds: HostedWorld[]): MenuColumn[] {
  const others = worlds.map(({ id, title }) => ({
    label: `${title} (${id})`,
    checked: id === hosted.id,
    run: () => id !== hosted.id && location.assign(atelierUrl(id)),
  }));
  const play = {
    label: 'Play the release',
    icon: ExternalLink,
    run: () => window.open(pageUrl(hosted.url), '_blank', 'noreferrer'),
  };
  const owners = [
    { label: 'Settings and link…', icon: Settings, run: () => askWorldSettings(authoring, hosted.id) },
    { label: 'New world…', icon: Plus, run: () => askNewWorld(authoring) },
  ];
  return [
    { title: 'Worlds', items: others },
    { title: 'Actions', items: keyholder.owner ? [play, ...owners] : [play] },
  ];
}

/** Says which world this is, and leads to the others. */
export function WorldSwitcher(): VNode {
  const editor = useEditor();
  const title = useStorePart(editor.draft.state, ({ world }) => world.title);
  const open = async (button: Element): Promise<void> =>
    openMenu(button, worldMenu(editor, (await editor.authoring.worlds()).worlds));
  return (
    <button
      class="world-switcher"
      type="button"
      aria-haspopup="menu"
      aria-label={`Worlds: ${editor.hosted.id} is open`}
      onClick={({ currentTarget }) => attempt(() => open(currentTarget))}
    >
      <span class="name">
        <b>{title}</b> <small>/{editor.hosted.id}</small>
      </span>
      <Icon of={ChevronsUpDown} />
    </button>
  );
}
