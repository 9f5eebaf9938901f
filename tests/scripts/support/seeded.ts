export type Pick = <T>(choices: readonly T[]) => T;

export function seeded(seed: number): Pick {
  // Near seeds would begin alike.
  let state = Math.imul(seed, 0x9e3779b1);
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}
