import type { Version } from '../answers.ts';

/** "revision 7 (version “1.2”)". */
export function versionName({ revision, name }: Version): string {
  return name ? `revision ${revision} (version “${name}”)` : `revision ${revision}`;
}
