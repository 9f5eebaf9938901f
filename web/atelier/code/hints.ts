// Completion and hover, from the language service.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import type { EditorState, Extension } from '@codemirror/state';
import { hoverTooltip, type Tooltip } from '@codemirror/view';
import type { LanguageClient, Source } from './language-client.ts';
import type { Explanation } from './messages.ts';

const WORD = /[\p{ID_Continue}$]*/u;
/** What is worth a list even before a letter is typed: a member, or one of some texts in quotes. */
const OPENERS = /(?<![.\d])\.$|[(,:=[ ]['"]$/;

function card({ signature, description }: Explanation): HTMLElement {
  const element = Object.assign(document.createElement('div'), { className: 'explanation' });
  element.append(Object.assign(document.createElement('code'), { textContent: signature }));
  if (description) element.append(Object.assign(document.createElement('p'), { textContent: description }));
  return element;
}

/** Without the service there are no hints. The checker is the one to say so. */
export function hints(language: LanguageClient, sourceOf: (state: EditorState) => Source): Extension {
  const complete = async (context: CompletionContext): Promise<CompletionResult | null> => {
    const { pos } = context;
    const from = context.matchBefore(WORD)?.from ?? pos;
    if (from === pos && !context.explicit && !context.matchBefore(OPENERS)) return null;
    const source = sourceOf(context.state);
    const suggestions = await language.ask('suggest', source, pos).catch(() => []);
    const options = suggestions.map(
      ({ name, rank }): Completion => ({
        label: name,
        boost: -rank,
        info: async () => {
          const said = await language.ask('explainSuggestion', source, pos, name).catch(() => null);
          return said && card(said);
        },
      }),
    );
    return { from, options, validFor: new RegExp(`^${WORD.source}$`, WORD.flags) };
  };
  const explain = async ({ state }: { state: EditorState }, at: number): Promise<Tooltip | null> => {
    const said = await language.ask('explain', sourceOf(state), at).catch(() => null);
    return said && { pos: said.from, end: said.to, above: true, create: () => ({ dom: card(said) }) };
  };
  return [autocompletion({ override: [complete], icons: false }), hoverTooltip(explain)];
}
