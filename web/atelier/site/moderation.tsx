import type { VNode } from 'preact';
import { siteUrl } from '../../common/site.ts';
import type { SiteBan } from '../../common/site-ban.ts';
import { asOneLine } from '../../common/text.ts';
import type { Moderator, RoomPlayer } from '../answers.ts';
import type { Authoring } from '../authoring.ts';
import { useEditor } from '../editor.ts';
import { ask, askText, confirmDanger, Dialog } from '../ui/dialogs.tsx';
import { attempt, toast } from '../ui/messages.ts';
import { usePolled } from '../ui/use-polled.ts';
import { moment } from '../ui/words.ts';

const MAX_REASON_CHARACTERS = 200;
/** In hours. */
const BAN_LENGTHS = { '1 hour': 1, '1 day': 24, '1 week': 168, '30 days': 720, 'For good': 0 };

export async function askSiteBan(authoring: Authoring, room: string, { id, name }: RoomPlayer): Promise<void> {
  const ban = (form: FormData): Promise<unknown> =>
    authoring.banFromSite(room, id, {
      hours: Number(form.get('hours')) || undefined,
      reason: asOneLine(String(form.get('reason'))) || undefined,
    });
  const banned = await ask<unknown>((give) => (
    <Dialog
      title={`Ban ${name} from the site?`}
      action="Ban from the site"
      danger
      onSubmit={async (form) => give(await ban(form))}
      onCancel={() => give(null)}
    >
      <p>They are sent away from every room of every world. Their progress stays.</p>
      <label class="field">
        <span>Reason</span>
        <input name="reason" maxLength={MAX_REASON_CHARACTERS} autocomplete="off" />
      </label>
      <label class="field">
        <span>How long</span>
        <select name="hours">
          {Object.entries(BAN_LENGTHS).map(([label, hours]) => (
            <option key={label} value={hours} selected={label === '1 day'}>
              {label}
            </option>
          ))}
        </select>
      </label>
    </Dialog>
  ));
  if (banned) toast(`Banned ${name} from the site. You can lift that under Moderation.`);
}

function Moderators(): VNode {
  const { authoring } = useEditor();
  const { value, problem, refresh } = usePolled(() => authoring.moderators());
  const add = (): Promise<unknown> =>
    askText('New moderator', 'The name of their account', 'Make them a moderator', (name) =>
      authoring.addModerator(name),
    );
  const remove = async ({ id, name }: Moderator): Promise<void> => {
    const effect = 'They can no longer kick, mute or ban. Their account stays, and so do the bans that they made.';
    if (!(await confirmDanger(`Remove the moderator ${name}?`, effect, 'Remove the moderator'))) return;
    await authoring.removeModerator(id);
    toast(`${name} is no longer a moderator.`);
  };
  return (
    <section class="roster" aria-label="Moderators">
      <div class="actions">
        <button class="button primary" type="button" onClick={() => attempt(add).then(refresh)}>
          New moderator…
        </button>
        <a class="link" href={siteUrl('/moderate.html')} target="_blank" rel="noreferrer">
          Their page
        </a>
      </div>
      {problem && <p class="empty bad">{problem}</p>}
      <ul>
        {value?.moderators.map((moderator) => (
          <li key={moderator.id}>
            <span class="name">
              {moderator.name}
              <small class="byline">Since {moment(moderator.since)}</small>
            </span>
            <button class="button" type="button" onClick={() => attempt(() => remove(moderator)).then(refresh)}>
              Remove…
            </button>
          </li>
        ))}
      </ul>
      {value?.moderators.length === 0 && (
        <p class="empty">A moderator kicks, mutes and bans in every world, with their account and no editor key.</p>
      )}
    </section>
  );
}

function SiteBans(): VNode {
  const { authoring } = useEditor();
  const { value, problem, refresh } = usePolled(() => authoring.siteBans());
  const lift = async ({ id, name }: SiteBan): Promise<void> => {
    await authoring.liftSiteBan(id);
    toast(`Lifted the site ban on ${name}.`);
  };
  return (
    <section class="roster" aria-label="Site bans">
      <div class="actions">
        <h2>Site bans</h2>
      </div>
      {problem && <p class="empty bad">{problem}</p>}
      <ul>
        {value?.bans.map((ban) => (
          <li key={ban.id}>
            <span class="entry">
              {ban.name}
              {ban.reason && <span class="muted">: {ban.reason}</span>}
              <small>
                {ban.until ? `Until ${moment(ban.until)}` : 'For good'} · by {ban.by ?? 'the owner'},{' '}
                {moment(ban.madeAt)}
              </small>
            </span>
            <button class="button" type="button" data-once onClick={() => attempt(() => lift(ban)).then(refresh)}>
              Lift
            </button>
          </li>
        ))}
      </ul>
      {value?.bans.length === 0 && <p class="empty">Nobody is banned. Ban a player from their room, under Rooms.</p>}
    </section>
  );
}

/** For the owner. Both lists are the whole site's. */
export function Moderation(): VNode {
  return (
    <div class="moderation">
      <Moderators />
      <SiteBans />
    </div>
  );
}
