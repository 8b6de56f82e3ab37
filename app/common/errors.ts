/** Every error that a caller can see, by the name that scripts, the CLI and MCP all use. */
export const errorNames = {
  BadArgument: 'An argument is missing, of the wrong type or out of range.',
  IndexOutOfRange: 'There are fewer matches than `index` asks for.',
  FileNotFound: 'A file that the call names does not exist.',
  Unsupported: 'This phone has no such capability.',
  ConsentDenied: 'The owner or the policy said no; `reason` says which.',
  ElementNotFoundError: 'Nothing on the screen matches.',
  AmbiguousTargetError: 'Several elements match equally well.',
  MissingObservationGeneration: 'An index was given without the generation of its observation.',
  StaleObservationError: 'The screen has changed since that observation.',
  AssertionFailedError: 'A postcondition or assertion does not hold.',
  StateLoopDetectedError: 'The agent was repeating itself and the owner did not let it go on.',
  StepBudgetExceededError: 'The step budget ran out and the owner did not extend it.',
  ActionTimeoutError: 'The phone or the script ran out of time.',
  DeviceDisconnectedError: 'There is no phone, or it went away.',
  PhoneNotReady: 'The phone is there, but needs something from the person first.',
  PhoneBusy: 'Another agent held the phone for the whole wait.',
  PhoneError: 'The phone reported a failure.',
  TreeUnavailable: 'The accessibility tree could not be read.',
  PrimaryUnreachable: 'The primary phone is not attached and cannot be found.',
  ShellError: 'A shell command exited non-zero; `exit_code`, `stdout` and `stderr` are attached.',
  CloudError: 'The cloud service refused a request.',
  CloudPhoneError: 'The cloud phone has ended or is unreachable.',
  TransferError: 'A file or download did not arrive.',
  TraceError: 'A trace is damaged or too new.',
  ReplayError: 'A replay stopped because it was not sure of a step.',
  LimitExceeded: 'The input is past a documented limit.',
  StoreError: 'Stored state could not be read or written.',
  SetupError: 'Something that the command needs is not installed or not running.',
  Cancelled: 'The caller went away or cancelled.',
  InternalHarnessError: 'A fault of ours; the host log has the detail.',
} as const;

export type ErrorName = keyof typeof errorNames;

/** An error as it crosses a socket. `data` uses snake_case keys, since callers see them. */
export interface ErrorRecord {
  name: ErrorName;
  message: string;
  data: Record<string, unknown>;
}

/** An expected failure. Its message names the cause and the next step, and is shown with no stack. */
export class HarnessError extends Error {
  override readonly name: ErrorName;
  readonly data: Record<string, unknown>;

  constructor(name: ErrorName, message: string, data: Record<string, unknown> = {}) {
    super(message);
    this.name = name;
    this.data = data;
  }
}

export function isError(error: unknown, ...names: ErrorName[]): error is HarnessError {
  return error instanceof HarnessError && (names.length === 0 || names.includes(error.name));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Anything unexpected goes to the host log, and the caller learns only that it happened. */
export function toErrorRecord(error: unknown): ErrorRecord {
  if (error instanceof HarnessError) return { name: error.name, message: error.message, data: error.data };
  if (error instanceof Error && error.name === 'AbortError') {
    return error.cause instanceof HarnessError
      ? toErrorRecord(error.cause)
      : { name: 'Cancelled', message: 'The call was cancelled.', data: {} };
  }
  console.error(error);
  const message = 'Phone Harness hit a fault of its own. Try again; `phone-harness doctor` says where its log is.';
  return { name: 'InternalHarnessError', message, data: {} };
}

export function fromErrorRecord(record: ErrorRecord): HarnessError {
  return new HarnessError(record.name, record.message, record.data);
}
