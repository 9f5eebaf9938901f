import type { VNode } from 'preact';
import { isObject, type Value } from '../world/json.ts';

/** Of one value, so that a whole place does not flood the page. */
const MAX_SHOWN_CHARACTERS = 600;

function plainly(value: Value): string {
  if (isObject(value))
    return Object.entries(value)
      .map(([key, entry]) => `${key}: ${nested(entry)}`)
      .join('; ');
  return Array.isArray(value) ? value.map(nested).join(', ') : String(value);
}

const nested = (value: Value): string => (typeof value === 'object' ? `(${plainly(value)})` : plainly(value));

export function ValueText({ value, absent = 'not set' }: { value: Value; absent?: string }): VNode {
  if (value === undefined) return <i class="muted">{absent}</i>;
  const text = plainly(value);
  return (
    <span class="value">
      {/^#[0-9a-f]{6}$/i.test(text) && <i class="swatch" style={{ background: text }} />}
      {text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}…` : text}
    </span>
  );
}
