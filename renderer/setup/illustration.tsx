import { Check, Cloud, Download, Eye, Link2, Lock, LockOpen, ShieldCheck, Smartphone, Wifi } from 'lucide-react';
import type { ReactNode } from 'react';
import { encode } from 'uqr';
import type { Illustration } from '../../app/common/guide.ts';
import {
  At,
  CloseUp,
  Emblem,
  Handset,
  HomeScreen,
  Laptop,
  Line,
  Question,
  Sought,
  Tap,
  Toggle,
} from './drawing-parts.tsx';

function Pair(props: { computer?: ReactNode; phone: ReactNode; children?: ReactNode }) {
  return (
    <>
      <At x={26} y={38}>
        <Laptop>{props.computer}</Laptop>
      </At>
      <At x={266} y={24}>
        <Handset>{props.phone}</Handset>
      </At>
      {props.children}
    </>
  );
}

function SwitchList({ title, label }: { title: string; label: string }) {
  return (
    <CloseUp title={title}>
      <Line x={19} y={64} width={70} />
      <Toggle x={137} y={60} />
      <Sought y={85} label={label}>
        <Toggle x={126} y={7} on />
      </Sought>
      <Line x={19} y={128} width={92} />
      <Toggle x={137} y={124} />
      <Line x={19} y={152} width={60} />
    </CloseUp>
  );
}

const mirrored = (
  <At x={71} y={10} scale={0.67}>
    <Handset>
      <HomeScreen />
    </Handset>
  </At>
);

const wireless = <path className="dotted" d="M208 88h50" />;

const SCENES: Record<Illustration, ReactNode> = {
  computer: (
    <At x={88} y={34}>
      <Laptop>
        <Emblem x={92} y={43} r={21} icon={Smartphone} />
        <Line x={58} y={76} width={68} />
      </Laptop>
    </At>
  ),
  download: (
    <At x={88} y={34}>
      <Laptop>
        <Emblem x={92} y={43} r={21} icon={Download} />
        <Line x={47} y={76} width={90} />
        <rect className="accent" x="47" y="76" width="56" height="6" rx="3" />
      </Laptop>
    </At>
  ),
  'about-phone': (
    <CloseUp title="About phone">
      <Line x={19} y={60} width={84} />
      <Line x={19} y={82} width={110} />
      <Sought y={102} label="Build number">
        <Tap x={136} y={14} />
        <text className="strong" x="102" y="17.5">
          7×
        </text>
      </Sought>
      <Line x={19} y={146} width={66} />
    </CloseUp>
  ),
  'developer-options': <SwitchList title="Developer options" label="USB debugging" />,
  'wireless-debugging': <SwitchList title="Developer options" label="Wireless debugging" />,
  'usb-cable': (
    <Pair computer={<Emblem x={92} y={53} r={21} icon={Smartphone} />} phone={<HomeScreen />}>
      <path className="cable" d="M220 147h8c22 0 14 24 42 24h18q10 0 10-10" />
      <rect className="accent" x="209" y="143" width="13" height="8" rx="2" />
      <rect className="accent" x="293" y="152" width="10" height="11" rx="2" />
    </Pair>
  ),
  'allow-prompt': (
    <CloseUp>
      <At x={15} y={44}>
        <Question title="Allow USB debugging?" no="Cancel" yes="Allow" />
      </At>
    </CloseUp>
  ),
  'pairing-code': (
    <CloseUp title="Pair with device">
      <text className="quiet" x="18" y="68">
        Wi-Fi pairing code
      </text>
      <rect className="sought" x="11" y="76" width="158" height="36" rx="8" />
      <text className="digits" x="90" y="101" textAnchor="middle">
        ••• •••
      </text>
      <Line x={19} y={126} width={64} />
      <Line x={19} y={140} width={104} />
    </CloseUp>
  ),
  unlock: (
    <CloseUp>
      <Emblem x={90} y={52} r={19} icon={LockOpen} />
      {[100, 134].flatMap((y) =>
        [54, 90, 126].map((x) => <circle key={`${x} ${y}`} className="faint" cx={x} cy={y} r="13" />),
      )}
    </CloseUp>
  ),
  mirroring: (
    <Pair computer={mirrored} phone={<HomeScreen />}>
      {wireless}
      <Emblem x={232} y={88} r={14} icon={Wifi} />
    </Pair>
  ),
  'mac-permission': (
    <At x={46} y={24}>
      <rect className="sheet" width="268" height="134" rx="12" />
      <circle cx="14" cy="14" r="4" fill="#ff5f57" />
      <circle cx="27" cy="14" r="4" fill="#febc2e" />
      <circle cx="40" cy="14" r="4" fill="#28c840" />
      {[38, 56, 74, 92, 110].map((y) => (
        <Line key={y} x={12} y={y} width={y % 4 ? 54 : 40} />
      ))}
      <path className="rule" d="M82 0v134" />
      <At x={85} y={0}>
        <text className="heading" x="18" y="27">
          Privacy &amp; Security
        </text>
        <Line x={19} y={47} width={64} />
        <Toggle x={137} y={43} />
        <Sought y={66} label="Phone Harness">
          <Toggle x={126} y={7} on />
        </Sought>
        <Line x={19} y={108} width={84} />
        <Toggle x={137} y={104} />
      </At>
    </At>
  ),
  'lock-iphone': (
    <Pair computer={mirrored} phone={<Emblem x={32} y={62} icon={Lock} />}>
      {wireless}
      <rect className="accent" x="330" y="52" width="3.5" height="22" rx="1.5" />
      <Tap x={340} y={63} />
    </Pair>
  ),
  address: (
    <Pair
      computer={
        <>
          <rect className="sought" x="32" y="39" width="120" height="28" rx="8" />
          <text x="92" y="56.5" textAnchor="middle">
            192.168. … : …
          </text>
        </>
      }
      phone={<HomeScreen />}
    >
      {wireless}
      <Emblem x={232} y={88} r={14} icon={Link2} />
    </Pair>
  ),
  cloud: (
    <>
      <path
        className="sheet"
        d="M104 152a38 38 0 0 1-5-75.6A58 58 0 0 1 210 58a40 40 0 0 1 52 26 34.5 34.5 0 0 1-4 68z"
      />
      <At x={150} y={44} scale={0.94}>
        <Handset>
          <HomeScreen />
        </Handset>
      </At>
      <Emblem x={212} y={52} r={15} icon={Cloud} />
    </>
  ),
  test: (
    <Pair computer={mirrored} phone={<HomeScreen />}>
      {wireless}
      <Emblem x={232} y={88} r={14} icon={Eye} />
    </Pair>
  ),
  approve: (
    <>
      <At x={82} y={24}>
        <Handset>
          <rect className="faint" x="9" y="26" width="34" height="13" rx="6" />
          <rect className="tint" x="21" y="45" width="34" height="13" rx="6" />
          <rect className="faint" x="9" y="105" width="30" height="12" rx="6" />
          <circle className="accent" cx="49" cy="111" r="6" />
        </Handset>
      </At>
      <At x={128} y={32}>
        <Question title="Send this message?" no="Deny" yes="Allow" />
      </At>
      <Emblem x={276} y={34} r={15} icon={ShieldCheck} />
    </>
  ),
  done: (
    <>
      <At x={148} y={26}>
        <Handset>
          <HomeScreen />
        </Handset>
      </At>
      <Emblem x={212} y={128} r={22} icon={Check} good />
    </>
  ),
};

/** The words beside a picture say all that it shows, so it is hidden from screen readers. */
export function Picture({ name }: { name: Illustration }) {
  return (
    <svg className="picture" viewBox="0 0 360 180" aria-hidden="true">
      {SCENES[name]}
    </svg>
  );
}

/** Always dark on white with a four-module margin, which is what phones' scanners expect. */
export function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { ecc: 'M', border: 4 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg className="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code to scan with your phone">
      <path d={path} />
    </svg>
  );
}
