import { type Element, element, type Rect } from '../../screen/model.ts';
import type { Placed } from './layout.ts';
import type { View } from './view.ts';

/** A node as Android reports it: an empty field's text is its hint, and a password's is dots. */
export interface DemoNode extends Omit<Element, 'parent'> {
  children: DemoNode[];
}

function classOf(view: View): string {
  if (view.className) return view.className;
  if (view.field) return 'android.widget.EditText';
  if (view.text !== undefined) return 'android.widget.TextView';
  if (view.icon || view.photo !== undefined) return 'android.widget.ImageView';
  if (!view.children) return 'android.view.View';
  return 'android.widget.LinearLayout';
}

export function scaled(rect: Rect, factor: number): Rect {
  const at = (value: number) => Math.round(value * factor);
  return { left: at(rect.left), top: at(rect.top), right: at(rect.right), bottom: at(rect.bottom) };
}

export function nodeOf(placed: Placed, context: { app: string; density: number; focus: string | null }): DemoNode {
  const { view } = placed;
  const { id = '', field } = view;
  const { parent: _, ...fields } = element({
    text: view.text ?? '',
    desc: view.desc ?? '',
    hint: field?.hint ?? '',
    id: !id || id.includes(':') ? id : `${context.app}:id/${id}`,
    className: classOf(view),
    app: context.app,
    rect: scaled(placed.visible, context.density),
    clickable: Boolean(view.onTap || field),
    longClickable: Boolean(view.onLongPress || field),
    editable: Boolean(field),
    focused: Boolean(field) && id === context.focus,
    password: Boolean(field?.password),
    scrollable: placed.range > 0,
    selected: Boolean(view.selected),
    enabled: !view.disabled,
    checked: view.checked ?? null,
  });
  const children = placed.children.filter((child) => !child.view.pixelsOnly).map((child) => nodeOf(child, context));
  return { ...fields, children };
}

export function elementsOf(root: DemoNode): Element[] {
  const elements: Element[] = [];
  const visit = ({ children, ...fields }: DemoNode, parent: number) => {
    const index = elements.push({ ...fields, parent }) - 1;
    for (const child of children) visit(child, index);
  };
  visit(root, -1);
  return elements;
}
