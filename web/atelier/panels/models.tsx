import { FolderUp, Hand, Plus, Shapes, Upload } from 'lucide';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import { addCarriedModel, addModel } from '../actions/adding.ts';
import { importFiles, pickFiles } from '../actions/importing.tsx';
import { useEditor } from '../editor.ts';
import { Icon, IconButton } from '../ui/icon.tsx';
import { attempt } from '../ui/messages.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { countOf } from '../ui/words.ts';
import type { Model } from '../world/world.ts';
import { ImportStatus } from './import-status.tsx';

export const MODEL_DRAG_TYPE = 'application/x-darkwind-model';

/** Drawn only once it has been in view. */
export function Thumbnail({ model }: { model: Model }): VNode {
  const { shelf, stage } = useEditor();
  const frame = useRef<HTMLSpanElement>(null);
  const [seen, setSeen] = useState(false);
  const [url, setUrl] = useState('');
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setSeen(true),
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const { value: picture, problem } = useLoaded(
    () => (seen ? shelf.thumbnail(model.sha256, stage.viewport) : undefined),
    [model.sha256, Number(seen)],
  );
  useEffect(() => {
    const made = picture ? URL.createObjectURL(picture) : '';
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [picture]);
  return (
    <span ref={frame} class="thumbnail" title={problem}>
      {url ? <img src={url} alt="" draggable={false} /> : <Icon of={Shapes} />}
    </span>
  );
}

function ModelCard({ model }: { model: Model }): VNode {
  const editor = useEditor();
  const { id, sha256 } = model;
  const [selected] = useStore(editor.selection);
  const { value: facts } = useLoaded(() => editor.shelf.facts(sha256), [sha256]);
  const place = (): Promise<void> => attempt(() => addModel(editor, id));
  return (
    <li
      class="model"
      aria-current={selected?.kind === 'model' && selected.id === id}
      draggable
      onDragStart={(event) => event.dataTransfer?.setData(MODEL_DRAG_TYPE, id)}
    >
      <button
        type="button"
        aria-label={`Model ${id}`}
        title={`${id}: drag it into the view`}
        onClick={() => editor.select([{ kind: 'model', id }])}
        onDblClick={place}
      >
        <Thumbnail model={model} />
        <span class="name">{id}</span>
        <small>{facts ? countOf(facts.triangles, 'triangle') : '…'}</small>
      </button>
      <span class="model-actions">
        <IconButton icon={Plus} label={`Place ${id}`} once onClick={place} />
        <IconButton
          icon={Hand}
          label={`Place ${id} as a thing to carry`}
          once
          onClick={() => attempt(() => addCarriedModel(editor, model))}
        />
      </span>
    </li>
  );
}

export function Models(): VNode {
  const editor = useEditor();
  const { models = [] } = useStore(editor.draft.state).world;
  const [query, setQuery] = useState('');
  const newestFirst = models.filter(({ id }) => id.toLowerCase().includes(query.trim().toLowerCase())).reverse();
  return (
    <div class="models">
      <div class="actions">
        <button class="button" type="button" onClick={() => importFiles(editor, pickFiles('files'))}>
          <Icon of={Upload} /> Import files
        </button>
        <button class="button" type="button" onClick={() => importFiles(editor, pickFiles('folder'))}>
          <Icon of={FolderUp} /> Import a folder
        </button>
        <input
          type="search"
          aria-label="Search models"
          placeholder="Search"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </div>
      <ImportStatus />
      <ul aria-label="Models">
        {newestFirst.map((model) => (
          <ModelCard key={model.id} model={model} />
        ))}
        <li class="drop-hint">Drop .glb or .gltf files here</li>
      </ul>
    </div>
  );
}
