import { Parser } from 'htmlparser2';
import { HarnessError } from '../../common/errors.ts';
import { areaOf, type Element, element, labelOf, type Rect } from '../../screen/model.ts';

const MAX_NODES = 50_000;
const MAX_DEPTH = 1000;
const PREFIX = 'XCUIElementType';

const FIELD = /^(TextField|SecureTextField|SearchField|TextView)$/;
const TOGGLE = /^(Switch|Toggle|CheckBox|RadioButton)$/;
const CONTROL = /^(Button|Cell|Link|Icon|Key|Tab|MenuItem|Slider|Stepper|PickerWheel)$/;
const SCROLLER = /^(Table|CollectionView|ScrollView|WebView)$/;
const MODAL = /^(Alert|Sheet)$/;

interface Node {
  type: string;
  attributes: Record<string, string>;
  children: Node[];
}

export interface Source {
  /** In points. While an alert is up, it alone. */
  elements: Element[];
  screen: Rect;
  app: { id: string | undefined; label: string };
  keyboard: Rect | null;
  hasAlert: boolean;
}

export function treeUnavailable(cause: string): HarnessError {
  return new HarnessError(
    'TreeUnavailable',
    `The iPhone's elements could not be read (${cause}). Try again, or use ocr_pixels().`,
  );
}

function parseNodes(xml: string): Node[] {
  const all: Node[] = [];
  const open: Node[] = [];
  let whole = false;
  const handlers = {
    onopentag(name: string, attributes: Record<string, string>) {
      if (all.length === MAX_NODES) throw treeUnavailable(`there are more than ${MAX_NODES}`);
      if (open.length === MAX_DEPTH) throw treeUnavailable(`they are nested more than ${MAX_DEPTH} deep`);
      const node = { type: name.replace(PREFIX, ''), attributes, children: [] };
      open.at(-1)?.children.push(node);
      open.push(node);
      all.push(node);
    },
    onclosetag(_name: string, implied: boolean) {
      open.pop();
      whole = open.length === 0 && !implied;
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
  if (!whole) throw treeUnavailable('the source is empty or was cut short');
  return all;
}

function rectOfNode({ attributes }: Node): Rect {
  const [x = 0, y = 0, w = 0, h = 0] = ['x', 'y', 'width', 'height'].map((name) => Number(attributes[name]));
  const usable = [x, y, w, h].every((value) => Math.abs(value) < 1e9);
  return usable ? { left: x, top: y, right: x + w, bottom: y + h } : { left: 0, top: 0, right: 0, bottom: 0 };
}

const shows = (node: Node) => node.attributes.visible !== 'false' && areaOf(rectOfNode(node)) > 0;

function elementOf(node: Node, parent: number): Element {
  const { type, attributes } = node;
  const { name = '', label = '', value = '', placeholderValue = '', traits = '' } = attributes;
  // Older builds give no traits. In newer ones a text view that is only read says so there.
  const editable = FIELD.test(type) && !traits.includes('StaticText');
  const toggle = TOGGLE.test(type);
  const valueIsText = FIELD.test(type) || type === 'PickerWheel';
  return element({
    text: valueIsText ? value : label || (type === 'StaticText' ? value : ''),
    desc: valueIsText ? label : '',
    hint: editable ? placeholderValue : '',
    // The name falls back on the label where there is no identifier.
    id: name === label ? '' : name,
    className: PREFIX + type,
    rect: rectOfNode(node),
    parent,
    clickable: editable || toggle || CONTROL.test(type) || /\b(Button|Link)\b/.test(traits),
    editable,
    password: type === 'SecureTextField',
    scrollable: SCROLLER.test(type),
    selected: traits.includes('Selected') || (type === 'Button' && value === '1'),
    enabled: attributes.enabled !== 'false',
    checked: toggle ? value === '1' : null,
  });
}

/** iOS repeats a label on every wrapper around it, and again inside a button. Each is kept once, on what takes the tap. */
function flatten(root: Node): Element[] {
  const elements: Element[] = [];
  const visit = (node: Node, parent: number, said: string): boolean => {
    const item = shows(node) ? elementOf(node, parent) : undefined;
    const index = item ? elements.push(item) - 1 : parent;
    if (item && !item.clickable && item.text === said) item.text = '';
    const inner = item?.clickable ? labelOf(item) : said;
    const labelledInside = node.children.map((child) => visit(child, index, inner)).includes(true);
    if (item && !item.clickable && (labelledInside || node.type === 'Application')) item.text = '';
    return labelledInside || (item !== undefined && labelOf(item) !== '');
  };
  visit(root, -1, '');
  return elements;
}

/** Reads the XML of `GET /source`. Hidden nodes are left out. */
export function parseSource(xml: string): Source {
  const nodes = parseNodes(xml);
  const application = nodes.find(({ type }) => type === 'Application');
  if (!application || areaOf(rectOfNode(application)) === 0) throw treeUnavailable('the source holds no app');
  const alert = nodes.findLast((node) => MODAL.test(node.type) && shows(node));
  const keyboard = nodes.find((node) => node.type === 'Keyboard' && shows(node));
  return {
    elements: flatten(alert ?? application),
    screen: rectOfNode(application),
    app: { id: application.attributes.bundleId, label: application.attributes.label?.trim() ?? '' },
    keyboard: keyboard ? rectOfNode(keyboard) : null,
    hasAlert: alert !== undefined,
  };
}
