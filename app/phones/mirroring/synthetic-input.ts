/** How long a posted event may still be on its way through the window server. */
const IN_FLIGHT_MS = 300;

/** Whether events that go to whatever is in front may be arriving now. The consent window ignores input meanwhile. */
export function syntheticInput() {
  let gestures = 0;
  let quietAt = 0;
  return {
    active: () => gestures > 0 || performance.now() < quietAt,
    async during(gesture: () => Promise<void>): Promise<void> {
      gestures++;
      try {
        await gesture();
      } finally {
        gestures--;
        quietAt = performance.now() + IN_FLIGHT_MS;
      }
    },
  };
}
