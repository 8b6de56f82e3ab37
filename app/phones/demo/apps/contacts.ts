import type { DemoApp, Page, Ui } from '../app.ts';
import { column, label, row } from '../view.ts';
import { avatar, button, card, heading, input, list, listRow, notice, tile, toolbar } from '../widgets.ts';

const GIVEN =
  `Aaron Bella Carlos Dana Elena Farid Grace Hugo Ines Jonas Kofi Lena Marco Nadia Oscar Priya Quinn Rosa Sam
  Tara Umar Vera Wendy Yusuf Zoe`.split(/\s+/);
const FAMILY = `Adams Baker Chen Duarte Evans Fischer Garcia Haddad Ito Jensen Khan Lopez Moreau Nair Okafor Patel
  Rivera Silva Tanaka Weber`.split(/\s+/);
/** These rows repeat the name above them: different people whose rows read the same. */
const NAMESAKES = [7, 130, 131, 342];
const BATCH = 100;

/** The 500 rows of the contact list, in order. */
export const contactNames: readonly string[] = GIVEN.flatMap((given) =>
  FAMILY.map((family) => `${given} ${family}`),
).map((_, index, names) => {
  let source = index;
  while (NAMESAKES.includes(source)) source--;
  return names[source] as string;
});

/** Places the call. */
export function callPage(ui: Ui, name: string): Page {
  ui.state.calls.push(name);
  const hangUp = button('End call', 'end_call', () => ui.pop(), { fill: 'danger' });
  return { name: 'call', build: () => notice('Phone', ['#4ade80', '#059669'], name, 'Calling…', hangUp) };
}

function contactPage(name: string, index: number): Page {
  const number = `+1 ${201 + Math.floor(index / 100)} 555 01${String(index % 100).padStart(2, '0')}`;
  const email = `${name.toLowerCase().replace(' ', '.')}@example.com`;
  return {
    name: 'contact',
    build: (ui) =>
      column(
        {},
        toolbar(ui, 'Contact'),
        list(
          'details',
          { pad: [12, 16], gap: 18 },
          row({ justify: 'centre' }, avatar(name, 104)),
          label(name, { id: 'display_name', size: 26, weight: 700, centred: true }),
          card(
            { unordered: true },
            listRow({ lead: tile('Phone', '#10b981'), title: 'Mobile', summary: number }),
            listRow({ lead: tile('Mail', '#3b82f6'), title: 'Email', summary: email }),
          ),
          button('Call', 'call', () => ui.push(callPage(ui, name))),
        ),
      ),
  };
}

function contactList(): Page {
  let loaded = BATCH;
  let loading = false;
  return {
    name: 'contacts',
    build(ui) {
      const query = ui.value('search').toLowerCase();
      const found = [...contactNames.entries()].filter(([, name]) => name.toLowerCase().includes(query));
      const more = found.length > loaded;
      const onEnd = () => {
        if (!more || loading) return;
        loading = true;
        ui.later(1.5, () => {
          loaded += BATCH;
          loading = false;
        });
      };
      const rows = found
        .slice(0, loaded)
        .map(([index, name]) =>
          listRow(
            { lead: avatar(name, 40), title: name },
            { id: 'contact', pad: [0, 20], onTap: () => ui.push(contactPage(name, index)) },
          ),
        );
      return column(
        {},
        heading('Contacts'),
        column({ pad: [4, 16] }, input('search', { hint: 'Search', onEnter() {} }, { radius: 25 })),
        list(
          query ? 'search_results' : 'contact_list',
          { scroll: { axis: 'y', onEnd } },
          ...rows,
          more && { className: 'android.widget.ProgressBar', h: 56, icon: 'LoaderCircle', colour: 'accent' },
          { h: 56, pixelsOnly: true },
        ),
      );
    },
  };
}

export const contacts: DemoApp = {
  id: 'com.android.contacts',
  label: 'Contacts',
  system: false,
  icon: 'UsersRound',
  tint: ['#38bdf8', '#2563eb'],
  open: contactList,
};
