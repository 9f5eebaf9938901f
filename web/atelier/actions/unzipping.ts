import { looksLikeScript } from '../scripts/script-files.ts';
import type { Files } from './importing.tsx';

/** Far more than all of a world's scripts may have. */
const MAX_UNPACKED_BYTES = 64 * 2 ** 20;
const ART = /\.(glb|gltf|vrma?|fbx|obj|png|jpe?g|webp|avif|ktx2|hdr|tga|ogg|mp3|wav|flac|r16)$/i;

function isWorld(json: Uint8Array): boolean {
  const text = new TextDecoder().decode(json);
  return text.includes('"places"') && text.includes('"format"');
}

/** What to import of a ZIP file: a kit whole, or else its scripts. None if it holds a world, or cannot be read. */
export async function looseFilesIn(zip: File): Promise<Files> {
  const [{ unzipSync }, buffer] = await Promise.all([import('three/addons/libs/fflate.module.js'), zip.arrayBuffer()]);
  let hasArt = false;
  let room = MAX_UNPACKED_BYTES;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (/(^|\/)(\.|node_modules\/)/.test(name)) return false;
    hasArt ||= ART.test(name);
    const isRead = looksLikeScript(name) || /\.json$/i.test(name);
    if (isRead) room -= originalSize;
    return isRead && room >= 0;
  };
  try {
    const read = Object.entries(unzipSync(new Uint8Array(buffer), { filter }));
    const scripts = read.filter(([path]) => looksLikeScript(path));
    const mayHoldWorld = ([path, bytes]: [string, Uint8Array]): boolean =>
      !looksLikeScript(path) && (/(^|\/)world\.json$/i.test(path) || isWorld(bytes));
    if (room < 0 || read.some(mayHoldWorld)) return new Map();
    if (hasArt) return new Map([[zip.name, zip]]);
    return new Map(scripts.map(([path, bytes]) => [path, new File([bytes.slice()], path)]));
  } catch {
    return new Map();
  }
}
