import { inert } from '../../common/inert.ts';
import { areaOf, centreOf, type Element, labelOf, type Reading } from '../../screen/model.ts';

export interface Inspected extends Element {
  /** A call that taps it. */
  python: string;
  typescript: string;
}

/** The elements worth drawing, each with its call: by its label or id where that is unique, else by its centre. */
export function inspect({ elements }: Reading): Inspected[] {
  const counts = new Map<string, number>();
  for (const { text, desc, id } of elements) {
    for (const name of new Set([text, desc, id].map((part) => part.toLowerCase())))
      counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const unique = (name: string) => name !== '' && name.length <= 80 && counts.get(name.toLowerCase()) === 1;

  function callsFor(item: Element) {
    const label = labelOf(item);
    const [python, typescript, name] = unique(label) ? ['tap_text', 'tapText', label] : ['tap_ui', 'tapUi', item.id];
    if (unique(name)) {
      const quoted = JSON.stringify(inert(name));
      return {
        python: `${python}(${quoted}, exact=True)`,
        typescript: `await ${typescript}(${quoted}, { exact: true });`,
      };
    }
    const { x, y } = centreOf(item.rect);
    const call = `tap(${Math.floor(x)}, ${Math.floor(y)})`;
    return { python: call, typescript: `await ${call};` };
  }

  return elements
    .filter((item) => areaOf(item.rect) > 0 && (labelOf(item) || item.clickable || item.editable))
    .map((item) => ({ ...item, text: inert(item.text), desc: inert(item.desc), ...callsFor(item) }));
}
