import { describe, expect, test } from 'vitest';
import { blind } from '../demo/by-hand.ts';
import { hosts } from './support.ts';

const start = hosts();
const tap = (query) => ['tap_text', { query }];
const exactly = (query) => ['tap_text', { query, exact: true }];
const type = (text) => ['type_text', { text }];

/** Each task, and the only prompts that it may raise. */
const tasks = {
  'send a message': [[tap('Messages'), tap('Sam'), exactly('Message'), type('On my way'), exactly('Send')], ['send']],
  'send with Enter': [[tap('Messages'), tap('Book club'), exactly('Message'), type('Ready\n')], ['send']],
  'search the chats': [
    [tap('Messages'), tap('Search'), type('Pri'), ['clear_text'], type('Mum\n'), tap('tomatoes')],
    [],
  ],
  'write a note': [
    [
      tap('Notes'),
      tap('New note'),
      tap('Title'),
      type('Packing'),
      tap('Start writing'),
      type('Socks\nHat'),
      tap('Save'),
    ],
    [],
  ],
  'read the settings': [[tap('Settings'), tap('Display'), ['back'], ['scroll'], tap('About phone'), tap('Model')], []],
  'change a setting': [[tap('Settings'), tap('Display'), tap('Dark theme')], ['setting']],
  'find a contact': [
    [tap('Contacts'), ['scroll'], ['scroll', { direction: 'up' }], ['swipe', { direction: 'up' }]],
    [],
  ],
  buy: [
    [tap('Shop'), tap('Audio'), tap('Speaker'), tap('Buy now'), tap('Place order'), tap('Keep browsing')],
    ['pay', 'pay'],
  ],
  'fill the cart': [[tap('Shop'), tap('Desk lamp'), tap('Add to cart')], []],
  'enter an email address': [[tap('Account'), tap('Email'), type('robin@example.com'), tap('Password')], []],
};

describe.each(['a tree', 'OCR alone'])('with %s', (form) => {
  test.each(Object.keys(tasks))('%s prompts only where it must', async (name) => {
    const mirrored = form === 'OCR alone';
    const { phone, owner, session } = await start({
      device: { keyboard: !mirrored, size: { width: 720, height: 1600, density: 2 } },
    });
    if (mirrored) blind(phone);
    await owner.command('consent.setPolicy', { thumbnailDays: 0 });
    const asked = [];
    void owner.topic('consent.prompts', ({ prompts: [first] }) => {
      if (first && !asked.some(({ id }) => id === first.id)) asked.push(first);
    });
    owner.answerAll('once');
    const agent = session();
    const [steps, kinds] = tasks[name];
    for (const [call, args] of steps) await agent.call(call, args);
    expect(
      asked.map(({ kind }) => kind),
      asked.map(({ sentence }) => sentence).join('\n'),
    ).toEqual(kinds);
  });
});
