// Everything that has a shortcut. The toolbar, the menus and the shortcuts sheet are all drawn from this table.

import {
  ClipboardPaste,
  Code,
  Component,
  Copy,
  CopyPlus,
  Focus,
  Globe,
  Group,
  type IconNode,
  Keyboard,
  Magnet,
  MousePointer2,
  Move,
  PackageOpen,
  Pencil,
  Plane,
  Play,
  Plus,
  Redo2,
  RotateCw,
  Save,
  Scaling,
  Scissors,
  Search,
  SquareDashed,
  Trash2,
  Undo2,
  Ungroup,
} from 'lucide';
import * as clipboard from './actions/clipboard.ts';
import { playFromHere, save } from './actions/drafts.ts';
import { step } from './actions/history.ts';
import * as objects from './actions/objects.ts';
import * as prefabs from './actions/prefabs.ts';
import { selectedScript, toggleScript } from './actions/scripts.ts';
import type { Direction } from './draft/undo.ts';
import type { Editor } from './editor.ts';
import type { Tool } from './viewport/viewport.ts';

export interface Command {
  label: string;
  icon: IconNode;
  /** As in "Ctrl+Shift+Z". Ctrl is also a Mac's Command key. */
  keys: string[];
  /** It works while a box has the keyboard, too: always, or while nothing in that is waiting to be taken. */
  whileTyping?: 'always' | 'settled';
  enabled?: (editor: Editor) => boolean;
  pressed?: (editor: Editor) => boolean;
  run: (editor: Editor) => unknown;
}

const hasObjects = (editor: Editor): boolean => editor.selectedIds.length > 0;

function tool(name: Tool, label: string, icon: IconNode, keys: string[]): Command {
  const pressed = ({ stage }: Editor): boolean => stage.settings.get().tool === name;
  return { label, icon, keys, pressed, run: ({ stage }) => stage.configure({ tool: name }) };
}

function stepping(direction: Direction, label: string, icon: IconNode, keys: string[]): Command {
  const enabled = ({ draft, scripts }: Editor): boolean =>
    draft.state.get().steps[direction].length > 0 || (direction === 'undo' && scripts.typed.get().length > 0);
  return { label, icon, keys, whileTyping: 'settled', enabled, run: (editor) => step(editor, direction) };
}

/** For a shortcut that stands for a control of some panel. */
function control(id: string): HTMLElement | null {
  return document.getElementById(id);
}

export const TOOLS = {
  select: tool('select', 'Select', MousePointer2, ['Q']),
  move: tool('move', 'Move', Move, ['W', '1']),
  rotate: tool('rotate', 'Rotate', RotateCw, ['E', '2']),
  scale: tool('scale', 'Scale', Scaling, ['R', '3']),
  space: {
    label: "The world's axes",
    icon: Globe,
    keys: ['L'],
    pressed: ({ stage }) => stage.settings.get().space === 'world',
    run: ({ stage }) => stage.configure({ space: stage.settings.get().space === 'world' ? 'local' : 'world' }),
  },
  snap: {
    label: 'Snap',
    icon: Magnet,
    keys: ['X'],
    pressed: ({ stage }) => stage.settings.get().snapping,
    run: ({ stage }) => stage.configure({ snapping: !stage.settings.get().snapping }),
  },
  fly: {
    label: 'Fly camera',
    icon: Plane,
    keys: ['C'],
    pressed: ({ stage }) => stage.settings.get().camera === 'fly',
    run: ({ stage }) => stage.configure({ camera: stage.settings.get().camera === 'fly' ? 'orbit' : 'fly' }),
  },
  focus: {
    label: 'Focus',
    icon: Focus,
    keys: ['F'],
    enabled: hasObjects,
    run: (editor) => editor.stage.viewport.focus(editor.selectedIds),
  },
} satisfies Record<string, Command>;

export const EDITS = {
  rename: {
    label: 'Rename',
    icon: Pencil,
    keys: ['F2'],
    enabled: ({ selection }) => selection.get().length === 1,
    run: ({ sought }) => sought.set(['id']),
  },
  script: {
    label: 'Open or close the script',
    icon: Code,
    keys: ['Ctrl+E'],
    whileTyping: 'always',
    enabled: (editor) => editor.scripts.open.get() !== null || selectedScript(editor) !== undefined,
    run: toggleScript,
  },
  duplicate: {
    label: 'Duplicate',
    icon: CopyPlus,
    keys: ['Ctrl+D'],
    whileTyping: 'settled',
    enabled: hasObjects,
    run: objects.duplicate,
  },
  cut: { label: 'Cut', icon: Scissors, keys: ['Ctrl+X'], enabled: hasObjects, run: clipboard.cut },
  copy: {
    label: 'Copy',
    icon: Copy,
    keys: ['Ctrl+C'],
    enabled: (editor) => hasObjects(editor) && !getSelection()?.toString(),
    run: clipboard.copy,
  },
  paste: { label: 'Paste', icon: ClipboardPaste, keys: ['Ctrl+V'], enabled: clipboard.canPaste, run: clipboard.paste },
  group: {
    label: 'Group',
    icon: Group,
    keys: ['Ctrl+G'],
    whileTyping: 'settled',
    enabled: hasObjects,
    run: objects.group,
  },
  ungroup: {
    label: 'Ungroup',
    icon: Ungroup,
    keys: ['Ctrl+Shift+G'],
    whileTyping: 'settled',
    enabled: (editor) => objects.selectedGroups(editor).length > 0,
    run: objects.ungroup,
  },
  prefab: {
    label: 'Make a prefab…',
    icon: Component,
    keys: ['P'],
    enabled: hasObjects,
    run: prefabs.makePrefab,
  },
  unpack: {
    label: 'Unpack the prefab',
    icon: PackageOpen,
    keys: ['Shift+P'],
    enabled: (editor) => prefabs.selectedCopies(editor).length > 0,
    run: prefabs.unpack,
  },
  delete: {
    label: 'Delete',
    icon: Trash2,
    keys: ['Delete', 'Backspace'],
    enabled: hasObjects,
    run: (editor) => objects.remove(editor),
  },
  all: {
    label: 'Select all',
    icon: SquareDashed,
    keys: ['Ctrl+A'],
    run: (editor) => editor.selectObjects(editor.objects.map(({ id }) => id)),
  },
  none: { label: 'Select nothing', icon: SquareDashed, keys: ['Escape'], run: (editor) => editor.select([]) },
} satisfies Record<string, Command>;

export const GENERAL = {
  add: { label: 'Add', icon: Plus, keys: ['N'], run: () => control('add')?.click() },
  find: { label: 'Search the outliner', icon: Search, keys: ['/', 'Ctrl+F'], run: () => control('search')?.focus() },
  undo: stepping('undo', 'Undo', Undo2, ['Ctrl+Z']),
  redo: stepping('redo', 'Redo', Redo2, ['Ctrl+Shift+Z', 'Ctrl+Y']),
  save: {
    label: 'Save changes',
    icon: Save,
    keys: ['Ctrl+S'],
    whileTyping: 'always',
    enabled: (editor) => editor.draft.state.get().unsaved.length > 0 || editor.hasTypedText,
    run: save,
  },
  play: { label: 'Play from here', icon: Play, keys: ['Ctrl+Enter'], whileTyping: 'always', run: playFromHere },
  help: { label: 'Shortcuts', icon: Keyboard, keys: ['?'], run: () => control('shortcuts')?.click() },
} satisfies Record<string, Command>;

export const COMMANDS: Record<string, Command[]> = {
  Tools: Object.values(TOOLS),
  Editing: Object.values(EDITS),
  General: Object.values(GENERAL),
};
