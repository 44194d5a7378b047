// Textures, and the samplers that read them.

import type { Device, Scope } from "./device.ts";

/** For each internal format: the layout and type of its texels in memory, and their size in bytes. */
const FORMATS = {
  RGBA8: ["RGBA", "UNSIGNED_BYTE", 4],
  RG8: ["RG", "UNSIGNED_BYTE", 2],
  R8_SNORM: ["RED", "BYTE", 1],
  R32F: ["RED", "FLOAT", 4],
  RGBA32F: ["RGBA", "FLOAT", 16],
  RGBA32UI: ["RGBA_INTEGER", "UNSIGNED_INT", 16],
  DEPTH_COMPONENT24: ["DEPTH_COMPONENT", "UNSIGNED_INT", 4],
} as const;

export type TextureFormat = keyof typeof FORMATS;

export interface TextureDescriptor {
  format: TextureFormat;
  width: number;
  height: number;
  /** How many mip levels it has. "generated" is a full chain that follows level 0. */
  levels?: number | "generated";
  cube?: boolean;
}

export class Texture {
  readonly target: GLenum;
  readonly handle: WebGLTexture;
  readonly descriptor: TextureDescriptor;
  readonly #gl: WebGL2RenderingContext;

  constructor(scope: Scope, descriptor: TextureDescriptor) {
    const { format, width, height, levels = 1, cube } = (this.descriptor = descriptor);
    const gl = (this.#gl = scope.gl);
    const count = levels === "generated" ? 32 - Math.clz32(Math.max(width, height)) : levels;
    this.target = cube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
    this.handle = scope.create("Texture");
    gl.bindTexture(this.target, this.handle);
    gl.texStorage2D(this.target, count, gl[format], width, height);
    scope.bytes += Math.round(FORMATS[format][2] * width * height * (cube ? 6 : 1) * (count > 1 ? 4 / 3 : 1));
  }

  /** Fills a mip level, or `rows` of it from `firstRow`. A cube takes one image for each face. */
  write(
    images: readonly ArrayBufferView[],
    { level = 0, firstRow = 0, rows = 0, flipY = false, premultiply = false } = {},
  ): this {
    const gl = this.#gl;
    const { format, width, height, levels, cube } = this.descriptor;
    const [layout, type] = FORMATS[format];
    const [across, down] = [width >> level || 1, rows || height >> level || 1];
    gl.bindTexture(this.target, this.handle);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flipY);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
    images.forEach((image, face) => {
      const target = cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : this.target;
      gl.texSubImage2D(target, level, 0, firstRow, across, down, gl[layout], gl[type], image);
    });
    if (levels === "generated" && firstRow + down === height) gl.generateMipmap(this.target);
    return this;
  }
}

export interface Sampling {
  filter: "mipmap" | "linear" | "nearest";
  /** The filter for texels larger than a pixel, if it differs. */
  magnify?: "linear" | "nearest";
  /** The axes that repeat, of "s" and "t", and those of them that do so mirrored. The others clamp. */
  repeat?: string;
  mirror?: string;
  /** For a shadow sampler. */
  compare?: boolean;
}

/** The value of a sampler uniform. */
export interface SampledTexture extends Sampling {
  texture: Texture;
}

export function bindTexture(device: Device, unit: number, sampled: SampledTexture): void {
  const { gl } = device;
  const { texture, filter, magnify = filter, repeat, mirror, compare } = sampled;
  const sampler = device.cached(device, `sampler ${filter} ${magnify} ${repeat} ${mirror} ${compare}`, (scope) => {
    const created = scope.create("Sampler");
    const filters = { mipmap: gl.LINEAR_MIPMAP_LINEAR, linear: gl.LINEAR, nearest: gl.NEAREST };
    const wrap = (axis: string) =>
      mirror?.includes(axis) ? gl.MIRRORED_REPEAT : repeat?.includes(axis) ? gl.REPEAT : gl.CLAMP_TO_EDGE;
    gl.samplerParameteri(created, gl.TEXTURE_MAG_FILTER, magnify === "nearest" ? gl.NEAREST : gl.LINEAR);
    gl.samplerParameteri(created, gl.TEXTURE_MIN_FILTER, filters[filter]);
    gl.samplerParameteri(created, gl.TEXTURE_WRAP_S, wrap("s"));
    gl.samplerParameteri(created, gl.TEXTURE_WRAP_T, wrap("t"));
    if (compare) gl.samplerParameteri(created, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    return created;
  });
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(texture.target, texture.handle);
  gl.bindSampler(unit, sampler);
}
