import { Component, FileCode, FilePlus, Hand, type IconNode, Shapes, Stamp, Upload } from 'lucide';
import { addCarried, addEntity, addObject, addShowing } from '../actions/adding.ts';
import { importFiles, pickFiles } from '../actions/importing.tsx';
import { addLooseScript, addManager } from '../actions/scripts.ts';
import type { Editor } from '../editor.ts';
import type { MenuColumn, MenuItem } from '../ui/menu.tsx';
import { COMPONENT_PRESETS, PRESETS, type Preset, portalPreset } from '../world/presets.ts';
import { candidates } from '../world/references.ts';
import { COMPONENTS } from '../world/schema.ts';
import { objectIcon } from './object-icon.ts';

/** Of models, and of prefabs. The panels have them all. */
const MAX_LISTED = 9;
/** The components that are to be seen or heard. The rest are played with. */
const SCENERY = ['text', 'particles', 'terrain'];

export function addMenu(editor: Editor): MenuColumn[] {
  const item = (label: string, name: string, preset: Preset, hint?: string): MenuItem => ({
    label,
    hint,
    icon: objectIcon(preset),
    run: () => addObject(editor, name, preset),
  });
  const ready = (label: string, name: keyof typeof PRESETS, hint?: string): MenuItem =>
    item(label, name, PRESETS[name], hint);
  const components = (areScenery: boolean): MenuItem[] =>
    COMPONENTS.flatMap(([key, { title = key, description }]) => {
      const preset = SCENERY.includes(key) === areScenery && COMPONENT_PRESETS[key];
      return preset ? [item(title, preset.id, preset, description)] : [];
    });
  const newest = (kind: 'model' | 'prefab', icon: IconNode): MenuItem[] =>
    candidates(editor.world, kind, editor.place.get())
      .slice(-MAX_LISTED)
      .reverse()
      .map((id) => ({ label: id, icon, run: () => addShowing(editor, kind, id) }));
  const prefabs = newest('prefab', Component);
  return [
    {
      title: 'Scenery',
      items: [
        ready('Box', 'box'),
        ready('Sphere', 'sphere'),
        ready('Cylinder', 'cylinder'),
        ready('Cone', 'cone'),
        ready('Light', 'light'),
        ready('Spot light', 'spot'),
        ready('Sound', 'sound', 'Wind, water, fire, insects, a hum, or a file'),
        ...components(true),
        ready('Group', 'group', 'An empty parent for other objects'),
      ],
    },
    {
      title: 'Gameplay',
      items: [
        ready('Sign', 'sign', 'Something to read'),
        ready('Switch', 'switch', 'Runs effects when pressed'),
        ...components(false),
        {
          label: 'Thing to carry',
          icon: Hand,
          hint: 'An item held in the hand',
          run: () => addCarried(editor, 'torch', PRESETS.torch),
        },
        item('Portal', 'portal', portalPreset(editor.world, editor.place.get()), 'Leads to a place'),
        { label: 'Template', icon: Stamp, hint: 'What an effect can spawn', run: () => addEntity(editor, 'template') },
        { label: 'Manager…', icon: FileCode, hint: 'An object that has only a script', run: () => addManager(editor) },
        { label: 'Script…', icon: FilePlus, hint: 'Rules as code, for objects', run: () => addLooseScript(editor) },
      ],
    },
    {
      title: 'Models',
      items: [
        { label: 'Import…', icon: Upload, run: () => importFiles(editor, pickFiles('files')) },
        ...newest('model', Shapes),
      ],
    },
    ...(prefabs.length > 0 ? [{ title: 'Prefabs', items: prefabs }] : []),
  ];
}
