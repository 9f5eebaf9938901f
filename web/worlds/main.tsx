// The site's front page.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf, requestJson } from '../common/api.ts';
import { mount } from '../common/mount.ts';
import { asSentence } from '../common/text.ts';
import { type ListedWorld, worldUrl } from '../common/worlds.ts';

const REFRESH_MS = 15_000;
/** From this many on, the page offers a search. */
const MANY_WORLDS = 10;

/** Each world has a sky of its own, which stays the same from visit to visit. */
function hueOf(id: string): number {
  return [...id].reduce((hue, letter) => (hue * 37 + letter.charCodeAt(0)) % 359, 0);
}

function describePlayers(count: number): string {
  return count === 0 ? 'Nobody here now' : `${count.toLocaleString()} playing now`;
}

function WorldCard({ world }: { world: ListedWorld }): VNode {
  return (
    <li class="world" style={{ '--hue': hueOf(world.id) }}>
      <h2 dir="auto">
        <a href={worldUrl(world.id)}>{world.title || world.id}</a>
      </h2>
      {world.description && <p dir="auto">{world.description}</p>}
      <footer>
        <span class={world.players > 0 ? 'players busy' : 'players'}>{describePlayers(world.players)}</span>
        {world.needsAccount && <span>Needs an account</span>}
      </footer>
    </li>
  );
}

/** The busiest first. After that a card keeps its place, so that none moves from under a finger. */
function inOrder(worlds: ListedWorld[], shown: ListedWorld[] | null): ListedWorld[] {
  const places = new Map(shown?.map(({ id }, place) => [id, place]));
  const placeOf = ({ id }: ListedWorld): number => places.get(id) ?? places.size;
  return worlds.toSorted((a, b) => placeOf(a) - placeOf(b) || b.players - a.players);
}

function FrontPage(): VNode {
  const [worlds, setWorlds] = useState<ListedWorld[] | null>(null);
  const [problem, setProblem] = useState('');
  const [sought, setSought] = useState('');
  const load = async (): Promise<void> => {
    try {
      const answer = await requestJson<{ worlds: ListedWorld[] }>('/api/worlds');
      setWorlds((shown) => inOrder(answer.worlds, shown));
      setProblem('');
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  useEffect(() => {
    const refresh = (): void => void (document.hidden || load());
    void load();
    setInterval(refresh, REFRESH_MS);
    document.addEventListener('visibilitychange', refresh);
  }, []);

  const words = sought.trim().toLowerCase();
  const found = worlds?.filter(({ id, title, description }) =>
    `${id} ${title} ${description}`.toLowerCase().includes(words),
  );
  const players = worlds?.reduce((sum, world) => sum + world.players, 0) ?? 0;
  return (
    <main class="front">
      <header>
        <h1>Worlds</h1>
        <p class="lead">
          Play in your browser, with nothing to install.{players > 0 && ` ${describePlayers(players)}.`}
        </p>
        {worlds && (worlds.length >= MANY_WORLDS || sought) && (
          <label class="field">
            <span>Find a world</span>
            <input type="search" value={sought} onInput={(event) => setSought(event.currentTarget.value)} />
          </label>
        )}
      </header>
      {problem && (
        <div class="card" role="alert">
          <h2>The list could not be {worlds ? 'brought up to date' : 'loaded'}</h2>
          <p>{asSentence(problem)}</p>
          <button class="button" type="button" onClick={() => void load()}>
            Try again
          </button>
        </div>
      )}
      {found?.length === 0 && (
        <div class="card" role="status">
          <h2>{words ? 'No world matches that' : 'No worlds are listed yet'}</h2>
          <p class="muted">A world that is not listed still opens from its own link.</p>
        </div>
      )}
      <ul>
        {found?.map((world) => (
          <WorldCard key={world.id} world={world} />
        ))}
      </ul>
    </main>
  );
}

mount(<FrontPage />);
