import { inertLine } from '../../common/inert.ts';
import { type Crawl, type CrawledScreen, ENDINGS, type Exit, type Finding } from './result.ts';

/** Markup that is ready; anything else put into `html` is escaped. */
class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Markup | string | number | undefined | false | Part[];

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join('');
  if (part === undefined || part === false) return '';
  return inertLine(String(part), 1000).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((text, index) => text + sourceOf(parts[index])).join(''));
}

const KINDS: Record<Finding['kind'], [one: string, many: string]> = {
  crash: ['Crash', 'Crashes'],
  'dead-end': ['Dead end', 'Dead ends'],
  unlabelled: ['Unlabelled control', 'Unlabelled controls'],
  'small-target': ['Small touch target', 'Small touch targets'],
};

const STYLE = `
:root { color-scheme: light dark; --page: #f6f7fb; --card: #fff; --ink: #131722; --muted: #565f73; --line: #c3cadb; --link: #2f55e4; --bad: #b91c32; --warn: #8a4b00 }
@media (prefers-color-scheme: dark) { :root { --page: #0e1118; --card: #1b202c; --ink: #f2f4f9; --muted: #a6afc3; --line: #465068; --link: #93aaff; --bad: #ff8e9a; --warn: #fbbf57 } }
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 1120px; margin: auto; padding: 32px 20px 64px }
h1 { margin: 0; font-size: 28px } h2 { margin: 40px 0 12px; font-size: 20px } h3 { margin: 0; font-size: 17px }
a { color: var(--link) } p { margin: 4px 0 } .muted { color: var(--muted) }
ul { list-style: none; margin: 0; padding: 0 }
.card, .totals li, .findings li { background: var(--card); border-radius: 14px; padding: 16px }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin-top: 24px }
.totals b { display: block; font-size: 28px; line-height: 1.2 }
.findings { display: grid; gap: 8px } .findings li { border-left: 4px solid }
.crash, .dead-end { color: var(--bad) } .unlabelled, .small-target { color: var(--warn) } .findings p:not(.muted) { color: var(--ink) }
.map { overflow-x: auto } .map > ul { width: max-content; margin: auto }
.map ul { display: flex; justify-content: center } .map li { position: relative; padding: 0 8px; text-align: center }
.map li ul { position: relative; padding-top: 18px } .map li li { padding-top: 18px }
.map li ul::before, .map li li::before { content: ""; position: absolute; top: 0; left: 50%; height: 18px; border-left: 2px solid var(--line) }
.map li li::after { content: ""; position: absolute; top: 0; left: 0; right: 0; border-top: 2px solid var(--line) }
.map li li:first-child::after { left: 50% } .map li li:last-child::after { right: 50% }
.map a { display: block; width: 116px; margin: auto; color: inherit; text-decoration: none; font-size: 13px; font-weight: 600 }
.map .picture { width: 92px; margin: 4px auto; border-radius: 10px } .map small { display: block; color: var(--bad) }
.picture { position: relative; display: block; border: 1px solid var(--line); border-radius: 16px; background: var(--page) center / cover; aspect-ratio: var(--shape) }
.picture i { position: absolute; border-radius: 4px; outline: 3px solid #e11d48; outline-offset: 2px }
.screens { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); gap: 12px }
.screens section { display: grid; grid-template-columns: min(180px, 38%) 1fr; gap: 18px; align-items: start } :target { outline: 2px solid var(--link) }
.exits { margin-top: 10px; font-size: 14px } .exits li { padding: 5px 0; border-top: 1px solid var(--page) }
`;

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

/** One file that needs no network and runs no script. `shape` is the screen's width over its height. */
export function reportOf(crawl: Crawl, pictures: Map<number, Buffer>, shape: number): string {
  const { screens, findings } = crawl;
  const on = ({ id }: CrawledScreen) => findings.filter(({ screen }) => screen === id);
  const link = (id: number) => html`<a href="#screen-${id}">${screens[id]?.title}</a>`;
  const route = (id: number) => [screens[0]?.title, ...(screens[id]?.path ?? [])].join(' › ');

  const picture = (screen: CrawledScreen, marked: boolean) => {
    const rings = on(screen).map(
      ({ rect }) =>
        rect &&
        html`<i style="inset: ${[rect.top, 1 - rect.right, 1 - rect.bottom, rect.left].map(percent).join(' ')}"></i>`,
    );
    return html`<span class="picture picture-${screen.id}" role="img" aria-label="Picture of ${screen.title}">${marked && rings}</span>`;
  };

  /** Each screen hangs under the first that led to it. */
  const parentOf = ({ id }: CrawledScreen) =>
    screens.find((other) => other.id < id && other.exits.some(({ to }) => to === id));
  const branch = (screen: CrawledScreen): Markup => {
    const children = screens.filter((other) => parentOf(other) === screen);
    const kinds = [...new Set(on(screen).map(({ kind }) => KINDS[kind][0]))];
    return html`<li><a href="#screen-${screen.id}">${picture(screen, false)}${screen.title}${kinds.map((kind) => html`<small>${kind}</small>`)}</a>${children.length > 0 && html`<ul>${children.map(branch)}</ul>`}</li>`;
  };

  const outcome = ({ outcome, to = 0, note }: Exit): Part =>
    ({
      opened: html`opens ${link(to)}`,
      stayed: 'stays on this screen',
      'left-app': `leaves for ${note}`,
      crashed: html`<b class="crash">crashes</b>`,
      skipped: `skipped: ${note}`,
      'not-tried': note ? `not tried: past --${note}` : 'not tried',
    })[outcome];

  const details = (
    screen: CrawledScreen,
  ) => html`<section class="card" id="screen-${screen.id}">${picture(screen, true)}<div>
<h3>${screen.title}</h3><p class="muted">${route(screen.id)}</p>
${on(screen).map(({ kind, detail }) => html`<p class="${kind}">${detail}</p>`)}
<ul class="exits">${screen.exits.map((exit) => html`<li>${exit.control} <span class="muted">${outcome(exit)}</span></li>`)}</ul></div></section>`;

  const byKind = Object.entries(KINDS).map(([kind, names]) => ({
    kind,
    names,
    all: findings.filter((each) => each.kind === kind),
  }));
  const totals = byKind.map(
    ({ kind, names, all }) =>
      html`<li><b class="${all.length > 0 && kind}">${all.length}</b>${names[all.length === 1 ? 0 : 1]}</li>`,
  );
  const listed = byKind.flatMap(({ kind, names, all }) =>
    all.map(
      ({ screen, detail }) =>
        html`<li class="${kind}"><b>${names[0]}</b><p>${detail}</p><p class="muted">On ${link(screen)} · ${route(screen)}</p></li>`,
    ),
  );
  // Each picture is in the file once, however often it is shown.
  const images = [...pictures].map(
    ([id, jpeg]) => `.picture-${id} { background-image: url(data:image/jpeg;base64,${jpeg.toString('base64')}) }`,
  );

  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Crawl of ${crawl.app}</title><style>:root { --shape: ${shape.toFixed(4)} }${new Markup(STYLE + images.join('\n'))}</style></head>
<body><main><h1>Crawl of ${crawl.app}</h1>
<p class="muted">${crawl.phone} · ${crawl.crawled.slice(0, 16).replace('T', ' ')} UTC · ${crawl.taps} controls tried. ${ENDINGS[crawl.ended]} ${crawl.problem}</p>
<ul class="totals"><li><b>${screens.length}</b>${screens.length === 1 ? 'Screen' : 'Screens'}</li>${totals}</ul>
<h2>Findings</h2>${listed.length > 0 ? html`<ul class="findings">${listed}</ul>` : html`<p class="card">Nothing was found.</p>`}
<h2>Map</h2><div class="card map" tabindex="0" role="group" aria-label="Map of screens"><ul>${screens.slice(0, 1).map(branch)}</ul></div>
<h2>Screens</h2><div class="screens">${screens.map(details)}</div>
</main></body></html>
`.source;
}
