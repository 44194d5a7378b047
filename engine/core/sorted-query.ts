// bitECS's query results are live, and in an order that depends on past removals. Rules need a stable snapshot in an
// order that a replay repeats. It is sorted again only when bitECS's observers report a change.

import { noCommit, observe, onAdd, onRemove, query, type OpReturnType } from "bitecs";
import type { Component } from "./component.ts";
import type { Entity } from "./store.ts";

/** A component, or bitECS's `Not`, `Or` or `And` of some. */
export type QueryTerm = Component | OpReturnType;

export function createSortedQuery(world: { births: Float64Array }): (terms: QueryTerm[]) => readonly Entity[] {
  const snapshots = new Map<object, readonly Entity[] | undefined>();
  return (terms) => {
    // A lone component is its own key, which saves bitECS hashing the terms.
    const key = terms.length === 1 && "fields" in terms[0] ? terms[0] : query(world, terms, noCommit);
    let entities = snapshots.get(key);
    if (entities) return entities;
    if (!snapshots.has(key))
      for (const hook of [onAdd, onRemove]) observe(world, hook(...terms), () => void snapshots.set(key, undefined));
    entities = Array.from(query(world, terms)).sort((a, b) => world.births[a] - world.births[b]);
    snapshots.set(key, entities);
    return entities;
  };
}
