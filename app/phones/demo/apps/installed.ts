import type { DemoApp } from '../app.ts';
import { account } from './account.ts';
import { contacts } from './contacts.ts';
import { browser, photos, sketch } from './media.ts';
import { messages } from './messages.ts';
import { notes } from './notes.ts';
import { settings } from './settings.ts';
import { shop } from './shop.ts';
import { trails } from './trails.ts';

/** In the order of the home screen. */
export const installedApps: readonly DemoApp[] = [
  ...[messages, contacts, notes, photos],
  ...[shop, browser, sketch, trails],
  ...[account, settings],
];
