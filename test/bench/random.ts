/** Numbers from 0 to 1 that depend on the seed alone: Park and Miller's generator. */
export function seeded(seed: number) {
  let state = seed;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const below = (count: number) => Math.floor(next() * count);
  return { next, below, oneOf: <Item>(items: readonly Item[]) => items[below(items.length)] };
}

export type Random = ReturnType<typeof seeded>;
