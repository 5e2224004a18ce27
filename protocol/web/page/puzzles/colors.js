// Colour scales. The legends are drawn from the same stops.

/** @typedef {number[][]} Scale Red, green and blue at evenly spaced points. */

/** @type {Scale} From the first step to the last; bright enough for a dark ground. */
export const JOURNEY = [
  [124, 92, 255],
  [45, 160, 250],
  [40, 210, 160],
  [235, 220, 70],
  [255, 130, 60],
];

/** @type {Scale} Lightness rises steadily, so it reads without colour vision too. */
export const HEAT = [
  [30, 26, 74],
  [104, 40, 128],
  [196, 66, 100],
  [246, 144, 62],
  [252, 238, 160],
];

/**
 * @param {Scale} scale
 * @param {number} share From 0 to 1.
 */
export function colorAt(scale, share) {
  const place = share * (scale.length - 1);
  const low = Math.min(Math.floor(place), scale.length - 2);
  const channels = scale[low].map((from, i) => from + (scale[low + 1][i] - from) * (place - low));
  return `rgb(${channels.map(Math.round).join(" ")})`;
}

/** @param {Scale} scale */
export const gradientOf = (scale) =>
  `linear-gradient(to right, ${scale.map((stop) => `rgb(${stop.join(" ")})`).join()})`;
