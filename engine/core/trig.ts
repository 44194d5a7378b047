// Trigonometry in degrees from arithmetic and square roots alone, which every JavaScript engine rounds alike.
// Math.sin and Math.atan2 differ in their last bit between engines, and physics would magnify that in a replay.

const DEGREE = Math.PI / 180;

/** Taylor's series, on an angle reduced to within 45° of a quarter turn. */
function sine(degrees: number, quarterTurns: number): number {
  const nearest = Math.round(degrees / 90);
  const x = (degrees - 90 * nearest) * DEGREE;
  const quadrant = (nearest + quarterTurns) & 3;
  const isCosine = quadrant & 1;
  let sum = 1;
  for (let n = 16 - isCosine; n > 0; n -= 2) sum = 1 - (sum * x * x) / (n * (n + 1));
  return (isCosine ? sum : sum * x) * (quadrant & 2 ? -1 : 1) + 0;
}

export const sin = (degrees: number): number => sine(degrees, 0);
export const cos = (degrees: number): number => sine(degrees, 1);

/** The angle of the point (x, y), from -180 to 180. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  let t = up === 0 ? 0 : up > across ? across / up : up / across;
  // Halving the angle twice makes the series short.
  t /= 1 + Math.sqrt(1 + t * t);
  t /= 1 + Math.sqrt(1 + t * t);
  let sum = 0;
  for (let n = 21; n > 0; n -= 2) sum = 1 / n - sum * t * t;
  let angle = (4 * sum * t) / DEGREE;
  if (up > across) angle = 90 - angle;
  if (x < 0) angle = 180 - angle;
  return y < 0 ? -angle : angle;
}
