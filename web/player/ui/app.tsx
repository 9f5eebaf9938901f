import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import type { Profile } from '../../bridge/messages.ts';
import { messageOf } from '../../common/api.ts';
import { useStore } from '../../common/store.ts';
import { isUpload } from '../avatars.ts';
import type { Game } from '../game.ts';
import { recallProfile, rememberProfile } from '../memory.ts';
import { type Destination, preflight, type WorldInfo } from '../preflight.ts';
import { ClickToPlay } from './click-to-play.tsx';
import { EmoteWheel } from './emote-wheel.tsx';
import { Hud } from './hud.tsx';
import { type GamePanel, LatePanel } from './late-panel.tsx';
import { AccountDialog } from './menus/account.tsx';
import { Invitation } from './menus/invitation.tsx';
import { PauseMenu } from './menus/pause-menu.tsx';
import { AccountWantedScreen, EntryScreen, FailureScreen, LoadingScreen } from './menus/screens.tsx';
import { Satchel } from './satchel.tsx';
import { ScriptWindow } from './script-window.tsx';

const loadPeople = async (): Promise<GamePanel> => (await import('../people/people-panel.tsx')).PeoplePanel;
const loadVoice = async (): Promise<GamePanel> => (await import('../voice/voice-panel.tsx')).VoicePanel;

/** Null while the player has to be asked. A creator who tries a spot is not. */
function profileFor(world: WorldInfo, isTrial: boolean): Profile | null {
  const { name, coat, avatar } = recallProfile(world.destination.world.id);
  // An upload may have been replaced on another device, or removed.
  const profile = { name, coat, avatar: isUpload(avatar) ? (world.upload?.id ?? '') : avatar };
  return name ? profile : isTrial ? { ...profile, name: 'Traveler' } : null;
}

function Playing({ game, world, profile }: { game: Game; world: WorldInfo; profile: Profile }): VNode {
  const panel = useStore(game.input.panel);
  return (
    <>
      <Hud game={game} />
      {panel === 'menu' && <PauseMenu game={game} world={world} profile={profile} />}
      {panel === 'satchel' && <Satchel game={game} />}
      {panel === 'emotes' && <EmoteWheel game={game} />}
      {panel === 'invitation' && <Invitation game={game} destination={world.destination} />}
      {panel === 'people' && <LatePanel game={game} load={loadPeople} />}
      {panel === 'voice' && <LatePanel game={game} load={loadVoice} />}
      <ScriptWindow game={game} />
      {panel === null && <ClickToPlay />}
    </>
  );
}

function Screen({ game }: { game: Game }): VNode {
  const { session, input } = game;
  const [world, setWorld] = useState<WorldInfo | null>(null);
  const [closedDoor, setClosedDoor] = useState<Destination | null>(null);
  const [profile, setProfile] = useState<Profile | null>(null);
  const failure = useStore(session.failure);
  const entered = useStore(session.entered);
  useErrorBoundary((error) => session.fail({ heading: 'The game has stopped', detail: messageOf(error) }));

  useEffect(() => {
    void preflight(session.options, (visitor) => session.meet(visitor)).then((result) => {
      if ('heading' in result) session.fail(result);
      else if ('closedDoor' in result) setClosedDoor(result.closedDoor);
      else {
        session.upload.set(result.upload);
        setProfile(profileFor(result, session.options.start !== null));
        setWorld(result);
      }
    });
  }, [session]);
  useEffect(() => {
    if (world) document.title = world.title;
    if (world) input.camera.begin(world);
    if (world && profile) session.join(profile, world.destination);
  }, [session, input, world, profile]);

  useEffect(() => {
    if (closedDoor) document.title = closedDoor.world.title;
    game.account.isAtClosedDoor = closedDoor !== null;
  }, [game, closedDoor]);

  const enter = (chosen: Profile): void => {
    if (world) rememberProfile(world.destination.world.id, chosen);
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
