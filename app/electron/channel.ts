/** The one IPC channel between a window and the host. */
export const CHANNEL = 'phone-harness';
