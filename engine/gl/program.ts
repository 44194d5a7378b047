// Shader programs. Linking starts when one is first asked for, and is waited for only when it is first used.

import type { Device, Scope } from "./device.ts";
import { preprocess, shaderLibrary, type ShaderFiles } from "./shader-library.ts";
import { bindTexture, type SampledTexture } from "./texture.ts";

/** Values by GLSL name. A program takes those that it declares. */
export type Uniforms = Readonly<Record<string, number | ArrayLike<number> | SampledTexture | undefined>>;

export interface ProgramDescriptor {
  /** The names of the two entry files, in the library or in `chunks`. */
  vertex: string;
  fragment: string;
  defines?: readonly string[];
  /** GLSL of this program's own, by name. */
  chunks?: ShaderFiles;
}

type UniformSetter = [name: string, set: (value: never) => void];

/** A program keeps its uniforms, and comparing a few numbers costs far less than a call into WebGL. */
function unlessSame(set: UniformSetter[1]) {
  const held: number[] = [];
  return (value: number | ArrayLike<number>) => {
    const numbers = typeof value === "number" ? [value] : value;
    let i = 0;
    while (i < numbers.length && numbers[i] === held[i]) i++;
    if (i < numbers.length) set(value as never);
    for (; i < numbers.length; i++) held[i] = numbers[i];
  };
}

function uniformSetters(device: Device, program: WebGLProgram): UniformSetter[] {
  const { gl } = device;
  const setters: UniformSetter[] = [];
  for (let i = 0, units = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
    const info = gl.getActiveUniform(program, i);
    const location = info && gl.getUniformLocation(program, info.name);
    if (!location) continue;
    const numeric: Record<GLenum, UniformSetter[1]> = {
      [gl.INT]: (value) => gl.uniform1i(location, value),
      [gl.FLOAT]: (value) => gl.uniform1f(location, value),
      [gl.FLOAT_VEC2]: (value) => gl.uniform2fv(location, value),
      [gl.FLOAT_VEC3]: (value) => gl.uniform3fv(location, value),
      [gl.FLOAT_VEC4]: (value) => gl.uniform4fv(location, value),
      [gl.FLOAT_MAT3]: (value) => gl.uniformMatrix3fv(location, false, value),
      [gl.FLOAT_MAT4]: (value) => gl.uniformMatrix4fv(location, false, value),
    };
    const [unit, set] = [units, numeric[info.type]];
    if (!set) gl.uniform1i(location, units++);
    setters.push([info.name.replace("[0]", ""), set ? unlessSame(set) : (value) => bindTexture(device, unit, value)]);
  }
  return setters;
}

/** Returns the function that makes the program current and sets its uniforms. Later sets override earlier ones. */
function link(device: Device, scope: Scope, { vertex, fragment, defines = [], chunks = {} }: ProgramDescriptor) {
  const { gl } = device;
  gl.getExtension("KHR_parallel_shader_compile");
  // Metal and Direct3D take a flat varying from the first vertex, and are very slow to imitate the last.
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  const program = scope.create("Program");
  const compileLogs = [vertex, fragment].map((entry, stage) => {
    const { source, files } = preprocess(entry, defines, chunks);
    const shader = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    // Null only on a lost context.
    if (!shader) return () => "";
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    // It lives on, log included, until the program is deleted.
    gl.deleteShader(shader);
    return () => gl.getShaderInfoLog(shader)?.replaceAll(/ERROR: (\d+):/g, (_, number) => `${files[number]}:`);
  });
  gl.linkProgram(program);

  let setters: UniformSetter[] | undefined;
  return (uniformSets: readonly (Uniforms | undefined)[]) => {
    if (!setters && !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const log = compileLogs.map((read) => read()).join("");
      throw new Error(`A shader does not compile.\n${log.trim() || gl.getProgramInfoLog(program)}`);
    }
    gl.useProgram(program);
    for (const [name, set] of (setters ??= uniformSetters(device, program))) {
      let value;
      for (let i = uniformSets.length - 1; i >= 0 && value === undefined; i--) value = uniformSets[i]?.[name];
      if (value !== undefined) set(value as never);
    }
  };
}

/** A trie of descriptors gives each a short key. Joining their parts instead would make a string to hash at every draw. */
interface KeyNode {
  key: string;
  next: Map<string | number, KeyNode>;
}
const keys: KeyNode = { key: "", next: new Map() };
let keyCount = 0;

function follow({ next }: KeyNode, part: string | number): KeyNode {
  let node = next.get(part);
  if (!node) next.set(part, (node = { key: `program ${keyCount++}`, next: new Map() }));
  return node;
}

function keyOf({ vertex, fragment, defines = [], chunks }: ProgramDescriptor): string {
  let node = follow(follow(follow(keys, shaderLibrary.revision), vertex), fragment);
  for (const name in chunks) node = follow(node, chunks[name]);
  return defines.reduce(follow, node).key;
}

export const hasProgram = (device: Device, descriptor: ProgramDescriptor): boolean =>
  device.has(device, keyOf(descriptor));

export const programFor = (device: Device, descriptor: ProgramDescriptor) =>
  device.cached(device, keyOf(descriptor), (scope) => link(device, scope, descriptor));

/** Fills the one uniform block that programs share. It is at binding 0, which is every block's default. */
export function writeUniformBlock(device: Device, data: Float32Array): void {
  const { gl } = device;
  const buffer = device.cached(device, "uniform block", (scope) => scope.buffer(data, gl.UNIFORM_BUFFER));
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, buffer);
  gl.bufferData(gl.UNIFORM_BUFFER, data, gl.DYNAMIC_DRAW);
}
