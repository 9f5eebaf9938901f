/** What a frame at `low` is held to. docs/rendering.md has the same. */
export const LOW_BUDGETS = { framesPerSecond: 55, draws: 600, triangles: 250_000, gpuMib: 192, engineMib: 64 };
