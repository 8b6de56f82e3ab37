let state = 1;

export function seed(value: number): void {
  state = value;
}

/** From 0 up to 1, by Park and Miller's generator. */
function random(): number {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

export const between = (low: number, high: number): number => low + (high - low) * random();
export const chance = (share: number): boolean => random() < share;
export const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item;
