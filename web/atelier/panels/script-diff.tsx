import { structuredPatch } from 'diff';
import type { VNode } from 'preact';
import { asSentence } from '../../common/text.ts';
import { useEditor } from '../editor.ts';
import { useLoaded } from '../ui/use-loaded.ts';

const CONTEXT_LINES = 2;
const PATIENCE_MS = 2000;

interface DiffLine {
  /** In the text after, or for a line that went, in the text before. */
  number: number;
  sign: string;
  text: string;
}

/** The changed lines, in runs with their neighbours. */
function hunksBetween(before: string, after: string): DiffLine[][] {
  const patch = structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, timeout: PATIENCE_MS });
  if (!patch) throw new Error('too much of it differs to be listed');
  return patch.hunks.map(({ oldStart, newStart, lines }) => {
    let [old, next] = [oldStart, newStart];
    // The rest are remarks on the last line's end.
    return lines
      .filter((line) => /^[-+ ]/.test(line))
      .map((line) => {
        const sign = line.charAt(0);
        const number = sign === '-' ? old : next;
        if (sign !== '+') old++;
        if (sign !== '-') next++;
        return { number, sign, text: line.slice(1) };
      });
  });
}

function Line({ number, sign, text }: DiffLine): VNode {
  const Tag = sign === '+' ? 'ins' : sign === '-' ? 'del' : 'span';
  return (
    <Tag>
      <small>{number}</small>
      <b>{sign.replace('-', '−')}</b>
      <code>{text}</code>
    </Tag>
  );
}

interface ScriptDiffProps {
  /** The hashes of two texts. One that is absent counts as empty. */
  before?: string;
  after?: string;
  /** Leaves out the lines that only `before` has, for when those are shown beside it. */
  isOneSided?: boolean;
}

export function ScriptDiff({ before, after, isOneSided }: ScriptDiffProps): VNode {
  const { scripts } = useEditor();
  const { value: hunks, problem } = useLoaded(async () => {
    const read = (sha256?: string): Promise<string> | string => (sha256 ? scripts.text(sha256) : '');
    return hunksBetween(...(await Promise.all([read(before), read(after)])));
  }, [before, after]);
  if (problem) return <span class="bad">{asSentence(problem)}</span>;
  return (
    <span class="diff">
      {hunks?.map((lines, i) => (
        <span key={i} class="hunk">
          {lines.map((line, j) => (isOneSided && line.sign === '-' ? null : <Line key={j} {...line} />))}
        </span>
      ))}
    </span>
  );
}
