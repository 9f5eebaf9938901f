// The states of an animation graph's layer, which only that layer's transitions name.

import { isVisible } from '../../common/text.ts';
import { asList, type JsonObject, type Value, valueAt, withKeys, withValue } from './json.ts';

export function statesOf(layer: Value): string[] {
  return asList(valueAt(layer, ['states'])).map((state) => String(valueAt(state, ['id'])));
}

export function withStateRenamed(layer: JsonObject, index: number, to: string): Value {
  const states = statesOf(layer);
  if (!isVisible(to)) throw new Error('A state needs a name.');
  if (states.includes(to) && states[index] !== to) throw new Error(`A state is already called “${to}”.`);
  const follow = (id: Value): Value => (id === states[index] ? to : id);
  const transitions = asList(layer.transitions).map((each) => {
    const { from, to: target } = each as JsonObject;
    return withKeys(each as JsonObject, { from: from && (asList(from).map(follow) as string[]), to: follow(target) });
  });
  return withValue(layer.transitions ? { ...layer, transitions } : layer, ['states', index, 'id'], to);
}
