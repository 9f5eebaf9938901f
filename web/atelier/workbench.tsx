import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { droppedFiles } from './actions/importing.tsx';
import { takeDrop } from './actions/zipping.tsx';
import { type Editor, EditorContext } from './editor.ts';
import { Inspector } from './inspector/inspector.tsx';
import { Dock } from './panels/dock.tsx';
import { Outliner } from './panels/outliner.tsx';
import { Places } from './panels/places.tsx';
import { Toolbar } from './panels/toolbar.tsx';
import { View } from './panels/view.tsx';
import { SharedRoomCard } from './rooms/shared-room-card.tsx';
import { listenForShortcuts } from './shortcuts.ts';
import { WorldSwitcher } from './site/world-switcher.tsx';
import { Dialogs } from './ui/dialogs.tsx';
import { Menus } from './ui/menu.tsx';
import { Splitter } from './ui/splitter.tsx';

/** Takes files that are dropped anywhere on the page. */
function DropZone({ editor }: { editor: Editor }): VNode | null {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setHovering(event.type === 'dragover');
      if (event.type === 'drop') takeDrop(editor, droppedFiles(event.dataTransfer));
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, listener, listening);
    return () => listening.abort();
  }, [editor]);
  return hovering ? (
    <p class="drop-zone">Drop models, images, sounds, scripts or their folders, or a ZIP file</p>
  ) : null;
}

export function Workbench({ editor }: { editor: Editor }): VNode {
  useEffect(() => listenForShortcuts(editor), [editor]);
  const [isDockLarge, setDockLarge] = useState(false);
  return (
    <EditorContext.Provider value={editor}>
      <div class={isDockLarge ? 'workbench large-dock' : 'workbench'}>
        <Toolbar />
        <div class="sidebar">
          <WorldSwitcher />
          <Places />
          <Outliner />
        </div>
        <Splitter edge="left" />
        <View />
        <Splitter edge="right" />
        <Inspector />
        <Splitter edge="bottom" />
        <div class="drawer">
          <Dock isLarge={isDockLarge} setLarge={setDockLarge} />
          <SharedRoomCard />
        </div>
        <DropZone editor={editor} />
        <Menus />
        <Dialogs />
      </div>
    </EditorContext.Provider>
  );
}
