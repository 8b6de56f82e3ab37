import type { DemoApp, Page, Ui } from '../app.ts';
import { column, label, row, type View } from '../view.ts';
import { card, heading, input, list, listRow, tile } from '../widgets.ts';

const WALLPAPER = ['#16205c', '#3f2f96', '#8f3a94', '#d9586a'];
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

export function clockText(now: Date): string {
  return `${now.getHours()}:${String(now.getMinutes()).padStart(2, '0')}`;
}

/** Not in the tree, which therefore changes only when `revision` rises. */
function clock(now: Date): View {
  return column(
    { pixelsOnly: true },
    label(clockText(now), { size: 68, weight: 600, colour: '#fff', centred: true, h: 78 }),
    label(`${DAYS[now.getDay()]}, ${now.getDate()} ${MONTHS[now.getMonth()]}`, { colour: '#fff', centred: true }),
  );
}

function appIcon(ui: Ui, app: DemoApp): View {
  return column(
    { id: 'icon', w: 82, h: 92, gap: 9, align: 'centre', justify: 'centre', onTap: () => ui.launch(app) },
    { ...tile(app.icon, app.tint, 56), shadow: true },
    label(app.label, { id: 'label', size: 13, weight: 500, colour: '#fff', centred: true }),
  );
}

function appRows(ui: Ui, apps: readonly DemoApp[]): View[] {
  return apps.map((app) =>
    listRow({ lead: tile(app.icon, app.tint), title: app.label }, { h: 60, onTap: () => ui.launch(app) }),
  );
}

const home: Page = {
  name: 'home',
  backdrop: WALLPAPER,
  build(ui) {
    const across = Math.floor((ui.width - 16) / 82);
    const rows = Array.from({ length: Math.ceil(ui.apps.length / across) }, (_, index) =>
      row({ unordered: true }, ...ui.apps.slice(index * across, (index + 1) * across).map((app) => appIcon(ui, app))),
    );
    return column(
      { id: 'workspace', pad: [14, 0], gap: 16, align: 'centre' },
      column({ grow: true, w: ui.width, justify: 'centre' }, clock(ui.now())),
      column({ id: 'apps_grid', gap: 8, unordered: true }, ...rows),
      row(
        {
          id: 'search_bar',
          w: 312,
          h: 50,
          pad: [0, 18],
          gap: 12,
          radius: 25,
          fill: '#1a103f59',
          onTap: () => ui.push(appSearch),
        },
        { icon: 'Search', w: 20, h: 20, iconSize: 20, colour: '#fff' },
        label('Search', { colour: '#fff' }),
      ),
    );
  },
};

export const appSearch: Page = {
  name: 'search',
  focus: 'search_apps',
  build(ui) {
    const query = ui.value('search_apps').trim().toLowerCase();
    const found = ui.apps.filter((app) => app.label.toLowerCase().includes(query));
    const onEnter = () => found[0] && ui.launch(found[0]);
    return column(
      { pad: [12, 16], gap: 12 },
      input('search_apps', { hint: 'Search apps', onEnter }, { radius: 25 }),
      list('results', {}, found.length ? card({}, ...appRows(ui, found)) : label('No results', { centred: true })),
    );
  },
};

export const recents: Page = {
  name: 'recents',
  build: (ui) =>
    column({}, heading('Recent apps'), list('overview', { pad: [0, 16] }, card({}, ...appRows(ui, ui.recent)))),
};

export const lockScreen: Page = {
  name: 'lock',
  backdrop: WALLPAPER,
  build: (ui) =>
    column(
      { id: 'keyguard_root', pad: [48, 0], gap: 12, onSwipe: (direction) => direction === 'up' && ui.unlock() },
      { icon: 'Lock', desc: 'Device locked', id: 'lock_icon', h: 32, colour: '#fff' },
      clock(ui.now()),
      { grow: true },
      label('Swipe up to unlock', { id: 'keyguard_indication_text', colour: '#fff', centred: true }),
    ),
};

export const launcher: DemoApp = {
  id: 'com.android.launcher3',
  label: 'Home',
  system: true,
  icon: 'House',
  tint: WALLPAPER,
  open: (link) => [appSearch, recents].find((page) => page.name === link) ?? home,
};
