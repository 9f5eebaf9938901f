import { FileCode, FilePlus, Hand, Shapes, Stamp, Upload } from 'lucide';
import { addCarried, addEntity, addModel, addObject } from '../actions/adding.ts';
import { importFiles, pickFiles } from '../actions/importing.tsx';
import { addLooseScript, addManager } from '../actions/scripts.ts';
import type { Editor } from '../editor.ts';
import type { MenuColumn, MenuItem } from '../ui/menu.tsx';
import { COMPONENT_PRESETS, PRESETS, type Preset, portalPreset } from '../world/presets.ts';
import { COMPONENTS } from '../world/schema.ts';
import { objectIcon } from './object-icon.ts';

/** The Models panel has them all. */
const MAX_MODELS_LISTED = 9;

export function addMenu(editor: Editor): MenuColumn[] {
  const item = (label: string, name: string, preset: Preset, hint?: string): MenuItem => ({
    label,
    hint,
    icon: objectIcon(preset),
    run: () => addObject(editor, name, preset),
  });
  const ready = (label: string, name: keyof typeof PRESETS, hint?: string): MenuItem =>
    item(label, name, PRESETS[name], hint);
  const components = COMPONENTS.flatMap(([key, { title = key, description }]) => {
    const preset = COMPONENT_PRESETS[key];
    return preset ? [item(title, preset.id, preset, description)] : [];
  });
  const newestModels = (editor.world.models ?? []).slice(-MAX_MODELS_LISTED).reverse();
  return [
    {
      title: 'Scenery',
      items: [
        ready('Box', 'box'),
        ready('Sphere', 'sphere'),
        ready('Cylinder', 'cylinder'),
        ready('Cone', 'cone'),
        ready('Light', 'light'),
        ready('Sound', 'sound', 'Wind, water, fire, insects or a hum'),
        ready('Group', 'group', 'An empty parent for other objects'),
      ],
    },
    {
      title: 'Gameplay',
      items: [
        ready('Sign', 'sign', 'Something to read'),
        ready('Switch', 'switch', 'Runs effects when pressed'),
        ...components,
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
        ...newestModels.map(({ id }) => ({ label: id, icon: Shapes, run: () => addModel(editor, id) })),
      ],
    },
  ];
}
