// bitECS's query results are live, and in an order that depends on past removals. Rules need a stable snapshot in an
// order that a replay repeats. It is sorted again only when bitECS's observers report a change.

import { noCommit, observe, onAdd, onRemove, query, type OpReturnType } from "bitecs";
import type { Component } from "./component.ts";
import type { Entity } from "./store.ts";

/** A component, or bitECS's `Not`, `Or` or `And` of some. */
export type QueryTerm = Component | OpReturnType;

/** A node of a trie of terms, which spares bitECS hashing them at every call. */
interface QueryNode {
  next: Map<object, QueryNode>;
  isObserved?: boolean;
  entities?: readonly Entity[];
}

const follow = ({ next }: QueryNode, key: object) => next.get(key) ?? next.set(key, { next: new Map() }).get(key)!;
const isComponent = (term: QueryTerm) => "fields" in term;

export function createSortedQuery(world: { births: Float64Array }): (terms: QueryTerm[]) => readonly Entity[] {
  const root: QueryNode = { next: new Map() };
  return (terms) => {
    // An operator is a new object each time, so bitECS's own result stands for its terms.
    const keys: object[] = terms.every(isComponent) ? terms : [query(world, terms, noCommit)];
    const node = keys.reduce(follow, root);
    if (node.entities) return node.entities;
    if (!node.isObserved)
      for (const hook of [onAdd, onRemove]) observe(world, hook(...terms), () => (node.entities = undefined));
    node.isObserved = true;
    return (node.entities = Array.from(query(world, terms)).sort((a, b) => world.births[a] - world.births[b]));
  };
}
