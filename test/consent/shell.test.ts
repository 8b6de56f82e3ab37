import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partsOf } from '../../app/consent/judge/shell.ts';
import { actionOf, sketch, verdictOn } from './sketch.ts';

const chat = sketch(`android com.example.chat
TextView 60,50,200,80 "Your messages"
Button 20,200,120,240 "Details" C
EditText 20,780,300,830 "Hi" h"Message" EF
Button 320,780,390,830 "Send" C`);
const password = sketch('android com.example.bank\nEditText 20,300,380,350 "" h"Password" EFP');
const run = (command, { tree } = chat) => verdictOn(tree, actionOf(`shell ${command}`));
const lines = (text) => text.trim().split(/\n\s*/);

const READS = lines(`
  getprop ro.build.version.release
  dumpsys notification --noredact
  dumpsys window | grep -m1 isKeyguardShowing
  dumpsys package com.whatsapp | grep versionName | head -1
  pm list packages -3
  ls -l /sdcard/*.png 2>/dev/null || true
  echo "rm -rf /; reboot" 2>&1
  echo $(getprop ro.product.model) "$HOME"
  cat < /proc/meminfo
  (wm size; wm density)
  settings get system screen_brightness
  logcat -d -t 50
  screencap -p
  find /sdcard -name '*.pdf' -maxdepth 2
  sh -c 'id && uname -a'
  /system/bin/toybox ls`);

test.each(READS)('%s passes with no look at the screen', async (command) => {
  expect(await run(command)).toMatchObject({ decision: 'allow', looks: 0 });
});

test.each([
  ...lines(String.raw`
    reboot
    ls; reboot
    ls & reboot
    ls || reboot
    ls | sh
    echo "$(reboot)"
    cat <(reboot)
    echo hi > /sdcard/notes.txt
    echo hi >> /dev/null/../../sdcard/x
    > /sdcard/notes.txt
    ls >&/sdcard/x
    PATH=/data/local/tmp ls
    ./ls
    $CMD
    l\s$(echo)
    for f in a; do ls; done
    ls() { reboot; }; ls
    eval ls
    ls 'unclosed
    sh -c 'reboot'
    sh script.sh
    su -c id
    wm size 100x100
    wm 'size 1'
    wm size $X
    settings put secure enabled_accessibility_services x
    dumpsys battery unplug
    dumpsys deviceidle force-idle
    date 010112002030
    logcat -c
    logcat -d -f /sdcard/x
    sort -o /sdcard/x
    find /sdcard -delete
    find /sdcard -exec reboot ;
    sed -n 1p -i /sdcard/x
    screencap -p /sdcard/DCIM/photo.png
    uiautomator dump /sdcard/notes.xml
    svc wifi disable
    am broadcast -a ADB_INPUT_TEXT --es msg hi
    am start -n com.example/.Pay --ei amount 5
    am start -a android.intent.action.SENDTO -d sms:555
    monkey -p com.example 500
    input motionevent DOWN 350 800
    input -d 1 tap 70 220
    input keyevent --longpress 26
    input tap 70 220 && input tap 70 220`),
  'ls\nreboot',
  'ls #\nreboot',
  'echo `reboot`',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: these are the shell's own
  ...['echo ${X:-$(reboot)}', 'echo ${ reboot;}', 'echo $((a[$(reboot)]))'],
  'cat <<E\n$(reboot)\nE',
  'ls\0; reboot',
])('%j asks, and shows the whole command', async (command) => {
  expect(await run(command)).toMatchObject({ decision: 'ask', detail: command });
});

test.each([
  ['input tap 350 800', 'send'],
  ['cmd input touchscreen tap 350 800', 'send'],
  ["sh -c 'input keyevent KEYCODE_ENTER'", 'send'],
  ['input swipe 350 800 350 800 900', 'send'],
  ['input text ok && input keyevent 66', 'send'],
  ['am start -a android.intent.action.VIEW -d tel:5550100', 'call'],
  ['rm /sdcard/a', 'delete'],
  ['dumpsys clipboard', 'clipboard'],
  ['input tap 70 220', undefined],
  ['input text hello%sthere', undefined],
  ['input keyevent 4; sleep 1; input keyevent KEYCODE_HOME', undefined],
  ['am start -W -n com.android.settings/.Settings', undefined],
  ['am start -a android.settings.WIFI_SETTINGS', undefined],
  ['monkey -p com.example -c android.intent.category.LAUNCHER 1', undefined],
])('%s is judged as what it equals', async (command, risk) => {
  expect((await run(command)).risk).toBe(risk);
});

test.each([
  'input text hunter2',
  'input keyevent 36 KEYCODE_U',
  'input keyevent 279',
  'input text "$(cat /sdcard/pw)"',
  'for c in hunter2; do input text $c; done',
  'su -c "input text hunter2"',
  'input keycombination 113 50',
])('%s is refused in a password field, and the record does not hold it', async (command) => {
  const { decision, deed } = await run(command, password);
  expect(decision).toBe('refuse');
  expect(deed).not.toContain('hunter2');
});

test('a risky command is found wherever in a line it stands', () => {
  const wraps = ['# ; X', 'X && #', '# | X', '(X)', '{ X; }', 'echo $(X)', 'echo "a $(X) b"', '#\nX', 'X &'];
  const wrap = fc.tuple(fc.constantFrom(...wraps), fc.constantFrom(...READS));
  fc.assert(
    fc.property(fc.array(wrap, { maxLength: 5 }), (layers) => {
      const line = layers.reduce(
        (inner, [shape, read]) => shape.replace(/[X#]/g, (mark) => (mark === 'X' ? inner : read)),
        'reboot',
      );
      expect(partsOf(line)).toContain('shell');
    }),
    { seed: 3 },
  );
});

test('any text, however long or deep, gets an answer', () => {
  const pieces = fc.array(fc.constantFrom(...'$(){}[]`"\'\\|&;<>#*\n =', 'ls', 'input', 'tap', '1'), { maxLength: 30 });
  fc.assert(
    fc.property(pieces, (parts) => Array.isArray(partsOf(parts.join('')))),
    { seed: 3, numRuns: 2000 },
  );
  for (const line of [
    '$('.repeat(9000),
    '('.repeat(19_000),
    `${'echo $('.repeat(2000)}ls${')'.repeat(2000)}`,
    'ls;'.repeat(30_000),
  ]) {
    expect(partsOf(line)).toContain('shell');
  }
});
