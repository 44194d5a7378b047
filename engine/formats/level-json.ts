// Tells a level from other JSON, without parsing it.

/** A list, or a comment, must follow the key: a package.json may name a package "entities". */
export const hasEntities = (json: string | Uint8Array): boolean =>
  /"entities"\s*:\s*[[/]/.test(typeof json === "string" ? json : new TextDecoder().decode(json));
