// Which of some dropped files are scripts, and where in the world's folder each belongs.

const SCRIPT = /\.[tj]s$/;
/** What lies beside scripts in a game's folder, and is none. */
const NOT_FOR_THE_WORLD = /\.(d|test)\.[tj]s$|(^|\/)node_modules\//;
const SCRIPTS_FOLDER = /(?<=^|\/)scripts\//;

export const looksLikeScript = (file: string): boolean => SCRIPT.test(file.toLowerCase());

/** From a file's path among those that were dropped to its path in the world. Files keep their places to each other. */
export function scriptPathsOf(files: readonly string[]): Map<string, string> {
  const scripts = files.filter((file) => SCRIPT.test(file) && !NOT_FOR_THE_WORLD.test(file));
  // A folder with a world or models may also hold the tools that made them.
  const isMixed = files.some((file) => /(\.glb|\.gltf|(^|\/)world\.json)$/i.test(file));
  const wanted = scripts.filter((file) => !isMixed || !file.includes('/') || SCRIPTS_FOLDER.test(file));
  const inFolder = wanted.find((file) => SCRIPTS_FOLDER.test(file));
  const root = inFolder?.slice(0, inFolder.search(SCRIPTS_FOLDER));
  const pathOf = (file: string): string =>
    root !== undefined && file.includes('/') && file.startsWith(root) ? file.slice(root.length) : `scripts/${file}`;
  return new Map(wanted.map((file) => [file, pathOf(file)]));
}
