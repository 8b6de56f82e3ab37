import { Bot, HeartPulse, History, ListVideo, type LucideIcon, Settings, Smartphone } from 'lucide-react';
import { type ComponentType, useEffect, useRef } from 'react';
import type { Page } from '../../app/setup/desktop-controls.ts';
import { ActivityPage } from '../activity/activity-page.tsx';
import { useTopic } from '../bridge/hooks.ts';
import { FlowsPage } from '../flows/flows-page.tsx';
import { LivePage } from '../live/live-page.tsx';
import { followPhone, showPhone } from '../live/shown-phone.tsx';
import { AgentsPage } from '../pages/agents-page.tsx';
import { HealthPage } from '../pages/health-page.tsx';
import { SettingsPage } from '../settings/settings-page.tsx';
import { SetupPage } from '../setup/setup-page.tsx';
import { NotificationOffer } from './attention.tsx';
import { Brand } from './brand.tsx';
import { FaultBoundary } from './fault-boundary.tsx';
import { goTo, hrefOf, useRoute } from './route.ts';
import { Brakes, OverallStatus } from './status.tsx';

interface Section {
  page: Page;
  label: string;
  icon: LucideIcon;
  view: ComponentType;
}

const LIVE: Section = { page: 'live', label: 'Phone', icon: Smartphone, view: LivePage };
const SECTIONS: Section[] = [
  LIVE,
  { page: 'activity', label: 'Activity', icon: History, view: ActivityPage },
  { page: 'flows', label: 'Flows', icon: ListVideo, view: FlowsPage },
  { page: 'agents', label: 'Agents', icon: Bot, view: AgentsPage },
  { page: 'settings', label: 'Settings', icon: Settings, view: SettingsPage },
  { page: 'health', label: 'Health', icon: HeartPulse, view: HealthPage },
];

/** Brings the person to what needs them: set-up at first, the first agent at work, and any hand-over. */
function useEscort(): boolean {
  const guide = useTopic('guide.state');
  const agents = useTopic('live.agents');
  const handover = useTopic('consent.handovers')?.handovers[0];
  const { page } = useRoute();
  const arrived = useRef(false);

  useEffect(() => {
    if (!guide || arrived.current) return;
    arrived.current = true;
    if (!page) goTo(guide.firstRun || guide.current ? 'setup' : 'live');
  }, [guide, page]);

  const busyPhone = agents?.[0]?.phone.id;
  const welcoming = guide?.firstRun && !guide.current;
  // The view must not change phones under the person's hand.
  const inHand = Boolean(useTopic('consent.controls')?.touched.length || handover);
  const wasBusy = useRef<string>(undefined);
  useEffect(() => {
    if (welcoming === undefined || busyPhone === wasBusy.current) return;
    wasBusy.current = busyPhone;
    if (!busyPhone) return;
    if (!inHand) followPhone(busyPhone);
    if (welcoming && useRoute.getState().page === 'setup') goTo('live');
  }, [busyPhone, welcoming, inHand]);

  const handedPhone = handover?.phone.id;
  useEffect(() => {
    if (handedPhone) showPhone(handedPhone);
  }, [handedPhone]);

  return guide !== undefined;
}

export function MainWindow() {
  const ready = useEscort();
  const { page } = useRoute();
  if (!ready) return null;
  if (page === 'setup') {
    return (
      <FaultBoundary>
        <SetupPage />
      </FaultBoundary>
    );
  }
  const shown = SECTIONS.find((section) => section.page === page) ?? LIVE;
  return (
    <div className="window">
      <header className="sidebar">
        <Brand />
        <nav aria-label="Pages">
          {SECTIONS.map(({ page, label, icon: Icon }) => (
            <a key={page} href={hrefOf(page)} title={label} aria-current={page === shown.page ? 'page' : undefined}>
              <Icon size={17} />
              <span className="label">{label}</span>
            </a>
          ))}
        </nav>
        <NotificationOffer />
        <OverallStatus />
        <Brakes />
      </header>
      <main key={shown.page}>
        <FaultBoundary>
          <shown.view />
        </FaultBoundary>
      </main>
    </div>
  );
}
