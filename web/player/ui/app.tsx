import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import type { Profile } from '../../bridge/messages.ts';
import { messageOf } from '../../common/api.ts';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { recallProfile, rememberProfile } from '../memory.ts';
import { preflight, type WorldInfo } from '../preflight.ts';
import { Hud } from './hud.tsx';
import { PauseMenu } from './pause-menu.tsx';
import { Satchel } from './satchel.tsx';
import { EntryScreen, FailureScreen, LoadingScreen } from './screens.tsx';
import { ScriptWindow } from './script-window.tsx';

/** A creator who tries a spot is not asked for a name. */
const TRIAL_PROFILE: Profile = { name: 'Traveler', coat: 0 };

function Playing({ game, world, profile }: { game: Game; world: WorldInfo; profile: Profile }): VNode {
  const panel = useStore(game.input.panel);
  return (
    <>
      <Hud game={game} />
      {panel === 'menu' && <PauseMenu game={game} world={world} profile={profile} />}
      {panel === 'satchel' && <Satchel game={game} />}
      <ScriptWindow game={game} />
    </>
  );
}

export function App({ game }: { game: Game }): VNode {
  const { session, input } = game;
  const [world, setWorld] = useState<WorldInfo | null>(null);
  const [profile, setProfile] = useState(() => {
    const remembered = recallProfile();
    return remembered.name ? remembered : session.options.start && TRIAL_PROFILE;
  });
  const failure = useStore(session.failure);
  const entered = useStore(session.entered);
  useErrorBoundary((error) => session.fail({ heading: 'The game has stopped', detail: messageOf(error) }));

  useEffect(() => {
    preflight(session.options).then((result) => ('heading' in result ? session.fail(result) : setWorld(result)));
  }, [session]);
  useEffect(() => {
    if (world) document.title = world.title;
    if (world) input.camera.begin(world.camera);
    if (world && profile) session.join(profile, world.pass);
  }, [session, input, world, profile]);

  const enter = (chosen: Profile): void => {
    rememberProfile(chosen);
    setProfile(chosen);
  };

  if (failure) return <FailureScreen session={session} failure={failure} />;
  if (world && !profile) return <EntryScreen session={session} world={world} onEnter={enter} />;
  if (!world || !profile || !entered) return <LoadingScreen session={session} title={world?.title} />;
  return <Playing game={game} world={world} profile={profile} />;
}
