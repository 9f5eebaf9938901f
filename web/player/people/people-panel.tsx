import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Person } from '../../bridge/messages.ts';
import type { Visitor } from '../../common/account/visitor.ts';
import { messageOf } from '../../common/api.ts';
import { Desk } from '../../common/moderation/desk.ts';
import { Listing } from '../../common/moderation/listing.tsx';
import { Outcome } from '../../common/moderation/outcome.tsx';
import { ReportList } from '../../common/moderation/report-list.tsx';
import { timeOf } from '../../common/moderation/words.ts';
import { useStore } from '../../common/store.ts';
import { asSentence } from '../../common/text.ts';
import type { Game } from '../game.ts';
import { passFor } from '../preflight.ts';
import type { Session } from '../session.ts';
import { Panel } from '../ui/panel.tsx';
import '../../common/moderation/moderation.css';
import '../styles/people.css';
import { PersonRow } from './person-row.tsx';
import { type Block, Safety } from './safety.ts';

const REFRESH_MS = 1000;

let onlyDesk: Desk | undefined;

/** The nearest come first, and then each keeps its row, lest one move as it is being pressed. */
function usePeople(session: Session): Person[] | null {
  const [people, setPeople] = useState<Person[] | null>(null);
  const rows = useRef(new Map<number, Person>());
  useEffect(() => {
    const unsubscribe = session.people.subscribe(() => {
      const known = rows.current;
      for (const [id, person] of known) known.set(id, { ...person, present: false });
      for (const person of session.people.get()) known.set(person.id, person);
      setPeople([...known.values()]);
    });
    const ask = (): void => session.send({ type: 'listPeople' });
    const timer = setInterval(ask, REFRESH_MS);
    ask();
    return () => {
      clearInterval(timer);
      unsubscribe();
    };
  }, [session]);
  return people;
}

function Tabs({ game, visitor }: { game: Game; visitor: Visitor }): VNode {
  const { session, chat } = game;
  onlyDesk ??= new Desk(visitor);
  const desk = onlyDesk;
  const isModerator = useStore(visitor.me).account?.moderator ?? false;
  const { room, options } = session;
  const safety = useMemo(
    () => new Safety(room, passFor(visitor.site, room, options.invitation)),
    [visitor, room, options],
  );
  const people = usePeople(session);
  const [tab, setTab] = useState('Here');
  const [opened, setOpened] = useState(0);
  const [blocks, setBlocks] = useState<Block[] | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  useEffect(() => {
    safety.blocks().then(setBlocks, (error) => setFailure(asSentence(messageOf(error))));
  }, [safety]);

  const change = (asked: Promise<Block[]>, done: string): Promise<void> =>
    asked.then(
      (changed) => {
        setBlocks(changed);
        setFailure(null);
        for (const { player } of changed) if (player) chat.forget(player);
        desk.say(done);
      },
      (error) => desk.say(asSentence(messageOf(error)), true),
    );
  const unblock = (block: Block): Promise<void> => change(safety.unblock(block), `${block.name} is no longer blocked.`);

  const personRow = (person: Person): VNode => {
    const block = blocks?.find(({ player }) => player === person.id);
    return (
      <PersonRow
        key={person.id}
        game={game}
        person={person}
        desk={isModerator ? desk : null}
        isBlocked={block !== undefined}
        isOpen={opened === person.id}
        onToggle={() => setOpened(opened === person.id ? 0 : person.id)}
        onBlock={() =>
          block
            ? unblock(block)
            : change(safety.block(person.id), `You and ${person.name} no longer hear or read each other.`)
        }
        onReport={async (reason, note) => {
          await safety.report(person.id, reason, note);
          desk.say(`The moderators have your report of ${person.name}.`);
        }}
      />
    );
  };
  const blockRow = (block: Block): VNode => (
    <li key={block.id} class="row">
      <div>
        <strong>{block.name || 'Traveler'}</strong>
        <p class="muted">Since {timeOf(block.since)}</p>
      </div>
      <button
        class="button"
        type="button"
        data-once
        aria-label={`Unblock ${block.name}`}
        onClick={() => unblock(block)}
      >
        Unblock
      </button>
    </li>
  );

  return (
    <>
      <div class="choices">
        {['Here', 'Blocked', ...(isModerator ? ['Reports'] : [])].map((name) => (
          <label key={name}>
            <input type="radio" name="people" checked={name === tab} onChange={() => setTab(name)} />
            {name}
          </label>
        ))}
      </div>
      {tab === 'Here' && (
        <Listing
          what="people"
          items={people}
          failure={null}
          empty="Nobody else is here."
          textOf={({ name }) => name}
          row={personRow}
        />
      )}
      {tab === 'Blocked' && (
        <Listing
          what="blocks"
          items={blocks}
          failure={failure}
          empty="You have blocked nobody."
          textOf={({ name }) => name}
          row={blockRow}
        />
      )}
      {tab === 'Reports' && isModerator && <ReportList desk={desk} />}
      <Outcome desk={desk} />
    </>
  );
}

export function PeoplePanel({ game }: { game: Game }): VNode {
  const visitor = useStore(game.session.visitor);
  return (
    <Panel input={game.input} title="People" closeLabel="Done" look="people">
      {visitor && <Tabs game={game} visitor={visitor} />}
    </Panel>
  );
}
