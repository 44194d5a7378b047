// Textures, and samplers apart from them.

import { resamplePixels } from "../formats/resample.ts";
import type { Pixels } from "../formats/types.ts";
import type { Device, Scope } from "./device.ts";

export interface Sampled {
  target: GLenum;
  texture: WebGLTexture;
  sampler: WebGLSampler;
}

export interface Sampling {
  filter: "mipmap" | "linear" | "nearest";
  /** The axes that wrap round; the others clamp. */
  repeat?: "s" | "st";
  upsideDown?: boolean;
}

export function samplerFor(device: Device, { filter, repeat }: Sampling): WebGLSampler {
  return device.copyOf(device, `sampler ${filter} ${repeat}`, (scope) => {
    const { gl } = scope;
    const sampler = scope.create("Sampler");
    const magnify = filter === "nearest" ? gl.NEAREST : gl.LINEAR;
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, magnify);
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter === "mipmap" ? gl.LINEAR_MIPMAP_LINEAR : magnify);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, repeat ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, repeat === "st" ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    return sampler;
  });
}

function upload(
  scope: Scope,
  target: GLenum,
  pictures: readonly Pixels[],
  { filter, upsideDown = false }: Sampling,
): WebGLTexture {
  const { gl } = scope;
  const texture = scope.create("Texture");
  gl.bindTexture(target, texture);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, upsideDown);
  pictures.forEach(({ width, height, data }, face) => {
    const image = target === gl.TEXTURE_2D ? target : gl.TEXTURE_CUBE_MAP_POSITIVE_X + face;
    gl.texImage2D(image, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
    scope.bytes += Math.round(data.length * (filter === "mipmap" ? 4 / 3 : 1));
  });
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  if (filter === "mipmap") gl.generateMipmap(target);
  return texture;
}

const variantOf = ({ filter, upsideDown }: Sampling) => `${filter === "mipmap"} ${!!upsideDown}`;

export function pictureTexture(device: Device, picture: Pixels, sampling: Sampling): Sampled {
  const target = device.gl.TEXTURE_2D;
  const texture = device.copyOf(picture, variantOf(sampling), (scope) => upload(scope, target, [picture], sampling));
  return { target, texture, sampler: samplerFor(device, sampling) };
}

/** `key` names the six faces. GL wants them square and alike, so any that differ from the first's width are resized. */
export function cubeTexture(device: Device, key: string, faces: readonly Pixels[], sampling: Sampling): Sampled {
  const target = device.gl.TEXTURE_CUBE_MAP;
  const side = faces[0].width;
  const fitted = (face: Pixels) =>
    face.width === side && face.height === side ? face : resamplePixels(face, side, side);
  const texture = device.copyOf(faces[0], key + variantOf(sampling), (scope) =>
    upload(scope, target, faces.map(fitted), sampling),
  );
  return { target, texture, sampler: samplerFor(device, sampling) };
}
