// A small picture of the scene, for the list of recent work.

const [WIDTH, HEIGHT] = [320, 180];

/** Call it in the task that drew the frame, since the browser then clears the canvas's buffer. */
export function thumbnailOf(canvas: HTMLCanvasElement): Promise<Blob> {
  const small = new OffscreenCanvas(WIDTH, HEIGHT);
  const context = small.getContext("2d", { alpha: false })!;
  const scale = Math.max(WIDTH / canvas.width, HEIGHT / canvas.height);
  const [width, height] = [scale * canvas.width, scale * canvas.height];
  context.imageSmoothingQuality = "high";
  context.drawImage(canvas, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  return small.convertToBlob({ type: "image/jpeg", quality: 0.8 });
}
