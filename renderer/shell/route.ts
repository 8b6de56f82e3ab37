import { create } from 'zustand';
import type { Page } from '../../app/setup/desktop-controls.ts';
import { command } from '../bridge/client.ts';

/** `#/settings/privacy` is the page `settings` and the part `privacy`. */
function parse(): { page: string; part: string } {
  const [, page = '', part = ''] = location.hash.split('/');
  return { page, part };
}

export const useRoute = create(parse);
addEventListener('hashchange', () => useRoute.setState(parse()));

export function hrefOf(page: Page, part?: string): string {
  return part ? `#/${page}/${part}` : `#/${page}`;
}

export function goTo(page: Page, part?: string): void {
  location.hash = hrefOf(page, part);
  useRoute.setState(parse());
}

export async function startGuide(guide: string): Promise<void> {
  await command('guide.start', { guide });
  goTo('setup');
}
