import { defineSetting } from '../../store/settings.ts';

export const adbSetting = defineSetting({
  key: 'android.adb',
  description: 'The adb program that Phone Harness starts when no adb server is running.',
  default: 'adb',
  variable: 'PHONE_HARNESS_ADB',
  guarded: true,
  stakes: 'That program can do anything on this computer that you can.',
});

export const pokeSetting = defineSetting({
  key: 'android.poke_every',
  description: 'Seconds between the key presses that keep an Android phone awake; at least 5.',
  // The shortest screen timeout that a phone offers is 15 s.
  default: 10,
});

export const mirrorSetting = defineSetting({
  key: 'android.mirror',
  description: 'Whether `android awake` brings up the live view in the desktop app.',
  default: true,
});
