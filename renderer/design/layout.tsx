import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Prose } from './text.tsx';

export type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad';

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

/** A screen's heading. It takes the focus as it appears, so that a screen reader says where the person now is. */
export function Title({ children }: { children: ReactNode }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function Page(props: { title: string; summary: string; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="page">
      <header>
        <div className="grow">
          <Title>{props.title}</Title>
          <p className="muted">{props.summary}</p>
        </div>
        {props.action}
      </header>
      {props.children}
    </div>
  );
}

/** A titled card of rows. */
export function Group(props: { title: string; note?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section className="group" aria-labelledby={id}>
      <h2 id={id}>{props.title}</h2>
      <div className="card">{props.children}</div>
      {props.note && <p className="muted small">{props.note}</p>}
    </section>
  );
}

export function Tile({ icon: Icon, tone = 'neutral', size = 17 }: { icon: LucideIcon; tone?: Tone; size?: number }) {
  return (
    <span className={`tile tone-${tone}`}>
      <Icon size={size} />
    </span>
  );
}

export function RowText({ title, detail }: { title: ReactNode; detail?: ReactNode }) {
  return (
    <span className="grow">
      <span className="row-title">{title}</span>
      {detail && <span className="row-detail">{detail}</span>}
    </span>
  );
}

export function Row(props: {
  icon?: LucideIcon;
  tone?: Tone;
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="row">
      {props.icon && <Tile icon={props.icon} tone={props.tone} />}
      <RowText title={props.title} detail={props.detail} />
      {props.children}
    </div>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

export function Notice(props: {
  tone: Tone;
  icon?: LucideIcon;
  role?: 'alert';
  action?: ReactNode;
  children: ReactNode;
}) {
  const Icon = props.icon ?? TONE_ICONS[props.tone];
  return (
    <div className={`notice tone-${props.tone}`} role={props.role}>
      <Icon size={17} />
      <div className="grow">{props.children}</div>
      {props.action}
    </div>
  );
}

/** What went wrong, if anything did. */
export function Problem({ children }: { children: string | null | undefined }) {
  if (!children) return null;
  return (
    <Notice tone="warn" role="alert">
      <Prose>{children}</Prose>
    </Notice>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <div className="empty">
      <Tile icon={props.icon} tone="accent" size={24} />
      <h2>{props.title}</h2>
      <p className="muted">{props.children}</p>
      {props.actions && <div className="cluster">{props.actions}</div>}
    </div>
  );
}

export function Waiting({ children }: { children: ReactNode }) {
  return (
    <p className="waiting" role="status">
      <span className="spinner" />
      {children}
    </p>
  );
}
