// What the code editor and its language worker say to each other. Offsets count UTF-16 units.

export interface Span {
  from: number;
  to: number;
}

export interface Problem extends Span {
  severity: 'error' | 'warning';
  message: string;
}

export interface Explanation {
  signature: string;
  description: string;
}

export interface Suggestion {
  name: string;
  /** Lower is likelier. */
  rank: number;
}

export interface Language {
  /** The world's scripts by their paths. Null stands for a text that is as it was. */
  update(files: Map<string, string | null>): void;
  problems(path: string): Problem[];
  suggest(path: string, at: number): Suggestion[];
  explainSuggestion(path: string, at: number, name: string): Explanation | null;
  explain(path: string, at: number): (Explanation & Span) | null;
}

export interface Call {
  method: keyof Language;
  args: unknown[];
}

/** Calls are answered in order. */
export type Answer = { value: unknown } | { failure: string };
