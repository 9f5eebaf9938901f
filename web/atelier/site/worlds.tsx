import type { VNode } from 'preact';
import { siteUrl } from '../../common/site.ts';
import type { HostedWorld } from '../answers.ts';
import { useEditor } from '../editor.ts';
import { LinkBox } from '../ui/link-box.tsx';
import { attempt } from '../ui/messages.ts';
import { usePolled } from '../ui/use-polled.ts';
import { countOf } from '../ui/words.ts';
import { atelierUrl } from './world-address.ts';
import { askNewWorld, askWorldSettings } from './world-dialogs.tsx';

function standingOf({ listed, needsAccount, players }: HostedWorld): string {
  return [listed ? 'Listed' : 'Unlisted', needsAccount && 'needs an account', `${players} playing`]
    .filter(Boolean)
    .join(' · ');
}

/** The owner's list of the site's worlds. */
export function Worlds(): VNode {
  const { authoring, hosted } = useEditor();
  const { value, problem, refresh } = usePolled(() => authoring.worlds());
  return (
    <div class="roster worlds">
      <div class="actions">
        <button class="button primary" type="button" onClick={() => attempt(() => askNewWorld(authoring))}>
          New world…
        </button>
        <p class="muted">{value && `${value.worlds.length} of ${countOf(value.limit, 'world')}`}</p>
        <a class="button" href={siteUrl('/worlds')} target="_blank" rel="noreferrer">
          Front page
        </a>
      </div>
      {problem && <p class="empty bad">{problem}</p>}
      <ul aria-label="Worlds">
        {value?.worlds.map((world) => (
          <li key={world.id} aria-current={world.id === hosted.id}>
            <span class="name">
              {world.title} <small>/{world.id}</small>
              <small class="byline">{standingOf(world)}</small>
            </span>
            <LinkBox label={`Link to ${world.id}`} path={world.url} />
            {world.id !== hosted.id && (
              <a class="button" href={atelierUrl(world.id)}>
                Edit
              </a>
            )}
            <button
              class="button"
              type="button"
              data-once
              onClick={() => attempt(() => askWorldSettings(authoring, world.id)).then(refresh)}
            >
              Settings…
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
