import type { ComponentChild, VNode } from 'preact';

/** Rows of a name and its value. */
export function Facts({ facts }: { facts: Record<string, ComponentChild> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
