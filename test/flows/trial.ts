import { isDeepStrictEqual } from 'node:util';
import { demoPhones } from '../../app/phones/demo/kind.ts';

const open = (name) => ['open_app', { name }];
const tap = (query, index = 0) => ['tap_text', { query, exact: true, index }];
const type = (text) => ['type_text', { text }];

export const TASKS = {
  message: [open('Messages'), tap('Sam Rivera'), tap('Message'), type('On my way'), tap('Send')],
  'new note': [
    open('Notes'),
    tap('New note'),
    tap('Title'),
    type('Gifts'),
    tap('Start writing'),
    type('Tea'),
    tap('Save'),
  ],
  'delete note': [open('Notes'), tap('Trip ideas'), tap('Delete'), tap('Delete')],
  order: [open('Shop'), tap('Backpack'), tap('Add to cart'), tap('Checkout'), tap('Place order')],
  'dark theme': [open('Settings'), tap('Display'), tap('Dark theme')],
  about: [tap('Settings'), tap('Sound'), ['back', {}], tap('About phone')],
  call: [open('Contacts'), tap('Search'), type('Priya'), tap('Priya Chen'), tap('Call')],
  trail: [tap('Trails'), tap('Routes'), tap('Coast path'), tap('Elevation')],
};

/** A demo phone of its own, whose apps can be redesigned between runs, with the calls that record and replay on it. */
export async function bench(host, name, options = {}) {
  let restyle = (view) => view;
  let runs = 0;
  const device = await host.services
    .use(demoPhones)
    .device(name, { animationMs: 0, restyle: (view) => restyle(view), ...options });
  const taps = () => device.log.filter((record) => record.type === 'tap');
  const ending = () => structuredClone({ page: device.page, state: device.state });

  async function asAgent(work) {
    const session = host.session({ identity: `${name}-${++runs}`, selector: { id: `demo:${name}` } });
    return work(session).finally(() => session.close());
  }

  function reset(style = (view) => view) {
    restyle = style;
    device.removeAllListeners('input');
    device.reset();
  }

  const replay = (flow, args = {}) =>
    asAgent((session) => session.call('replay', { flow, self_heal: true, timeout: 1, ...args }));

  return {
    device,
    reset,
    replay,
    taps,
    record: (task, steps = TASKS[task]) =>
      asAgent(async (session) => {
        for (const [call, args] of steps) await session.call(call, args);
        const { path } = await session.call('save_flow', { name: task, path: `${name}-${runs}.trace.jsonl` });
        return { path, inputs: steps.length, taps: taps(), ending: ending() };
      }),

    /** Judged on the device alone: by what each tap really hit, and by the state that the phone ends in. */
    async trial(recorded, design) {
      reset(design.restyle);
      const dismissal = design.interrupt(device, recorded.inputs);
      const error = await replay(recorded.path).then(
        () => undefined,
        (failure) => failure,
      );
      const isMeant = (made, meant) => meant?.id === made.id && design.reword(meant.target) === made.target;
      let next = 0;
      const wrong = taps().filter((made) => {
        if (!isMeant(made, recorded.taps[next])) {
          // A dialog takes the caret away, so the field may be tapped again.
          const refocus = dismissal && isMeant(made, recorded.taps[next - 1]) && /search|text|note_/.test(made.id);
          return made.target !== dismissal && !refocus;
        }
        next++;
        return false;
      });
      const rightEnd = isDeepStrictEqual(ending(), recorded.ending);
      return { succeeded: !error && rightEnd, falseSuccess: !error && !rightEnd, wrong, error };
    },
  };
}
