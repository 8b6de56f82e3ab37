import { expect, test } from 'vitest';
import { demoPhones } from '../../app/phones/demo/kind.ts';
import { blind } from '../demo/by-hand.ts';
import { startTestHost } from '../support/host.ts';
import { mapViews } from './redesign.ts';
import { bench, TASKS } from './trial.ts';

test('a phone that is read by OCR alone records and replays, and is not crawled', { timeout: 240_000 }, async () => {
  const host = await startTestHost();
  try {
    const phone = await bench(host, 'pixels', { keyboard: false, size: { width: 720, height: 1600, density: 2 } });
    blind(await host.services.use(demoPhones).open({ serial: 'pixels' }));
    host.owner.answerAll('once');
    const backArrow = ['tap', { x: 60, y: 132 }];
    const { path } = await phone.record('message', [...TASKS.message, backArrow]);

    phone.reset();
    phone.device.update((state) => state.conversations.reverse());
    await phone.replay(path, { timeout: 30 });
    expect([phone.device.state.sent, phone.device.page]).toEqual([[{ to: 'Sam Rivera', text: 'On my way' }], 'inbox']);

    // Call now stands where the arrow did, and neither has any text.
    phone.reset((page) =>
      mapViews(page, (view) => (view.id === 'toolbar' ? { ...view, children: view.children.toReversed() } : view)),
    );
    await expect(phone.replay(path, { timeout: 3 })).rejects.toMatchObject({ name: 'ReplayError', data: { step: 6 } });
    expect(phone.device.state.calls).toEqual([]);

    const crawling = host.call('crawl', { package: 'Trails' }, { selector: { id: 'demo:pixels' } });
    await expect(crawling).rejects.toMatchObject({ name: 'Unsupported' });
  } finally {
    await host.close();
  }
});
