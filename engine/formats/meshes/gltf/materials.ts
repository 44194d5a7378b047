// A glTF's materials, with their pictures decoded.
import { type Material, type Texture, TextureInfo } from "@gltf-transform/core";
import type { EmissiveStrength, Transform } from "@gltf-transform/extensions";
import { DEFAULT_MATERIAL, type MapName, type ModelMaterial, type TextureMap, type Wrap } from "../../model.ts";
import type { Assumption, Pixels, Source } from "../../types.ts";
import { loadTexture } from "../siblings.ts";
import { decodePath } from "./document.ts";

const { WrapMode, MinFilter, MagFilter } = TextureInfo;
const WRAPS: Record<number, Wrap> = { [WrapMode.CLAMP_TO_EDGE]: "clamp", [WrapMode.MIRRORED_REPEAT]: "mirror" };
const MIN_FILTERS: Record<number, TextureMap["minify"]> = {
  [MinFilter.NEAREST]: "nearest",
  [MinFilter.LINEAR]: "linear",
};

export const linearToSrgb = (linear: number): number =>
  linear >= 1 ? 1 : linear > 0.0031308 ? 1.055 * linear ** (1 / 2.4) - 0.055 : 12.92 * linear;

const texturesOf = (material: Material): [MapName, Texture | null, TextureInfo | null][] => [
  ["color", material.getBaseColorTexture(), material.getBaseColorTextureInfo()],
  ["metallicRoughness", material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo()],
  ["normal", material.getNormalTexture(), material.getNormalTextureInfo()],
  ["occlusion", material.getOcclusionTexture(), material.getOcclusionTextureInfo()],
  ["emissive", material.getEmissiveTexture(), material.getEmissiveTextureInfo()],
];

const transformOf = (info: TextureInfo) => info.getExtension<Transform>("KHR_texture_transform");
const texCoordOf = (info: TextureInfo) => transformOf(info)?.getTexCoord() ?? info.getTexCoord();

/** The numbers of the TEXCOORD attributes that a material reads, the base colour's first. Only two are kept. */
export function texCoordsOf(material: Material | null): number[] {
  const used = material ? texturesOf(material).flatMap(([, texture, info]) => (texture ? texCoordOf(info!) : [])) : [];
  return used.length > 0 ? [...new Set(used)] : [0];
}

function mapOf(pixels: Pixels, info: TextureInfo, set: 0 | 1): TextureMap {
  const transform = transformOf(info);
  const [[u, v], [across, down]] = [transform?.getOffset() ?? [0, 0], transform?.getScale() ?? [1, 1]];
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of(transform?.getRotation() ?? 0));
  return {
    pixels,
    set,
    // glTF's v counts from the top, so this is its transform with v = 1 - t on both sides.
    transform: [cos * across, -sin * down, u + sin * down, sin * across, cos * down, 1 - v - cos * down],
    wrap: [WRAPS[info.getWrapS()] ?? "repeat", WRAPS[info.getWrapT()] ?? "repeat"],
    minify: MIN_FILTERS[info.getMinFilter() ?? 0] ?? "mipmap",
    magnify: info.getMagFilter() === MagFilter.NEAREST ? "nearest" : "linear",
  };
}

function convert(material: Material, pictures: Map<Texture | null, Pixels | undefined>, notes: Set<string>) {
  const maps: ModelMaterial["maps"] = {};
  for (const [name, texture, info] of texturesOf(material)) {
    const pixels = pictures.get(texture);
    const set = pixels && texCoordsOf(material).indexOf(texCoordOf(info!));
    if (set === 0 || set === 1) maps[name] = mapOf(pixels!, info!, set);
    else if (pixels) notes.add("A texture that needs a third set of texture coordinates is left out.");
  }
  const [red, green, blue, alpha] = material.getBaseColorFactor();
  const strength = material.getExtension<EmissiveStrength>("KHR_materials_emissive_strength")?.getEmissiveStrength();
  // Without its map, the factor would light the whole surface.
  const emission = material.getEmissiveTexture() && !maps.emissive ? 0 : (strength ?? 1);
  return {
    color: [...[red, green, blue].map(linearToSrgb), alpha],
    metallic: material.getMetallicFactor(),
    roughness: material.getRoughnessFactor(),
    emissive: material.getEmissiveFactor().map((channel) => channel * emission),
    normalScale: material.getNormalScale(),
    occlusionStrength: material.getOcclusionStrength(),
    alphaMode: ({ MASK: "mask", BLEND: "blend", OPAQUE: "opaque" } as const)[material.getAlphaMode()] ?? "opaque",
    alphaCutoff: material.getAlphaCutoff(),
    doubleSided: material.getDoubleSided(),
    unlit: !!material.getExtension("KHR_materials_unlit"),
    maps,
  } satisfies ModelMaterial;
}

export async function readMaterials(materials: Set<Material | null>, source: Source, assumptions: Assumption[]) {
  const pictures = new Map<Texture | null, Pixels | undefined>();
  const textures = [...materials].flatMap((each) => (each ? texturesOf(each).flatMap(([, map]) => map ?? []) : []));
  const load = async (texture: Texture) => {
    const embedded = texture.getImage() ?? undefined;
    const name = embedded ? texture.getName() || "an embedded picture" : decodePath(texture.getURI());
    pictures.set(texture, await loadTexture(source, name, assumptions, embedded));
  };
  await Promise.all([...new Set(textures)].map(load));
  const notes = new Set<string>();
  const converted = new Map(
    [...materials].map((each) => [each, each ? convert(each, pictures, notes) : DEFAULT_MATERIAL]),
  );
  for (const text of notes) assumptions.push({ text, used: {} });
  return converted;
}
