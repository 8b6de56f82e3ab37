import type { DemoDevice } from '../../../app/phones/demo/device.ts';
import type { DemoNode } from '../../../app/phones/demo/tree.ts';

const quote = (value) => String(value).replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

function tag(type, { left, top, right, bottom }, attributes = {}, children = []) {
  const all = { type: `XCUIElementType${type}`, enabled: true, visible: true, ...attributes };
  const listed = Object.entries({ ...all, x: left, y: top, width: right - left, height: bottom - top })
    .filter(([, value]) => value !== '' && value !== undefined)
    .map(([name, value]) => `${name}="${quote(value)}"`);
  const head = `<XCUIElementType${type} ${listed.join(' ')}`;
  return children.length ? `${head}>\n${children.join('\n')}\n</XCUIElementType${type}>` : `${head}/>`;
}

function typeOf(node: DemoNode) {
  if (node.editable) return node.password ? 'SecureTextField' : 'TextField';
  if (node.checked !== null) return 'Switch';
  if (node.scrollable) return 'Table';
  if (node.id.endsWith('/icon') && node.clickable) return 'Icon';
  if (node.clickable) return node.children.length > 1 ? 'Cell' : 'Button';
  if (node.text) return 'StaticText';
  return node.className.includes('Image') ? 'Image' : 'Other';
}

const firstLabel = (node: DemoNode) => node.text || node.desc || node.children.map(firstLabel).find(Boolean) || '';

function nodeXml(node: DemoNode, type = typeOf(node)) {
  const named = ['Icon', 'Button', 'Alert'].includes(type);
  const label = node.editable ? node.desc : named ? firstLabel(node) : node.text || node.desc;
  const value = node.checked === null ? node.text : Number(node.checked);
  const attributes = { name: node.id.split('/').at(-1) || label, label, value, enabled: node.enabled };
  const children = node.children.map((child) => nodeXml(child));
  return tag(type, node.rect, { ...attributes, placeholderValue: node.hint }, children);
}

const screenOf = (device: DemoDevice) => ({ left: 0, top: 0, right: device.width, bottom: device.height });

/** The demo phone's tree is the dialog alone while one is up, and a dialog never starts at the screen's left edge. */
export const showsDialog = (device: DemoDevice) => device.tree().rect.left > 0;

export const dialogText = (device: DemoDevice) => firstLabel(device.tree());

/** `GET /source` as WebDriverAgent writes it. With `blank`, the app as it is behind one of the system's alerts. */
export function sourceOf(device: DemoDevice, app: { bundleId?: string; label: string }, { blank = false } = {}) {
  const screen = screenOf(device);
  const content = blank
    ? tag('StaticText', screen, { label: 'Behind the alert' })
    : nodeXml(device.tree(), showsDialog(device) ? 'Alert' : 'Other');
  const keys = ['q', 'a', 'space', 'enter'].flatMap((key) => {
    const rect = device.keyRect(key);
    return rect ? [tag('Key', rect, { name: key, label: key })] : [];
  });
  const windows = [
    tag('Window', screen, {}, [content]),
    ...(device.keyboard ? [tag('Window', screen, {}, [tag('Keyboard', device.keyboard, {}, keys)])] : []),
    tag('Window', screen, { visible: false }, [tag('StaticText', screen, { label: 'Hidden', visible: false })]),
  ];
  const application = tag('Application', screen, { name: app.label, ...app }, windows);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${application}\n`;
}
