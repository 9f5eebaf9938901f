import ts from 'typescript-service';
import type { Explanation, Language, Problem, Span, Suggestion } from './messages.ts';

/** As the tsconfig.json that `darkwind pull` writes. JavaScript gets hints, and no type errors. */
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  lib: ['lib.es2023.d.ts'],
  types: [],
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  allowImportingTsExtensions: true,
  allowJs: true,
  strict: true,
  noEmit: true,
};

/** Deep enough for a path that begins with "../". */
const nameOf = (path: string): string =>
  decodeURIComponent(new URL(path.split('/').map(encodeURIComponent).join('/'), 'file:///a/b/c/world/').pathname);

/** A member's owner, with all its type arguments, would bury its name. */
function withoutOwner(parts: ts.SymbolDisplayPart[]): ts.SymbolDisplayPart[] {
  if (!['method', 'property'].includes(parts[1]?.text ?? '')) return parts;
  let depth = 0;
  const start = parts.findIndex(({ text, kind }) => {
    depth += Number(text === '<') - Number(text === '>');
    return depth === 0 && (kind === 'methodName' || kind === 'propertyName');
  });
  return parts.slice(Math.max(start, 0));
}

function explanation(said: Pick<ts.QuickInfo, 'displayParts' | 'documentation'>): Explanation {
  return {
    signature: ts.displayPartsToString(withoutOwner(said.displayParts ?? [])),
    description: ts.displayPartsToString(said.documentation),
  };
}

export class TypeScriptLanguage implements Language {
  readonly #service: ts.LanguageService;
  #scripts = new Map<string, { text: string; version: number }>();
  #updates = 0;

  /** `library` has the texts of the standard lib.*.d.ts files, by their names. */
  constructor(library: ReadonlyMap<string, string>, api: string) {
    const fixed = new Map([...library, ['darkwind.d.ts', api]].map(([name, text]) => [`/${name}`, text]));
    const read = (name: string): string | undefined => this.#scripts.get(name)?.text ?? fixed.get(name);
    this.#service = ts.createLanguageService({
      getCompilationSettings: () => OPTIONS,
      getCurrentDirectory: () => '/',
      getDefaultLibFileName: () => '/lib.es2023.d.ts',
      getScriptFileNames: () => ['/darkwind.d.ts', ...this.#scripts.keys()],
      getScriptVersion: (name) => String(this.#scripts.get(name)?.version ?? 0),
      getScriptSnapshot: (name) =>
        read(name) === undefined ? undefined : ts.ScriptSnapshot.fromString(read(name) ?? ''),
      useCaseSensitiveFileNames: () => true,
      fileExists: (name) => read(name) !== undefined,
      readFile: read,
      readDirectory: (folder) =>
        [...this.#scripts.keys()].filter((name) => name.replace(/[^/]*$/, '') === folder.replace(/\/?$/, '/')),
    });
  }

  update(files: Map<string, string | null>): void {
    const version = ++this.#updates;
    const entry = (name: string, text: string | null) =>
      [name, (text === null && this.#scripts.get(name)) || { text: text ?? '', version }] as const;
    this.#scripts = new Map([...files].map(([path, text]) => entry(nameOf(path), text)));
  }

  problems(path: string): Problem[] {
    // What does not parse also gets type errors that would only mislead.
    const syntactic = this.#service.getSyntacticDiagnostics(nameOf(path));
    const found = syntactic.length > 0 ? syntactic : this.#service.getSemanticDiagnostics(nameOf(path));
    return found.map(({ start = 0, length = 0, category, messageText }) => ({
      from: start,
      to: start + length,
      severity: category === ts.DiagnosticCategory.Error ? 'error' : 'warning',
      message: ts.flattenDiagnosticMessageText(messageText, '\n'),
    }));
  }

  suggest(path: string, at: number): Suggestion[] {
    const entries = this.#service.getCompletionsAtPosition(nameOf(path), at, {})?.entries ?? [];
    return entries.map(({ name, sortText }) => ({ name, rank: Number.parseInt(sortText, 10) || 20 }));
  }

  explainSuggestion(path: string, at: number, name: string): Explanation | null {
    const details = this.#service.getCompletionEntryDetails(nameOf(path), at, name, {}, undefined, {}, undefined);
    return details && details.kind !== ts.ScriptElementKind.keyword ? explanation(details) : null;
  }

  explain(path: string, at: number): (Explanation & Span) | null {
    const info = this.#service.getQuickInfoAtPosition(nameOf(path), at);
    if (!info) return null;
    const { start, length } = info.textSpan;
    return { ...explanation(info), from: start, to: start + length };
  }
}
