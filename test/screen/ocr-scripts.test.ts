import { GlobalFonts } from '@napi-rs/canvas';
import { beforeAll, describe, expect, test } from 'vitest';
import { Ocr } from '../../app/screen/ocr/ocr.ts';
import { Recogniser } from '../../app/screen/ocr/recogniser.ts';
import { startTesseract } from '../../app/screen/ocr/tesseract.ts';
import { drawn, listOf } from './drawn.ts';

/** The canvas sees only the first face of the collection, which has all these characters. */
const CJK = 'Noto Sans CJK JP';
const SCREENS = {
  Chinese: [CJK, ['账号与安全', '清空聊天记录', '打开Bluetooth设置', 'Settings'], ['取消', '发送']],
  'traditional Chinese': [CJK, ['帳號與隱私', '儲存這個訊息', '顯示通知', 'Settings'], ['取消', '傳送']],
  Japanese: [CJK, ['アカウントの設定', 'メッセージを送る', '通知', 'Settings'], ['戻る', '削除']],
  Korean: [CJK, ['계정 설정', '알림을 받지 않음', 'Google 계정 추가', 'Settings'], ['전송', '삭제']],
  Russian: [
    'Noto Sans',
    ['Выйти из аккаунта', 'Номер телефона', 'Войти через Google', 'Tap to customize'],
    ['Нет', 'Удалить'],
  ],
  Ukrainian: ['Noto Sans', ['Сповіщення', 'Надіслати повідомлення', 'Мій профіль', 'Settings'], ['Назад', 'Видалити']],
  Arabic: ['Noto Sans Arabic', ['إعدادات الحساب', 'حذف كل الرسائل', 'تسجيل الخروج', 'Settings'], ['إلغاء', 'إرسال']],
  Hindi: ['Noto Sans Devanagari', ['खाता सेटिंग', 'सभी संदेश मिटाएं', 'नया संपर्क', 'Settings'], ['रद्द करें', 'भेजें']],
};

const screenOf = (font, rows, buttons) =>
  drawn(({ fill, write }) => {
    for (const [at, row] of rows.entries()) write(row, 20, 100 + at * 50);
    for (const [at, button] of buttons.entries()) {
      fill('#2563eb', 20 + at * 150, 400, 120, 40, 20);
      write(button, 50 + at * 150, 426, '#fff');
    }
  }, font);

// Debian has the fonts in fonts-noto-core and fonts-noto-cjk.
describe.skipIf(!Object.values(SCREENS).every(([font]) => GlobalFonts.has(font)))('OCR in other scripts', () => {
  let tesseract;
  beforeAll(async () => {
    tesseract = await startTesseract({ others: [], folder: '' });
  });

  /** Reads frames one after another, and tells which models each needed. */
  function phone() {
    const models = new Set();
    const recogniser = new Recogniser({ read: (model, file) => models.add(model) && tesseract.read(model, file) });
    return async (frame) => {
      models.clear();
      const { labels } = await recogniser.recognise({ ...frame, rgba: await frame.rgba() });
      return { texts: labels.map(({ text }) => text), models: [...models].sort() };
    };
  }

  test.each(Object.entries(SCREENS))('reads %s, and the Latin in it', async (_, [font, rows, buttons]) => {
    expect((await phone()(screenOf(font, rows, buttons))).texts).toEqual([...rows, ...buttons]);
  });

  test.each([
    ['发送', CJK],
    ['삭제', CJK],
    ['Отправить', 'Noto Sans'],
  ])('finds the script from the one button %s', async (button, font) => {
    expect((await phone()(screenOf(font, [], [button]))).texts).toEqual([button]);
  });

  test('reads characters that are stacked, or end in a bar, or stand beside a caret', async () => {
    const rows = ['리스트 삭제', '크게', '멘션', '밝음'];
    const frame = drawn(({ fill, write, pen }) => {
      for (const [at, row] of [...rows, '안녕하세요'].entries()) write(row, 20, 100 + at * 50);
      fill('#2563eb', 21 + pen.measureText('안녕하세요').width, 283, 1.5, 22);
    }, CJK);
    expect((await phone()(frame)).texts).toEqual([...rows, '안녕하세요']);
  });

  test('takes Cyrillic for Russian until a Ukrainian letter shows', async () => {
    const read = phone();
    await read(screenOf('Noto Sans', ['Настройки', 'Поиск по телефону'], []));
    expect((await read(screenOf('Noto Sans', ['Выбор номера'], []))).texts).toEqual(['Выбор номера']);
  });

  test('tries the last script first, and follows a change', async () => {
    const read = phone();
    await read(screenOf(...SCREENS.Korean));
    expect(await read(screenOf(CJK, ['대화 나가기'], ['확인']))).toEqual({
      texts: ['대화 나가기', '확인'],
      models: ['eng', 'kor'],
    });
    expect((await read(screenOf(...SCREENS.Russian))).texts).toContain('Удалить');
    expect(await read(listOf(['Camera', 'Home', 'OK']))).toEqual({ texts: ['Camera', 'Home', 'OK'], models: ['eng'] });
  });

  test('starts no other model for the icons on an English screen', async () => {
    const frame = drawn(({ fill, write }) => {
      for (const [at, name] of ['Notifications', 'Storage'].entries()) write(name, 60, 100 + at * 50);
      for (let at = 0; at < 12; at++) fill('#333', 20 + at * 30, 300, 20, 20, at);
      for (let at = 0; at < 5; at++) fill('#333', 300 + at * 14, 6, 10, 12, at);
    });
    expect(await phone()(frame)).toEqual({ texts: ['Notifications', 'Storage'], models: ['eng'] });
  });

  test('needs nothing to be set up', async () => {
    const eyes = new Ocr(() => ({ others: [], folder: '' }));
    const found = await eyes.recognise(screenOf(...SCREENS.Chinese), new AbortController().signal);
    await eyes.close();
    expect(found.at(-1)).toMatchObject({ text: '发送', source: 'pixels' });
  });
});
