/** Multisampled as Ridgeline is. No peer pays for an alpha channel or a stencil buffer. */
export const CONTEXT = { antialias: true, alpha: false, stencil: false, powerPreference: "high-performance" };
