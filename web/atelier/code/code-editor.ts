// CodeMirror, on whichever script is open. This module and all that it imports are downloaded only once one is.

import { acceptCompletion } from '@codemirror/autocomplete';
import { indentWithTab } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, linter, openLintPanel } from '@codemirror/lint';
import { Annotation, type ChangeSpec, EditorState, type Extension, Transaction } from '@codemirror/state';
import { EditorView, keymap, tooltips } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup } from 'codemirror';
import { diffLines } from 'diff';
import { Store } from '../../common/store.ts';
import type { Editor } from '../editor.ts';
import { findScript, scriptPath } from '../world/scripts.ts';
import { hints } from './hints.ts';
import { LanguageClient, type Source } from './language-client.ts';

const CHECK_DELAY_MS = 400;
const DIFF_PATIENCE_MS = 200;

/** Marks what the creator did not type: a colleague's save, an undo of the draft's, a restore. */
const fromDraft = Annotation.define<true>();
/** Marks that the script's surroundings have changed, so that it is checked again. */
const recheck = Annotation.define<true>();

/** Line by line, so that the cursor and the editor's own undo steps stay with their text. */
function changesBetween(old: string, next: string): ChangeSpec {
  const parts = diffLines(old, next, { timeout: DIFF_PATIENCE_MS });
  if (!parts) return { from: 0, to: old.length, insert: next };
  let at = 0;
  return parts.flatMap(({ added, removed, value }): ChangeSpec[] => {
    if (added) return [{ from: at, insert: value }];
    at += value.length;
    return removed ? [{ from: at - value.length, to: at }] : [];
  });
}

export class CodeEditor {
  /** How many problems the open script has. */
  readonly checked = new Store<number | 'checking' | 'unavailable'>('checking');
  readonly #editor: Editor;
  readonly #language: LanguageClient;
  readonly #view = new EditorView();
  /** By path, the scripts that have been open, with their cursors and undo steps. */
  readonly #states = new Map<string, EditorState>();
  #path: string | null = null;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#language = new LanguageClient(editor.scripts);
    editor.scripts.open.subscribe(() => this.#follow());
    for (const store of [editor.stage.fault, editor.draft.state])
      store.subscribe(() => this.#path !== null && this.#view.dispatch({ annotations: recheck.of(true) }));
    // A message that comes up beneath it must not push the cursor out of sight.
    new ResizeObserver(() => this.#view.hasFocus && this.focus()).observe(this.element);
    this.#follow();
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  /** Takes the keyboard, at that line or else where the cursor was. */
  focus(line?: number): void {
    const { doc, selection } = this.#view.state;
    const wanted = line === undefined ? undefined : doc.line(Math.max(Math.min(line, doc.lines), 1));
    const anchor = wanted ? wanted.from + wanted.text.search(/\S|$/) : selection.main.head;
    const effects = EditorView.scrollIntoView(anchor, { y: wanted ? 'center' : 'nearest' });
    this.#view.dispatch({ selection: wanted && { anchor }, effects });
    this.#view.focus();
  }

  showProblems(): void {
    openLintPanel(this.#view);
  }

  /** At once, and not on the next render, so that no key can fall on a text that is out of date. */
  #follow(): void {
    const view = this.#view;
    const { script, text } = this.#editor.scripts.open.get() ?? {};
    const path = script && text !== undefined ? scriptPath(script) : null;
    if (path !== this.#path) {
      if (this.#path !== null) this.#states.set(this.#path, view.state);
      this.#path = path;
      this.checked.set('checking');
      // Completion's timers outlive their state, and throw in one that lacks its fields.
      const extensions = path === null ? [basicSetup, EditorState.readOnly.of(true)] : this.#extensions(path);
      view.setState(this.#states.get(path ?? '') ?? EditorState.create({ doc: text, extensions }));
    }
    const old = view.state.doc.toString();
    if (text === undefined || text === old) return;
    const annotations = [fromDraft.of(true), Transaction.addToHistory.of(false)];
    view.dispatch({ changes: changesBetween(old, text), annotations });
  }

  #extensions(path: string): Extension {
    const { scripts } = this.#editor;
    const sourceOf = ({ doc }: EditorState): Source => ({ path, text: doc.toString() });
    return [
      keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab]),
      basicSetup,
      javascript({ typescript: true }),
      syntaxHighlighting(classHighlighter),
      hints(this.#language, sourceOf),
      linter(({ state }) => this.#check(sourceOf(state), state), {
        delay: CHECK_DELAY_MS,
        needsRefresh: ({ transactions }) => transactions.some((each) => each.annotation(recheck)),
      }),
      tooltips({ position: 'fixed' }),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ 'aria-label': `Text of ${path}`, 'aria-describedby': 'code-keys' }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(fromDraft)))
          scripts.type(state.doc.toString());
      }),
      EditorView.domEventHandlers({
        blur: () => void scripts.handIn(),
        // The page imports them. The editor would paste their bytes as well.
        drop: ({ dataTransfer }) => dataTransfer?.types.includes('Files') ?? false,
      }),
    ];
  }

  async #check(source: Source, { doc }: EditorState): Promise<Diagnostic[]> {
    const found = await this.#language.ask('problems', source).catch(() => null);
    const problems: Diagnostic[] = [...(found ?? [])];
    // The engine also runs the top level, and so finds what no type tells.
    const { stage, scripts, world } = this.#editor;
    const { code, cause = '' } = stage.fault.get() ?? {};
    const script = code && findScript(world, code.script);
    if (script && scriptPath(script) === source.path && !scripts.typedIn(script)) {
      const { from, to, text } = doc.line(Math.min(code.line ?? 1, doc.lines));
      if (!problems.some((problem) => problem.from <= to && problem.to >= from))
        problems.push({ from: from + text.search(/\S|$/), to, severity: 'error', message: cause });
    }
    if (source.path === this.#path) this.checked.set(found ? problems.length : 'unavailable');
    return problems;
  }
}
