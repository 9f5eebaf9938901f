import { looksLikeScript } from '../scripts/script-files.ts';

/** Far more than all of a world's scripts may have. */
const MAX_UNPACKED_BYTES = 64 * 2 ** 20;

/** The scripts in a ZIP file, by their paths. None if it may hold a world, or cannot be read: the server judges those. */
export async function looseScriptsIn(zip: File): Promise<Map<string, File>> {
  const [{ unzipSync }, buffer] = await Promise.all([import('three/addons/libs/fflate.module.js'), zip.arrayBuffer()]);
  let mayHoldWorld = false;
  let room = MAX_UNPACKED_BYTES;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (/(^|\/)(\.|node_modules\/)/.test(name)) return false;
    mayHoldWorld ||= /(?<!config|package|package-lock)\.json$/i.test(name);
    if (looksLikeScript(name)) room -= originalSize;
    return looksLikeScript(name) && !mayHoldWorld && room >= 0;
  };
  try {
    const found = Object.entries(unzipSync(new Uint8Array(buffer), { filter }));
    return new Map(
      mayHoldWorld || room < 0 ? [] : found.map(([path, bytes]) => [path, new File([bytes.slice()], path)]),
    );
  } catch {
    return new Map();
  }
}
