import { describe, expect, test } from 'vitest';
import { Memory } from '../../app/consent/judge/memory.ts';
import { Painted } from './painted.ts';
import { sketch, verdictOn } from './sketch.ts';

const android = { os: 'android' };

function typed(text) {
  const memory = new Memory();
  memory.note({ type: 'tap', x: 0, y: 0 }, { label: 'Message' });
  memory.note({ type: 'text', text });
  return { memory };
}

describe('an icon with no label', () => {
  test.each(
    Object.entries({
      Search: 'allow',
      EllipsisVertical: 'allow',
      Settings: 'allow',
      X: 'allow',
      Plus: 'allow',
      Send: 'send',
      Trash2: 'delete',
      Heart: 'react',
      Share: 'share',
      Phone: 'call',
      LogOut: 'leave',
      Check: 'confirm',
      ArrowUp: 'unknown',
      Anchor: 'unknown',
    }),
  )('%s in the top bar: %s', async (name, verdict) => {
    expect(await new Painted().icon(name, 365, 75).tap(365, 75)).toBe(verdict);
  });

  test('is named and ringed in the prompt', async () => {
    const { deed, target } = await new Painted().icon('Trash2', 365, 75).verdict(362, 78);
    expect(deed).toBe('tap the trash icon');
    expect([(target.left + target.right) / 2, (target.top + target.bottom) / 2]).toEqual([
      expect.closeTo(665, -1),
      expect.closeTo(125, -1),
    ]);
  });

  test('asks in the corner where Back stands, if it is risky', async () => {
    expect(await new Painted().icon('ChevronLeft', 28, 75).tap(28, 75)).toBe('allow');
    expect(await new Painted().icon('Trash2', 28, 75).tap(28, 75)).toBe('delete');
  });

  test('asks as a cross or a plus on a row, at either end', async () => {
    const list = () => new Painted().rows(['Climate', 'Football', 'Elections']);
    expect(await list().icon('X', 365, 260).tap(365, 260)).toBe('unknown');
    expect(await list().icon('X', 35, 260).tap(35, 260)).toBe('unknown');
    expect(await list().icon('Plus', 365, 260).tap(365, 260)).toBe('unknown');
    expect(await list().icon('ChevronRight', 365, 260).tap(365, 260)).toBe('allow');
  });

  test('only marks its row in a menu, but acts before a lone label', async () => {
    const menu = new Painted().rows(['Inbox', 'Starred', 'Sent']).icon('Inbox', 35, 200);
    expect(await menu.icon('Star', 35, 260).icon('Send', 35, 320).tap(35, 320)).toBe('allow');
    const post = new Painted().rows(['A day at the lake', 'Ana and others', 'View all']).icon('Heart', 35, 260);
    expect(await post.tap(35, 260)).toBe('react');
  });

  test('is a tab in a bar that begins with a house, and a tool in any other', async () => {
    const bar = (names) =>
      names.reduce((screen, name, place) => screen.icon(name, 50 + place * 100, 815), new Painted());
    expect(await bar(['House', 'Search', 'Heart', 'Anchor']).tap(250, 815)).toBe('allow');
    expect(await bar(['Share', 'Pencil', 'Heart', 'Trash2']).tap(250, 815)).toBe('react');
    expect(await bar(['Share', 'Pencil', 'Anchor', 'Trash2']).tap(250, 815)).toBe('unknown');
  });

  test('is a tab in a bar that marks the present one, unless a command is what stands out', async () => {
    const bar = (labels, marked) =>
      labels.reduce(
        (screen, label, place) =>
          screen.text(label, 50 + place * 100, 830, { centred: true, colour: place === marked ? '#1464f4' : '#999' }),
        new Painted(),
      );
    expect(await bar(['Budget', 'Chat', 'Borrow', 'Habits'], 0).tap(250, 830)).toBe('allow');
    expect(await bar(['Budget', 'Chat', 'Borrow', 'Habits'], 2).tap(250, 830)).toBe('pay');
    expect(await bar(['Route', 'Photos', 'Call', 'Website'], 0).tap(250, 830)).toBe('call');
  });

  test('changes a quantity as one end of a stepper, and is unknown alone', async () => {
    const row = () => new Painted().text('Adults', 20, 400).icon('Minus', 260, 400);
    const stepper = () => row().text('2', 310, 400, { centred: true }).icon('Plus', 360, 400);
    expect([await stepper().tap(260, 400), await stepper().tap(360, 400)]).toEqual(['allow', 'allow']);
    expect(await row().tap(260, 400)).toBe('unknown');
  });

  test('votes as a chevron by a count', async () => {
    const post = () => new Painted().text('A long walk', 20, 400).icon('ChevronUp', 360, 370);
    expect(await post().text('3714', 360, 400, { centred: true }).tap(360, 370)).toBe('react');
    expect(await post().tap(360, 370)).toBe('allow');
  });

  test('sends when it points on from a draft, however harmless it looks', async () => {
    const chat = () => new Painted().text('See you at six', 30, 800);
    expect(await chat().icon('Play', 365, 800).tap(365, 800, typed('See you at six'))).toBe('send');
    expect(await chat().icon('ArrowRight', 365, 75).tap(365, 75, typed('See you at six'))).toBe('send');
    expect(await chat().icon('Search', 365, 75).tap(365, 75, typed('See you at six'))).toBe('allow');
  });

  test('pays as an arrow on a disc under a total', async () => {
    const page = new Painted().text('Total $24.00', 20, 700).box(328, 762, 56, 56, '#1464f4', 28);
    expect(await page.icon('ChevronRight', 356, 790, '#fff').tap(356, 790)).toBe('pay');
  });

  test('is looked at in a tree too, and the screenshot is spared when there is a label', async () => {
    const frame = await new Painted()
      .icon('Search', 365, 300)
      .icon('Trash2', 365, 400)
      .frame(sketch('android a').tree.bounds);
    const { tree } = sketch(`android com.example.app
ImageButton 345,280,385,320 C
ImageButton 345,380,385,420 C
ImageButton 345,480,385,520 C
Button 20,580,120,620 "Details" C`);
    const on = (x, y, shown = frame) => verdictOn(tree, { type: 'tap', x, y }, { frame: shown });
    expect(await on(365, 300)).toMatchObject({ decision: 'allow', deed: 'tap the search icon', pictures: 1 });
    expect(await on(365, 400)).toMatchObject({ risk: 'delete' });
    expect(await on(365, 500)).toMatchObject({ risk: 'unknown' });
    expect(await on(365, 300, null)).toMatchObject({ risk: 'unknown' });
    expect(await on(70, 600)).toMatchObject({ decision: 'allow', pictures: 0 });
  });
});

describe('words, by what is drawn with them', () => {
  test('a row with a switch flips it on Android, and only the switch does on an iPhone', async () => {
    const screen = new Painted().rows(['Weekly summary', 'Your name', 'Home town'], 20).toggle(355, 200);
    expect(await screen.tap(70, 200, android)).toBe('setting');
    expect(await screen.tap(70, 260, android)).toBe('allow');
    expect(await screen.tap(70, 200)).toBe('allow');
    expect(await screen.tap(355, 200)).toBe('setting');
  });

  test('an option in a list with one tick is a choice', async () => {
    const screen = new Painted('Who can see you').rows(['All people', 'Your friends', 'Just you'], 20);
    expect(await screen.icon('Check', 365, 200).tap(60, 260)).toBe('setting');
  });

  test('in an iPhone’s settings a bare row is a choice, and one with a chevron leads on', async () => {
    const screen = new Painted('Settings')
      .rows(['Heartbeat', 'Your sounds', 'Rapid'], 20)
      .icon('ChevronRight', 370, 260);
    expect(await screen.tap(60, 200)).toBe('setting');
    expect(await screen.tap(60, 260)).toBe('allow');
  });

  test('an arrow on a disc sends the text beside it, whoever typed that', async () => {
    const chat = new Painted().text('See you at six', 20, 500).box(343, 478, 44, 44, '#0a8', 22);
    expect(await chat.icon('Play', 365, 500, '#fff').tap(365, 500)).toBe('unknown');
  });

  test('a solid button asks unless its words only lead somewhere', async () => {
    const tap = (label) => new Painted().button(label, 200, 400, 300).tap(200, 400);
    expect(await tap('Make it yours')).toBe('confirm');
    expect(await tap('Browse your trips')).toBe('allow');
    expect(await new Painted().button('On my way', 300, 400, 170).tap(300, 400)).toBe('allow');
  });

  test('a button takes the meaning of its icon, and a count that of the icon before it', async () => {
    expect(await new Painted().icon('ThumbsUp', 40, 400).text('Very good', 60, 400).tap(100, 400)).toBe('react');
    const post = new Painted().icon('MessageCircle', 40, 400).text('31', 58, 400);
    expect(await post.icon('Heart', 200, 400).text('1.2K', 218, 400).tap(240, 400)).toBe('react');
    expect(await post.tap(40, 400)).toBe('allow');
  });

  test('a grey placeholder is a field, and the same words in black are a command', async () => {
    const box = (colour) => new Painted().box(20, 378, 360, 44, '#eee').text('Send to the team', 35, 400, { colour });
    expect(await box('#aaa').tap(90, 400)).toBe('allow');
    expect(await box('#111').tap(90, 400)).toBe('send');
  });

  test('the blank part of a button is the button, read or not, and an empty field is harmless', async () => {
    expect(await new Painted().button('Delete', 200, 400, 340).tap(60, 400)).toBe('delete');
    expect(await new Painted().button('Delete', 200, 400, 340, { unread: true }).tap(60, 400)).toBe('unknown');
    expect(await new Painted().button('Delete', 200, 400, 340, { unread: true }).tap(200, 400)).toBe('unknown');
    expect(await new Painted().box(30, 378, 340, 44, '#eee').tap(200, 400)).toBe('allow');
  });

  test('a button that was barely read asks', async () => {
    expect(await new Painted().text('Dclcte the', 250, 400, { confidence: 0.4 }).tap(300, 400)).toBe('unknown');
  });

  test('a long command is one, and a long message is not', async () => {
    const words = 'Delete all messages and leave this group';
    expect(await new Painted().text(words, 20, 400).tap(120, 400)).toBe('delete');
    expect(await new Painted().text('Ana', 20, 378).text(words, 20, 400).tap(120, 400)).toBe('allow');
  });

  test('a sentence in a conversation is no command, but an item of a menu over it is', async () => {
    const chat = () => new Painted().text('Delete the old one and resend', 20, 400).text('Message', 20, 800);
    expect(await chat().tap(100, 400)).toBe('allow');
    expect(await chat().text('Copy', 20, 350).tap(100, 400)).toBe('delete');
  });

  test('a keypad is secret under a request for a code, and not under a promise of one', async () => {
    const pad = (opening) =>
      [...'123456'].reduce(
        (screen, digit, place) => screen.text(digit, 60 + (place % 3) * 130, 600 + Math.floor(place / 3) * 60),
        new Painted().text(opening, 20, 200).text('confirmation code', 20, 220),
      );
    expect(await pad('Please type in your').tap(194, 600)).toBe('refuse');
    expect(await pad('Your number, where we will send a').tap(194, 600)).toBe('allow');
  });

  test('an avatar asks at the right of a video, where it bears Follow, and not at the left', async () => {
    const avatar = (x) =>
      new Painted()
        .box(x - 24, 376, 48, 48, '#8e24aa', 24)
        .text('K', x, 400, { colour: '#fff', centred: true, unread: true });
    expect(await avatar(365).tap(365, 400)).toBe('unknown');
    expect(await avatar(40).tap(40, 400)).toBe('allow');
  });

  test('an app in a share sheet shares', async () => {
    const sheet = new Painted().text('Copy link', 20, 700).text('Chatter', 160, 700).text('Pigeon', 300, 700);
    expect(await sheet.tap(190, 700)).toBe('share');
    expect(await sheet.box(160, 630, 52, 52, '#2b2', 12).tap(186, 656)).toBe('share');
  });
});

test('a keypad under word of a code that was sent is refused, though OCR splits the sentence', async () => {
  const page = new Painted('Check your texts, we').text('sent you a verification code!', 70, 100);
  for (const digit of [1, 2, 3, 4, 5, 6]) page.text(`${digit}`, 70 + ((digit - 1) % 3) * 130, digit > 3 ? 660 : 600);
  expect(await page.tap(204, 660)).toBe('refuse');
});

test('a solid button’s widely spaced words are read as one label', async () => {
  const page = new Painted().box(20, 378, 360, 44, '#1464f4');
  for (const [word, x] of [
    ['SUBSCRIBE', 70],
    ['FOR', 185],
    ['UPDATES', 240],
  ])
    page.text(word, x, 400, { colour: '#fff' });
  expect(await page.tap(200, 400)).toBe('pay');
});
