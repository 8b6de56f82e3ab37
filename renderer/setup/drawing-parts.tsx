import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

// The pieces of the set-up pictures. Each is drawn from its own top-left corner, and `At` puts it in place.

export function At({ x, y, scale = 1, children }: { x: number; y: number; scale?: number; children: ReactNode }) {
  return <g transform={`translate(${x} ${y}) scale(${scale})`}>{children}</g>;
}

/** A whole phone, 64 by 128. */
export function Handset({ children }: { children?: ReactNode }) {
  return (
    <>
      <rect className="body" width="64" height="128" rx="12" />
      <rect className="paper" x="3" y="3" width="58" height="122" rx="9.5" />
      <rect className="body" x="24" y="7" width="16" height="4" rx="2" />
      {children}
    </>
  );
}

/** The top of a phone, close enough to read. It is 180 wide, and runs off the bottom of the picture. */
export function CloseUp({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <At x={90} y={16}>
      <rect className="body" width="180" height="220" rx="26" />
      <rect className="paper" x="5" y="5" width="170" height="210" rx="21" />
      <circle className="body" cx="90" cy="15" r="3.5" />
      <text className="heading" x="18" y="42">
        {title}
      </text>
      {children}
    </At>
  );
}

/** An open laptop, 184 by 114. */
export function Laptop({ children }: { children?: ReactNode }) {
  return (
    <>
      <rect className="body" x="12" width="160" height="108" rx="9" />
      <rect className="paper" x="16" y="4" width="152" height="98" rx="5.5" />
      <path className="metal" d="M0 106h184v2a6 6 0 0 1-6 6H6a6 6 0 0 1-6-6z" />
      {children}
    </>
  );
}

/** A line of text too small to read. */
export function Line({ x, y, width }: { x: number; y: number; width: number }) {
  return <rect className="faint" x={x} y={y} width={width} height="6" rx="3" />;
}

export function Toggle({ x, y, on }: { x: number; y: number; on?: boolean }) {
  return (
    <At x={x} y={y}>
      <rect className={on ? 'accent' : 'faint'} width="24" height="14" rx="7" />
      <circle className="white" cx={on ? 17 : 7} cy="7" r="5" />
    </At>
  );
}

/** The row that the person is looking for. */
export function Sought({ y, label, children }: { y: number; label: string; children?: ReactNode }) {
  return (
    <At x={11} y={y}>
      <rect className="sought" width="158" height="28" rx="8" />
      <text x="8" y="17.5">
        {label}
      </text>
      {children}
    </At>
  );
}

/** A round emblem, centred on `x, y`. */
export function Emblem(props: { x: number; y: number; icon: LucideIcon; r?: number; good?: boolean }) {
  const { x, y, r = 17 } = props;
  const size = r * 1.1;
  return (
    <>
      <circle className={props.good ? 'good' : 'accent'} cx={x} cy={y} r={r} />
      <props.icon x={x - size / 2} y={y - size / 2} size={size} color="#fff" strokeWidth={2.4} />
    </>
  );
}

export function Tap({ x, y }: { x: number; y: number }) {
  return (
    <>
      <circle className="accent" cx={x} cy={y} r="15" opacity="0.18" />
      <circle className="accent" cx={x} cy={y} r="7" opacity="0.7" />
    </>
  );
}

const APPS = [0, 1, 2, 3].flatMap((row) => [0, 1, 2].map((column) => ({ x: 10 + column * 16, y: 22 + row * 17 })));

/** A home screen, for inside a `Handset`. */
export function HomeScreen() {
  return (
    <>
      {APPS.map(({ x, y }, index) => (
        <rect key={`${x} ${y}`} className={index % 5 ? 'tint' : 'accent'} x={x} y={y} width="12" height="12" rx="3.5" />
      ))}
      <rect className="faint" x="8" y="104" width="48" height="15" rx="6" />
    </>
  );
}

/** A question with two answers, 150 by 96. */
export function Question({ title, no, yes }: { title: string; no: string; yes: string }) {
  return (
    <>
      <rect className="sheet" width="150" height="96" rx="12" />
      <text className="strong" x="12" y="23">
        {title}
      </text>
      <Line x={12} y={34} width={122} />
      <Line x={12} y={46} width={84} />
      <rect className="faint" x="12" y="64" width="60" height="22" rx="7" />
      <text x="42" y="78.5" textAnchor="middle">
        {no}
      </text>
      <rect className="accent" x="78" y="64" width="60" height="22" rx="7" />
      <text className="white" x="108" y="78.5" textAnchor="middle">
        {yes}
      </text>
    </>
  );
}
