// QuickJS knows the lines of calls and operators, and names the last before a loop when it interrupts one. So a loop
// that may begin with neither is given a call on its own line.

import { parse } from 'sucrase/dist/esm/parser/index.js';
import { TokenType } from 'sucrase/dist/esm/parser/tokenizer/types.js';

const CALL = "''.at()";
const OPENING = [TokenType.parenL, TokenType.braceL, TokenType.dollarBraceL];
const CLOSING = [TokenType.parenR, TokenType.braceR];

/** The index of the bracket that closes the one at `first`. */
function closing(types: TokenType[], first: number): number {
  let depth = 0;
  for (let index = first; ; index++) {
    const type = types[index] as TokenType;
    depth += Number(OPENING.includes(type)) - Number(CLOSING.includes(type));
    if (depth === 0) return index;
  }
}

/** `while (…)` becomes `for (CALL;…;)`, and a `for` begins with it. Every line stays where it was. */
export function markLoops(code: string): string {
  if (!/\bwhile\s*\(|\bfor\s*\(.*;/.test(code)) return code;
  const { tokens } = parse(code, false, false, false);
  const types = tokens.map(({ type }) => type);
  // Each with the spacing and comments after it.
  const texts = tokens.map(({ start }, index) => code.slice(start, tokens[index + 1]?.start));
  const endsOfDo = new Set<number>();
  for (const [index, type] of types.entries()) {
    if (type === TokenType._do) {
      // Without braces, its `while` cannot be told from a loop's.
      if (types[index + 1] !== TokenType.braceL) return code;
      endsOfDo.add(closing(types, index + 1) + 1);
    } else if (type === TokenType._for && types[index + 2] === TokenType.semi) {
      texts[index + 1] += CALL;
    } else if (type === TokenType._for && types[index + 2] === TokenType._let && types[index + 4] === TokenType.eq) {
      texts[index + 2] += `$line=${CALL},`;
    } else if (type === TokenType._while && !endsOfDo.has(index)) {
      const last = closing(types, index + 1);
      texts[index] = `${texts[index]}`.replace('while', 'for');
      texts[index + 1] += `${CALL};`;
      texts[last] = `;${texts[last]}`;
    }
  }
  return code.slice(0, tokens[0]?.start) + texts.join('');
}
