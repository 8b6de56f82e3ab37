import { Page } from '../design/layout.tsx';
import { hrefOf, useRoute } from '../shell/route.ts';
import { CloudSettings } from './cloud.tsx';
import { Advanced, General } from './general.tsx';
import { Phones } from './phones.tsx';
import { Approvals, Privacy } from './policy.tsx';

const PARTS = [
  { id: 'approvals', label: 'Approvals', view: Approvals },
  { id: 'phones', label: 'Phones', view: Phones },
  { id: 'privacy', label: 'Privacy', view: Privacy },
  { id: 'cloud', label: 'Cloud', view: CloudSettings },
  { id: 'general', label: 'General', view: General },
  { id: 'advanced', label: 'Advanced', view: Advanced },
] as const;

export function SettingsPage() {
  const { part } = useRoute();
  const shown = PARTS.find(({ id }) => id === part) ?? PARTS[0];
  return (
    <Page title="Settings" summary="Changes take effect at once.">
      <nav className="tabs" aria-label="Settings">
        {PARTS.map(({ id, label }) => (
          <a key={id} href={hrefOf('settings', id)} aria-current={id === shown.id ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <shown.view />
    </Page>
  );
}
