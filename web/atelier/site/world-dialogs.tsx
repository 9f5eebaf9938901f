import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { siteUrl } from '../../common/site.ts';
import { asOneLine } from '../../common/text.ts';
import type { HostedWorld, WorldSettings } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { type Answer, ask, Dialog, MAX_NAME_CHARACTERS } from '../ui/dialogs.tsx';
import { LinkBox } from '../ui/link-box.tsx';
import { toast } from '../ui/messages.ts';
import { atelierUrl } from './world-address.ts';

const MAX_ID_CHARACTERS = 40;
const MAX_DESCRIPTION_CHARACTERS = 500;
const TEMPLATES = {
  starter: 'Starter: bare ground and a traveler',
  dungeon: 'Dungeon',
  race: 'Race',
  hangout: 'Hangout',
};

/** "Café Noir!" gives "cafe-noir". */
function idFrom(title: string): string {
  const plain = title.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, MAX_ID_CHARACTERS)
    .replace(/^-|-$/g, '');
}

function ListedField({ listed }: { listed: boolean }): VNode {
  return (
    <label class="check">
      <input name="listed" type="checkbox" defaultChecked={listed} />
      Listed on the front page
    </label>
  );
}

function NewWorldDialog({ authoring, give }: { authoring: Authoring; give: Answer<HostedWorld> }): VNode {
  const [title, setTitle] = useState('');
  const [typedId, setTypedId] = useState<string | null>(null);
  const id = typedId ?? idFrom(title);
  const make = async (form: FormData): Promise<void> =>
    give(
      await authoring.makeWorld({
        id: id.trim(),
        title: asOneLine(title) || undefined,
        template: String(form.get('template')),
        listed: form.has('listed'),
      }),
    );
  return (
    <Dialog title="New world" action="Make the world" onSubmit={make} onCancel={() => give(null)}>
      <label class="field">
        <span>Title</span>
        <input
          maxLength={MAX_NAME_CHARACTERS}
          autocomplete="off"
          value={title}
          onInput={(event) => setTitle(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        <span>Id: lower-case letters, digits and hyphens</span>
        <input
          required
          maxLength={MAX_ID_CHARACTERS}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={id}
          onInput={(event) => setTypedId(event.currentTarget.value)}
        />
      </label>
      <p class="muted">Its address will be {siteUrl(`/${id.trim() || '…'}`)}, and cannot be changed later.</p>
      <label class="field">
        <span>Start from</span>
        <select name="template">
          {Object.entries(TEMPLATES).map(([template, label]) => (
            <option key={template} value={template}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <ListedField listed={false} />
    </Dialog>
  );
}

/** Opens it once it is made. */
export async function askNewWorld(authoring: Authoring): Promise<void> {
  const made = await ask<HostedWorld>((give) => <NewWorldDialog authoring={authoring} give={give} />);
  if (made) location.assign(atelierUrl(made.id));
}

/** Only what is changed here is sent, so that it does not undo what was changed elsewhere meanwhile. */
export async function askWorldSettings(authoring: Authoring, id: string): Promise<void> {
  const world = (await authoring.worlds()).worlds.find((each) => each.id === id);
  if (!world) throw new Error(`This site has no world “${id}”.`);
  const changed = (form: FormData): Partial<WorldSettings> => {
    const settings: WorldSettings = {
      description: asOneLine(String(form.get('description'))),
      listed: form.has('listed'),
      needsAccount: form.has('needsAccount'),
    };
    return Object.fromEntries(
      Object.entries(settings).filter(([key, value]) => value !== world[key as keyof WorldSettings]),
    );
  };
  const saved = await ask<HostedWorld>((give) => (
    <Dialog
      title={world.title}
      action="Save"
      onSubmit={async (form) => give(await authoring.changeWorld(id, changed(form)))}
      onCancel={() => give(null)}
    >
      <label class="field">
        <span>Description, for the front page</span>
        <textarea name="description" rows={3} maxLength={MAX_DESCRIPTION_CHARACTERS} defaultValue={world.description} />
      </label>
      <ListedField listed={world.listed} />
      <label class="check">
        <input name="needsAccount" type="checkbox" defaultChecked={world.needsAccount} />
        Needs an account: no guests
      </label>
      <LinkBox label="Link to the world" path={world.url} />
      <p class="muted">Whoever has the link can play the release, listed or not.</p>
    </Dialog>
  ));
  if (saved) toast(`Saved the settings of “${id}”.`);
}
