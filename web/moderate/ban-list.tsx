import type { VNode } from 'preact';
import { type Desk, useFollowed } from '../common/moderation/desk.ts';
import { Listing } from '../common/moderation/listing.tsx';
import { termOf, timeOf } from '../common/moderation/words.ts';
import type { SiteBan } from '../common/site-ban.ts';

function BanRow({ desk, ban }: { desk: Desk; ban: SiteBan }): VNode {
  const name = ban.name || 'Traveler';
  const lift = (): void => {
    // It could be made again only while a room still lists the player.
    if (confirm(`Let ${name} play again?`)) void desk.act(`${name} may play again.`, `bans/${ban.id}`, 'DELETE');
  };
  return (
    <li class="row">
      <div>
        <strong>{name}</strong>, {termOf(ban.until)}
        {ban.reason && <p>{ban.reason}</p>}
        <p class="muted">
          By {ban.by ?? 'the owner'}, {timeOf(ban.madeAt)}
        </p>
      </div>
      <button class="button" type="button" data-once aria-label={`Unban ${name}`} onClick={lift}>
        Unban
      </button>
    </li>
  );
}

export function BanList({ desk }: { desk: Desk }): VNode {
  const { value, failure } = useFollowed<{ bans: SiteBan[] }>(desk, 'bans');
  return (
    <Listing
      what="bans"
      items={value?.bans ?? null}
      failure={failure}
      empty="Nobody is banned."
      textOf={(ban) => `${ban.name} ${ban.reason} ${ban.by ?? ''}`}
      row={(ban) => <BanRow key={ban.id} desk={desk} ban={ban} />}
    />
  );
}
