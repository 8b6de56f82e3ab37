import { inert } from '../../app/common/inert.ts';

/** Words from a phone or an agent. They can neither reorder themselves nor the words around them. */
export function Foreign({ children }: { children: string }) {
  return <bdi>{inert(children)}</bdi>;
}

/** An agent chooses its own name, so the words around it keep any name from passing for the host's. */
export function AgentName({ name }: { name: string }) {
  return (
    <>
      Agent “<Foreign>{name}</Foreign>”
    </>
  );
}

/** A message from the host, whose `commands` are in backticks. It may quote a phone, so it is made inert too. */
export function Prose({ children }: { children: string }) {
  return inert(children)
    .split(/`([^`]+)`/)
    .map((part, index) =>
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts have no identity but their place.
      index % 2 ? <code key={index}>{part}</code> : part,
    );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
