import { Copy, type LucideIcon, Search } from 'lucide-react';
import { type ComponentProps, type MouseEvent, useState } from 'react';
import { announce, complain } from './toast.tsx';

/** Runs one piece of work at a time, and tells the person when it fails. */
export function useWork(onError = complain): [busy: boolean, run: (work: () => unknown) => Promise<void>] {
  const [busy, setBusy] = useState(false);
  async function run(work: () => unknown) {
    if (busy) return;
    setBusy(true);
    try {
      await work();
    } catch (error) {
      onError(error);
    } finally {
      setBusy(false);
    }
  }
  return [busy, run];
}

interface ButtonProps extends Omit<ComponentProps<'button'>, 'onClick'> {
  look?: 'primary' | 'danger' | 'quiet' | 'link';
  large?: boolean;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  onPress?(): unknown;
}

/** Disabled through ARIA, so that it keeps the keyboard's focus while its work runs. */
export function Button({ look, large, icon: Icon, label, onPress, disabled, children, ...rest }: ButtonProps) {
  const [busy, run] = useWork();
  function onClick(event: MouseEvent) {
    if (disabled) event.preventDefault();
    else if (onPress) void run(onPress);
  }
  return (
    <button
      type="button"
      className={['button', look, large && 'large', !children && 'icon-only'].filter(Boolean).join(' ')}
      aria-label={label}
      title={label}
      aria-disabled={disabled || busy || undefined}
      onClick={onClick}
      {...rest}
    >
      {Icon && <Icon size={15} />}
      {children}
    </button>
  );
}

export async function copy(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  announce('Copied');
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  return <Button look="quiet" icon={Copy} label={label} onPress={() => copy(text)} />;
}

export function Switch(props: { label: string; on: boolean; onChange(on: boolean): unknown }) {
  const [, run] = useWork();
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-label={props.label}
      aria-checked={props.on}
      onClick={() => run(() => props.onChange(!props.on))}
    />
  );
}

export function Field({ label, ...input }: { label: string } & ComponentProps<'input'>) {
  return (
    <label className="field">
      <span>{label}</span>
      <input className="input" autoComplete="off" autoCapitalize="off" spellCheck={false} {...input} />
    </label>
  );
}

export function SearchField(props: { label: string; value: string; onChange(value: string): void }) {
  return (
    <label className="search">
      <Search size={14} />
      <input
        className="input"
        type="search"
        aria-label={props.label}
        placeholder={props.label}
        maxLength={200}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value)}
      />
    </label>
  );
}

/** What a form's named inputs hold. */
export function valuesOf(form: HTMLFormElement): Record<string, string> {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}
