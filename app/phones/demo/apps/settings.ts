import type { DemoApp, Page, Ui } from '../app.ts';
import type { DemoState } from '../state.ts';
import { column, type IconName, type View } from '../view.ts';
import { card, heading, list, listRow, tile, toggle, toolbar } from '../widgets.ts';

interface Section {
  link: string;
  title: string;
  icon: IconName;
  tint: string;
  switches?: (keyof DemoState['switches'])[];
  facts?(ui: Ui): [title: string, summary: string][];
}

const GROUPS: Section[][] = [
  [
    {
      link: 'wifi',
      title: 'Network & internet',
      icon: 'Wifi',
      tint: '#3b82f6',
      switches: ['Wi-Fi', 'Airplane mode'],
      facts: ({ state }) => [['Network', state.switches['Wi-Fi'] ? 'Harbour Guest' : 'Not connected']],
    },
    { link: 'bluetooth', title: 'Connected devices', icon: 'Bluetooth', tint: '#6366f1', switches: ['Bluetooth'] },
  ],
  [
    {
      link: 'apps',
      title: 'Apps',
      icon: 'LayoutGrid',
      tint: '#8b5cf6',
      facts: ({ apps }) => apps.map((app) => [app.label, app.id]),
    },
    { link: 'display', title: 'Display', icon: 'Sun', tint: '#f59e0b', switches: ['Dark theme', 'Auto-rotate'] },
    { link: 'sound', title: 'Sound', icon: 'Volume2', tint: '#ec4899', switches: ['Do Not Disturb'] },
    {
      link: 'battery',
      title: 'Battery',
      icon: 'BatteryFull',
      tint: '#10b981',
      switches: ['Battery Saver'],
      facts: () => [['Level', '100%']],
    },
  ],
  [
    { link: 'date', title: 'Date & time', icon: 'Clock', tint: '#0ea5e9', switches: ['Automatic time'] },
    {
      link: 'accessibility',
      title: 'Accessibility',
      icon: 'PersonStanding',
      tint: '#f97316',
      switches: ['High contrast'],
    },
    {
      link: 'about',
      title: 'About phone',
      icon: 'Info',
      tint: '#64748b',
      facts: () => [
        ['Device name', 'Demo phone'],
        ['Model', 'Harness One'],
        ['Android version', '15'],
        ['Storage', '41 GB of 128 GB used'],
        ['Build number', 'DEMO.250101.001'],
      ],
    },
  ],
];

export const settingsSections = ['settings', ...GROUPS.flat().map(({ link }) => link)];

function switchRow({ state: { switches } }: Ui, title: keyof DemoState['switches']): View {
  const onTap = () => {
    switches[title] = !switches[title];
  };
  return listRow({ title, trail: toggle(switches[title]) }, { h: 64, onTap });
}

function sectionPage(section: Section): Page {
  return {
    name: section.link,
    build: (ui) =>
      column(
        {},
        toolbar(ui, section.title),
        list(
          'recycler_view',
          { pad: [8, 16], gap: 14 },
          section.switches && card({ unordered: true }, ...section.switches.map((name) => switchRow(ui, name))),
          section.facts &&
            card({ unordered: true }, ...section.facts(ui).map(([title, summary]) => listRow({ title, summary }))),
        ),
      ),
  };
}

const top: Page = {
  name: 'settings',
  build(ui) {
    const trail: View = { icon: 'ChevronRight', w: 18, h: 18, iconSize: 18, colour: 'line', pixelsOnly: true };
    const sectionRow = (section: Section) =>
      listRow(
        { lead: tile(section.icon, section.tint, 36), title: section.title, trail },
        { h: 62, onTap: () => ui.push(sectionPage(section)) },
      );
    const groups = GROUPS.map((group) => card({ unordered: true }, ...group.map(sectionRow)));
    return column(
      {},
      heading('Settings'),
      list('recycler_view', { pad: [8, 16], gap: 14, unordered: true }, ...groups),
    );
  },
};

export const settings: DemoApp = {
  id: 'com.android.settings',
  label: 'Settings',
  system: true,
  icon: 'Settings',
  tint: ['#94a3b8', '#475569'],
  open(link) {
    const section = GROUPS.flat().find((candidate) => candidate.link === link);
    return section ? sectionPage(section) : top;
  },
};
