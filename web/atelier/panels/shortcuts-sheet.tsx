import { Facts } from '../../common/facts.tsx';
import { COMMANDS } from '../commands.ts';
import { keyLabel } from '../shortcuts.ts';
import { ask, Dialog } from '../ui/dialogs.tsx';

const POINTER = {
  'In the view': {
    'Select; add to the selection': 'Click; Shift+click',
    'Select in a rectangle': 'Shift+drag',
    'Reverse snapping': 'Shift while dragging a handle',
    Orbit: 'Drag, Alt+drag',
    'Look around': 'Right drag',
    Pan: 'Middle drag, Alt+Shift+drag',
    Zoom: 'Wheel',
    Fly: 'Right button + W A S D Q E',
  },
  'In the outliner': {
    'Move the selection; extend it': '↑ ↓; Shift',
    'Fold, unfold': '← →',
    Focus: 'Enter, double click',
    'Change the parent': 'Drag',
  },
  'In a field': {
    'Set it; give up': 'Enter; Escape',
    'Step a number; by ten times': '↑ ↓; Shift',
    'Scrub a number': 'Drag its letter',
  },
  'In a script': {
    'Complete; take the choice': 'Ctrl+Space; Enter, Tab',
    'Undo, redo, find': 'Ctrl+Z, Ctrl+Y, Ctrl+F',
    'Next problem; list them': 'F8; Ctrl+Shift+M',
    'Comment out': 'Ctrl+/',
    'Leave the text': 'Escape, then Tab',
  },
};

export function showShortcuts(): void {
  const keyboard = Object.entries(COMMANDS).map(([title, commands]) => ({
    title,
    facts: Object.fromEntries(
      commands.map(({ label, keys }) => [label, keys.map((each) => <kbd key={each}>{keyLabel(each)}</kbd>)]),
    ),
  }));
  const pointer = Object.entries(POINTER).map(([title, facts]) => ({ title, facts }));
  ask((give) => (
    <Dialog title="Shortcuts" wide onCancel={() => give(null)}>
      <div class="sheet">
        {[...keyboard, ...pointer].map(({ title, facts }) => (
          <section key={title}>
            <h3>{title}</h3>
            <Facts facts={facts} />
          </section>
        ))}
      </div>
    </Dialog>
  ));
}
