// Compiles programs on first use, and sets their uniforms by typed name.

import "./surface-shaders.ts";
import type { Device, Scope } from "./device.ts";
import { assemble, library, type Assembled, type ShaderFiles } from "./shader-source.ts";
import type { Sampled } from "./texture.ts";

type UniformValue = number | ArrayLike<number> | Sampled;

export interface Program<Uniforms> {
  handle: WebGLProgram;
  /** Sets those that this variant uses. The program must be in use. */
  set(uniforms: Partial<Uniforms>): void;
}

export interface ProgramDescriptor {
  vertex: string;
  fragment: string;
  defines: readonly string[];
  extraFiles?: ShaderFiles;
}

export const VIEW_BLOCK_BINDING = 0;

function link(scope: Scope, sources: readonly Assembled[]): WebGLProgram {
  const { gl } = scope;
  const program = scope.create("Program");
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, i) => {
    // Null only on a lost context.
    const shader = gl.createShader(stage);
    if (!shader) return null;
    gl.shaderSource(shader, sources[i].text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const failed = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
  const logs = failed ? shaders.map((shader, i) => sources[i].explain(gl.getShaderInfoLog(shader!) ?? "")) : [];
  for (const shader of shaders) gl.deleteShader(shader);
  if (failed) throw new Error(`A shader does not compile.\n${logs.join("").trim() || gl.getProgramInfoLog(program)}`);
  return program;
}

function uniformSetters(gl: WebGL2RenderingContext, program: WebGLProgram): [string, (value: never) => void][] {
  const setters: [string, (value: never) => void][] = [];
  let units = 0;
  gl.useProgram(program);
  for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
    const info = gl.getActiveUniform(program, i);
    const location = info && gl.getUniformLocation(program, info.name);
    if (!location) continue;
    const plain: Record<GLenum, (value: never) => void> = {
      [gl.INT]: (value) => gl.uniform1i(location, value),
      [gl.FLOAT]: (value) => gl.uniform1f(location, value),
      [gl.FLOAT_VEC2]: (value) => gl.uniform2fv(location, value),
      [gl.FLOAT_VEC3]: (value) => gl.uniform3fv(location, value),
      [gl.FLOAT_MAT3]: (value) => gl.uniformMatrix3fv(location, false, value),
      [gl.FLOAT_MAT4]: (value) => gl.uniformMatrix4fv(location, false, value),
      [gl.FLOAT_VEC4]: (value) => gl.uniform4fv(location, value),
    };
    const unit = units;
    const bind = ({ target, texture, sampler }: Sampled) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(target, texture);
      gl.bindSampler(unit, sampler);
    };
    if (!(info.type in plain)) gl.uniform1i(location, units++);
    setters.push([info.name.replace("[0]", ""), plain[info.type] ?? bind]);
  }
  return setters;
}

export function programFor<Uniforms>(
  device: Device,
  { vertex, fragment, defines, extraFiles }: ProgramDescriptor,
): Program<Uniforms> {
  return device.copyOf(device, `${library.revision} ${vertex} ${fragment} ${defines.join()}`, (scope) => {
    const { gl } = scope;
    const handle = link(
      scope,
      [vertex, fragment].map((entry) => assemble(entry, defines, extraFiles)),
    );
    const block = gl.getUniformBlockIndex(handle, "View");
    if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(handle, block, VIEW_BLOCK_BINDING);
    const setters = uniformSetters(gl, handle);
    function set(uniforms: Partial<Uniforms>) {
      for (const [name, setter] of setters) {
        const value = (uniforms as Record<string, UniformValue | undefined>)[name];
        if (value !== undefined) setter(value as never);
      }
    }
    return { handle, set };
  });
}
