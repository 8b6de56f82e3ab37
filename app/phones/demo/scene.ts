import { clockText } from './apps/launcher.ts';
import { type Keys, keyboardView } from './keyboard.ts';
import { flatten, type Placed, place } from './layout.ts';
import type { Activity, System } from './system.ts';
import { charactersOf } from './text.ts';
import { column, type IconName, label, row, type View } from './view.ts';
import { dialogView } from './widgets.ts';

const STATUS_BAR = 36;
const GESTURE_BAR = 20;

/** The whole screen at one moment, laid out. */
export interface Scene {
  width: number;
  height: number;
  dark: boolean;
  activity: Activity;
  page: Placed;
  /** The scrim, whose one child is the dialog. */
  dialog: Placed | undefined;
  keyboard: Placed | undefined;
  bars: Placed;
  /** The field with the caret, and how many of its shown characters lie before that. */
  caret: { field: Placed; index: number; allSelected: boolean } | undefined;
}

export interface SceneOptions {
  width: number;
  height: number;
  /** Undefined while there is to be no keyboard. */
  keys: Keys | undefined;
  restyle(view: View): View;
}

function shown(text: string, view: View): string {
  return view.field?.password ? '•'.repeat(charactersOf(text).length) : text;
}

function withValues(view: View, activity: Activity): View {
  if (!view.field) return { ...view, children: view.children?.map((child) => withValues(child, activity)) };
  const text = shown(activity.editor(view.id ?? '').text, view);
  return text ? { ...view, text } : { ...view, text: view.field.hint, colour: 'muted' };
}

function bars(system: System, colour: string): View {
  const { switches } = system.state;
  const glyph = (icon: IconName, w = 16): View => ({ icon, w, h: w, iconSize: w, colour });
  return column(
    { justify: 'between' },
    row(
      { h: STATUS_BAR, pad: [0, 24], gap: 6 },
      label(clockText(system.now()), { size: 14, weight: 600, colour, grow: true }),
      switches['Do Not Disturb'] && glyph('Moon'),
      switches.Bluetooth && glyph('Bluetooth'),
      switches['Wi-Fi'] && glyph('Wifi'),
      glyph(switches['Airplane mode'] ? 'Plane' : 'Signal'),
      glyph('BatteryFull', 21),
    ),
    row({ h: GESTURE_BAR, justify: 'centre' }, { w: 108, h: 4, radius: 2, fill: colour }),
  );
}

export function sceneOf(system: System, { width, height, keys, restyle }: SceneOptions): Scene {
  const { activity } = system;
  const screen = { left: 0, top: 0, right: width, bottom: height };
  const put = (view: View, rect = screen) => place(view, rect, activity.offsets);
  const keysHeight = keys && activity.focus ? Math.min(216, height * 0.42) : 0;
  const keysTop = height - GESTURE_BAR - keysHeight;
  const content = withValues(restyle(activity.page.build(system)), activity);
  const page = put(
    column(
      { className: 'android.widget.FrameLayout', fill: activity.page.backdrop ?? 'page' },
      { h: STATUS_BAR, pixelsOnly: true },
      { ...content, h: keysTop - STATUS_BAR },
    ),
  );
  const dialog = activity.dialogs.at(-1);
  const scrim: View = { fill: '#0b102073', align: 'centre', justify: 'centre' };
  const field = flatten(page).find(({ view }) => view.field && view.id === activity.focus);
  const editor = activity.editor(activity.focus ?? '');
  return {
    width,
    height,
    dark: system.state.switches['Dark theme'],
    activity,
    page,
    dialog: dialog && put(column(scrim, restyle(dialogView(dialog, () => system.closeDialog())))),
    keyboard:
      keys && keysHeight
        ? put(column({ fill: 'well' }, keyboardView(keys, width, keysHeight)), { ...screen, top: keysTop })
        : undefined,
    bars: put(bars(system, activity.page.backdrop ? '#fff' : 'ink')),
    caret: field && { field, index: shown(editor.before, field.view).length, allSelected: editor.allSelected },
  };
}
