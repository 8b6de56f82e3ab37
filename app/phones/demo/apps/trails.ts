import type { DemoApp, Page, Ui } from '../app.ts';
import { type Child, column, type IconName, label, row } from '../view.ts';
import { button, card, heading, iconButton, list, listRow, notice, quietButton, tile, toolbar } from '../widgets.ts';

// An app for the crawler to find fault with. Each planted defect is marked.

const TINT = ['#a3e635', '#15803d'];

function page(name: string, title: string, content: (ui: Ui) => Child[]): Page {
  return {
    name,
    build: (ui) => column({}, toolbar(ui, title), list('content', { pad: [8, 16], gap: 14 }, ...content(ui))),
  };
}

function link(ui: Ui, icon: IconName, title: string, to: Page) {
  return listRow({ lead: tile(icon, TINT, 36), title }, { h: 60, onTap: () => ui.push(to) });
}

const facts = (...pairs: [string, string][]) =>
  card({}, ...pairs.map(([title, summary]) => listRow({ title, summary })));

const elevation = page('elevation', 'Elevation', () => [facts(['Highest point', '412 m'], ['Total climb', '530 m'])]);

const route = page('route', 'Coast path', (ui) => [
  { photo: 5, h: 220, radius: 22 },
  row(
    { justify: 'between' },
    label('11 km, about three hours', { colour: 'muted' }),
    // Defect: a control with no label.
    iconButton('Bookmark', '', '', () => {}),
  ),
  card({}, link(ui, 'Mountain', 'Elevation', elevation)),
  button('Share', 'share', () => ui.state.sent.push({ to: 'Everyone', text: 'Coast path' })),
]);

const routes = page('routes', 'Routes', (ui) => [card({}, link(ui, 'Route', 'Coast path', route))]);

const weather = page('weather', 'Weather', (ui) => [
  facts(['Today', 'Sunny, 18 degrees'], ['Tomorrow', 'Showers, 14 degrees']),
  // Defect: a crash.
  quietButton('Show radar', 'radar', () => ui.crash()),
]);

/** Defect: a dead end, with nothing on it to press. */
const offers: Page = { name: 'offers', build: () => notice('Hourglass', TINT, 'Coming soon', 'Nothing to see yet.') };

const terms = page('terms', 'Terms', () => [label('Walk at your own pace and shut every gate.', { lines: 3 })]);

const profile = page('profile', 'Profile', (ui) => [
  facts(['Walks', '27 this year'], ['Distance', '214 km']),
  // Defect: a touch target far under 48 units.
  row({}, { ...iconButton('Info', 'Terms', 'terms', () => ui.push(terms)), w: 20, h: 20, iconSize: 18 }),
  button('Delete account', 'delete_account', () => ui.state.sent.push({ to: 'Trails', text: 'Delete my account' }), {
    fill: 'danger',
  }),
]);

const start: Page = {
  name: 'trails',
  build: (ui) =>
    column(
      {},
      heading('Trails'),
      list(
        'content',
        { pad: [8, 16], gap: 14 },
        { photo: 3, h: 200, radius: 22 },
        card(
          {},
          link(ui, 'Map', 'Routes', routes),
          link(ui, 'CloudSun', 'Weather', weather),
          link(ui, 'Tag', 'Offers', offers),
          link(ui, 'UserRound', 'Profile', profile),
        ),
      ),
    ),
};

export const trails: DemoApp = {
  id: 'com.example.trails',
  label: 'Trails',
  system: false,
  icon: 'MountainSnow',
  tint: TINT,
  open: () => start,
};
