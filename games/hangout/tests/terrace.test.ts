import { expect, type Game, test } from 'darkwind/test';

const ON_STAGE = [0, 0.6, -10];
const FAR_CORNER = [-15, 0, 13];

const tunesOf = (game: Game): boolean[] => ['nocturne-zone', 'bossa-zone'].map((id) => game.object(id).visible);

test('a voice carries a few tables away, and from the stage to everyone', (game) => {
  const [speaker, near, far] = [game.join(), game.join(), game.join()];
  speaker.teleport([3, 0, -5]);
  near.teleport([0, 0, -3]);
  far.teleport(FAR_CORNER);
  expect([near.hears(speaker), far.hears(speaker)]).toEqual([true, false]);

  speaker.walkTo(ON_STAGE);
  expect([far.hears(speaker), speaker.hears(far)]).toEqual([true, false]);
});

test('a pavilion keeps its talk in and the terrace out, but for the stage', (game) => {
  const [host, friend, neighbor, passerby] = [game.join(), game.join(), game.join(), game.join()];
  host.use('first-pavilion/setting/north-chair');
  friend.use('first-pavilion/setting/south-chair');
  neighbor.use('second-pavilion/setting/north-chair');
  passerby.walkTo([9.5, 0, -3]);
  expect([friend, neighbor, passerby].map((other) => other.hears(host))).toEqual([true, false, false]);
  expect(host.hears(passerby)).toBe(false);

  passerby.walkTo(ON_STAGE);
  expect(host.hears(passerby)).toBe(true);
});

test('the jukebox goes through its tunes, and waits for whoever is on the stage', (game) => {
  const [guest, speaker] = [game.join(), game.join('Ada')];
  expect(tunesOf(game)).toEqual([true, false]);
  guest.use('terrace-jukebox');
  expect(tunesOf(game)).toEqual([false, true]);

  speaker.walkTo(ON_STAGE);
  expect(tunesOf(game)).toEqual([false, false]);
  expect(guest.hud['on-stage'].text).toBe('Ada');
  speaker.quit();
  expect(tunesOf(game)).toEqual([false, true]);
  expect(guest.hud['on-stage']).toBe(undefined);

  guest.use('terrace-jukebox');
  expect(tunesOf(game)).toEqual([false, false]);
});

test('the lectern goes round its slides', (game) => {
  const speaker = game.join();
  const shown = [1, 2, 3].map(() => {
    speaker.use('stage-lectern');
    return game.object('stage-lectern').state.shown;
  });
  expect(shown).toEqual([1, 2, 0]);
});

test('radios reach each other anywhere and nobody else, until their holder leaves', (game) => {
  const [caller, answerer, bystander] = [game.join(), game.join(), game.join()];
  caller.use('terrace-radios');
  answerer.use('terrace-radios');
  answerer.teleport([14, 0, -12]);
  expect([answerer.hears(caller), bystander.hears(caller), caller.hears(bystander)]).toEqual([true, false, true]);

  caller.quit();
  caller.rejoin();
  expect([answerer.hears(caller), bystander.hears(caller)]).toEqual([false, true]);
});
