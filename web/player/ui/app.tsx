import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import type { Profile } from '../../bridge/messages.ts';
import { messageOf } from '../../common/api.ts';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { recallProfile, rememberProfile } from '../memory.ts';
import { type Destination, preflight, type WorldInfo } from '../preflight.ts';
import { AccountDialog } from './account.tsx';
import { ClickToPlay } from './click-to-play.tsx';
import { Hud } from './hud.tsx';
import { Invitation } from './invitation.tsx';
import { PauseMenu } from './pause-menu.tsx';
import { Satchel } from './satchel.tsx';
import { AccountWantedScreen, EntryScreen, FailureScreen, LoadingScreen } from './screens.tsx';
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
      {panel === 'invitation' && <Invitation game={game} destination={world.destination} />}
      <ScriptWindow game={game} />
      {panel === null && <ClickToPlay />}
    </>
  );
}

function Screen({ game }: { game: Game }): VNode {
  const { session, input } = game;
  const [world, setWorld] = useState<WorldInfo | null>(null);
  const [closedDoor, setClosedDoor] = useState<Destination | null>(null);
  const [profile, setProfile] = useState(() => {
    const remembered = recallProfile();
    return remembered.name ? remembered : session.options.start && TRIAL_PROFILE;
  });
  const failure = useStore(session.failure);
  const entered = useStore(session.entered);
  useErrorBoundary((error) => session.fail({ heading: 'The game has stopped', detail: messageOf(error) }));

  useEffect(() => {
    void preflight(session.options, (visitor) => session.meet(visitor)).then((result) => {
      if ('heading' in result) session.fail(result);
      else if ('closedDoor' in result) setClosedDoor(result.closedDoor);
      else setWorld(result);
    });
  }, [session]);
  useEffect(() => {
    if (world) document.title = world.title;
    if (world) input.camera.begin(world.camera);
    if (world && profile) session.join(profile, world.destination);
  }, [session, input, world, profile]);

  useEffect(() => {
    if (closedDoor) document.title = closedDoor.world.title;
    game.account.isAtClosedDoor = closedDoor !== null;
  }, [game, closedDoor]);

  const enter = (chosen: Profile): void => {
    rememberProfile(chosen);
    setProfile(chosen);
  };

  if (failure) return <FailureScreen game={game} failure={failure} />;
  if (closedDoor) return <AccountWantedScreen game={game} destination={closedDoor} />;
  if (world && !profile) return <EntryScreen game={game} world={world} onEnter={enter} />;
  if (!world || !profile || !entered) return <LoadingScreen session={session} world={world} />;
  return <Playing game={game} world={world} profile={profile} />;
}

/** The account's dialog outlasts the screen under it: a new password puts the player out of the room. */
export function App({ game }: { game: Game }): VNode {
  return (
    <>
      <Screen game={game} />
      {useStore(game.input.panel) === 'account' && <AccountDialog game={game} />}
    </>
  );
}
