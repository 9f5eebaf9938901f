// What there is to vote for.

export interface Course {
  title: string;
  grade: 'easy' | 'tricky' | 'hard';
  /** The seconds to beat for gold, silver and bronze. */
  medals: readonly [number, number, number];
}

/** By the id of the place, which must hold the objects `ID-grid` and `ID-start`. */
export const COURSES: Record<string, Course> = {
  palms: { title: 'Palm Hop', grade: 'easy', medals: [30, 37, 50] },
  foundry: { title: 'The Foundry', grade: 'tricky', medals: [32, 44, 60] },
  spire: { title: 'Star Spire', grade: 'hard', medals: [35, 45, 65] },
};

/** A course at random, with a twist. */
export const WILD_CARD = 'Wild card';

export function titleOf(course: string): string {
  return COURSES[course]?.title ?? WILD_CARD;
}
