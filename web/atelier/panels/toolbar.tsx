import { ChevronDown, CircleUser, Download, FolderArchive, FolderOpen, Layers } from 'lucide';
import type { VNode } from 'preact';
import { memo } from 'preact/compat';
import { useState } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { useStore, useStorePart } from '../../common/store.ts';
import { askName, creatorName } from '../actions/drafts.ts';
import { pickFiles } from '../actions/importing.tsx';
import { downloadZip, openZip } from '../actions/zipping.tsx';
import { type Command, EDITS, GENERAL, TOOLS } from '../commands.ts';
import { type Editor, useEditor } from '../editor.ts';
import { askRelease } from '../releases/release-dialog.tsx';
import { keyLabel, menuItem } from '../shortcuts.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { MenuButton, type MenuColumn, openMenu } from '../ui/menu.tsx';
import { attempt, toast } from '../ui/messages.ts';
import { countOf } from '../ui/words.ts';
import type { Overlay } from '../viewport/viewport.ts';
import { addMenu } from './add-menu.ts';
import { showShortcuts } from './shortcuts-sheet.tsx';

const MAX_NOTE_CHARACTERS = 200;
const OVERLAYS: Record<Overlay, string> = { collision: 'Collision', reach: 'Reach', routes: 'Routes' };
const SNAP_STEPS = [
  { tool: 'move', title: 'Move', unit: ' m', steps: [0.05, 0.1, 0.25, 0.5, 1, 2] },
  { tool: 'rotate', title: 'Rotate', unit: '°', steps: [1, 5, 15, 30, 45, 90] },
  { tool: 'scale', title: 'Scale', unit: '×', steps: [0.01, 0.05, 0.1, 0.25, 0.5, 1] },
] as const;

const hintOf = ({ label, keys }: Command, detail?: string): string =>
  `${label}${detail ? `: ${detail}` : ''} (${keyLabel(keys[0] ?? '')})`;

const CommandButton = memo(({ of, detail }: { of: Command; detail?: string }): VNode => {
  const editor = useEditor();
  for (const store of [editor.draft.state, editor.selection, editor.stage.settings, editor.scripts.typed])
    useStorePart<unknown, string>(store, () => `${of.pressed?.(editor)} ${of.enabled?.(editor)}`);
  return (
    <IconButton
      icon={of.icon}
      label={of.label}
      hint={hintOf(of, detail)}
      pressed={of.pressed?.(editor)}
      disabled={of.enabled?.(editor) === false}
      onClick={() => attempt(() => of.run(editor))}
    />
  );
});

/** These name their step, so each edit renders them. */
function UndoButtons(): VNode {
  const { steps } = useStore(useEditor().draft.state);
  return (
    <div class="tools">
      <CommandButton of={GENERAL.undo} detail={steps.undo.at(-1)?.label} />
      <CommandButton of={GENERAL.redo} detail={steps.redo.at(-1)?.label} />
    </div>
  );
}

function snapMenu({ stage }: Editor): MenuColumn[] {
  const { snap } = stage.settings.get();
  return SNAP_STEPS.map(({ tool, title, unit, steps }) => ({
    title,
    items: steps.map((step) => ({
      label: step + unit,
      checked: snap[tool] === step,
      run: () => stage.configure({ snapping: true, snap: { ...snap, [tool]: step } }),
    })),
  }));
}

function overlayMenu({ stage }: Editor): MenuColumn[] {
  const { overlays } = stage.settings.get();
  const items = (Object.keys(OVERLAYS) as Overlay[]).map((overlay) => {
    const checked = overlays.includes(overlay);
    const next = checked ? overlays.filter((each) => each !== overlay) : [...overlays, overlay];
    return { label: OVERLAYS[overlay], checked, run: () => stage.configure({ overlays: next }) };
  });
  return [{ title: 'Overlays', items }];
}

export function editMenu(editor: Editor): MenuColumn[] {
  return [{ items: [TOOLS.focus, ...Object.values(EDITS)].map((command) => menuItem(editor, command)) }];
}

function fileMenu(editor: Editor): MenuColumn[] {
  const items = [
    {
      label: 'Download as ZIP',
      icon: Download,
      hint: `The world file with its art and scripts, as “darkwind pull --world-id ${editor.hosted.id}” writes them`,
      run: () => downloadZip(editor),
    },
    { label: 'Open a ZIP…', icon: FolderOpen, run: async () => openZip(editor, await pickFiles('zip')) },
  ];
  return [{ items }];
}

function Saving(): VNode {
  const editor = useEditor();
  const { base, unsaved } = useStore(editor.draft.state);
  for (const store of [editor.typing.entries, editor.scripts.typed]) useStore<unknown>(store);
  const standing =
    unsaved.length > 0 ? countOf(unsaved.length, 'unsaved change') : editor.hasTypedText && 'Unsaved text';
  const [saving, setSaving] = useState(false);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    setSaving(true);
    await attempt(() => GENERAL.save.run(editor));
    setSaving(false);
  };
  return (
    <form class="saving" onSubmit={submit}>
      <output class={standing ? 'busy' : 'muted'} aria-label="Draft">
        {standing || `Saved as revision ${base.revision}`}
      </output>
      <input
        aria-label="Note for this save"
        placeholder="Note"
        maxLength={MAX_NOTE_CHARACTERS}
        value={useStore(editor.note)}
        onInput={(event) => editor.note.set(event.currentTarget.value)}
      />
      <button class="button primary" type="submit" title={hintOf(GENERAL.save)} disabled={saving || !standing}>
        {GENERAL.save.label}
      </button>
    </form>
  );
}

export function Toolbar(): VNode {
  const editor = useEditor();
  const name = useStore(creatorName);
  return (
    <header class="toolbar">
      <h1>Atelier</h1>
      <button
        id="add"
        class="button"
        type="button"
        aria-haspopup="menu"
        title={hintOf(GENERAL.add)}
        onClick={(event) => openMenu(event.currentTarget, addMenu(editor))}
      >
        <Icon of={GENERAL.add.icon} /> Add
      </button>
      <MenuButton label="Files" icon={FolderArchive} compact columns={() => fileMenu(editor)} />
      <MenuButton label="Edit" columns={() => editMenu(editor)} />
      <UndoButtons />
      <div class="tools">
        {[TOOLS.select, TOOLS.move, TOOLS.rotate, TOOLS.scale].map((command) => (
          <CommandButton key={command.label} of={command} />
        ))}
      </div>
      <div class="tools">
        <CommandButton of={TOOLS.space} />
        <CommandButton of={TOOLS.snap} />
        <MenuButton
          label="Snap steps"
          icon={ChevronDown}
          compact
          class="tool narrow"
          columns={() => snapMenu(editor)}
        />
      </div>
      <div class="tools">
        <CommandButton of={TOOLS.focus} />
        <CommandButton of={TOOLS.fly} />
        <MenuButton label="Overlays" icon={Layers} compact columns={() => overlayMenu(editor)} />
      </div>
      <button
        class="button play"
        type="button"
        aria-label={GENERAL.play.label}
        title={hintOf(GENERAL.play)}
        data-once
        onClick={() => attempt(() => GENERAL.play.run(editor))}
      >
        <Icon of={GENERAL.play.icon} /> <span>{GENERAL.play.label}</span>
      </button>
      <Saving />
      <button
        class="button release"
        type="button"
        title="Puts the latest save into the public rooms, after a dry run"
        data-once
        onClick={() => askRelease(editor)}
      >
        Release
      </button>
      <IconButton
        icon={CircleUser}
        label="Your name"
        hint={name ? `Saving as ${name}` : 'Your name'}
        onClick={() =>
          editor.keyholder.owner
            ? askName('Done')
            : toast(`You save as ${name}, the name that the owner gave your key.`)
        }
      />
      <button
        id="shortcuts"
        class="tool"
        type="button"
        aria-label="Shortcuts"
        title={hintOf(GENERAL.help)}
        onClick={showShortcuts}
      >
        <Icon of={GENERAL.help.icon} />
      </button>
    </header>
  );
}
