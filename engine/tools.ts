// What the player, the studio and the command need beyond the public API, as "ridgeline/tools". It is not published.

// Files
export { pictureRequest, textureRequest } from "./components/material.ts";
export { sourceRequest } from "./components/mesh.ts";
export { fileNameOf, type AssetRequest, type LoadOptions, type ReadBytes } from "./core/assets.ts";
export { isOtherJson } from "./editor/import/classify.ts";
export type { InputFile } from "./editor/import/companions.ts";
export { mainFile, reframe, restorePlannedFlight, routeFile } from "./editor/import/main-file.ts";
export { importFiles } from "./editor/import/open-files.ts";
export type { Home } from "./editor/import/plan.ts";
export { fileHolders } from "./editor/import/retained-files.ts";
export { RouteOffTerrain } from "./editor/import/route-fit.ts";
export { correctionOf, correctionsBySlot } from "./editor/import/slots.ts";
export { upgradeLevel } from "./editor/import/upgrade.ts";
export { exaggerationLine, loadReport, verticalScale } from "./editor/load-report.ts";
export { checkLimit, grouped } from "./formats/limits.ts";
export { parseCorrection } from "./formats/parse-correction.ts";
export { readFile } from "./formats/read.ts";
export { describe, factLines, reportLines } from "./formats/report.ts";
export { findSidecars } from "./formats/sidecars.ts";
export { describeSound, soundLine } from "./formats/sound.ts";
export type { Corrections, Reading } from "./formats/types.ts";
export { UNIT_NAMES } from "./formats/units.ts";
export { unitSuffix } from "./formats/unit-labels.ts";
export { isSound } from "./formats/unsupported.ts";
export { formatPlace, type Extent } from "./geo/place.ts";
export { fetchBytes, isLevelId, SHIPPED } from "./level/fetch.ts";

// Saving and sharing
export { labelAt, withLabel } from "./editor/labels.ts";
export { unpackLink } from "./editor/link.ts";
export { makeLink } from "./editor/make-link.ts";
export { createOfflineHost, levelInZip, readAllFiles } from "./editor/offline.ts";
export { locatePin, pinAt, readPin, type Pin } from "./editor/pin.ts";
export { savedFile } from "./editor/saved-file.ts";
export { loadSnapshot, type Snapshot } from "./editor/snapshot.ts";
export { SubjectOffTerrain, subjectSettings, takesSubject } from "./editor/subject.ts";
export {
  downloadImagery,
  downloadTerrain,
  terrainTileCount,
  type Download,
  type DownloadOptions,
  type TileStore,
} from "./editor/tiles/download.ts";
export { hostOf, PUBLIC_TERRAIN, setAttribution, type Attribution } from "./editor/tiles/source.ts";
export { placedTerrain, surveyFiles } from "./editor/tiles/survey.ts";
export { checkedReel, savedInputs, savedSettings } from "./level/save.ts";

// Reels and recording
export { MIN_REEL_SECONDS, reelOf, showReelAt } from "./animation/film.ts";
export { playingReel, setReel, stopReel, storedReel, type Reel } from "./animation/reel.ts";
export { blobOutput } from "./capture/outputs.ts";
export { YUV_COLOR_SPACE } from "./capture/pixels.ts";
export { frameName, isVideo, MAX_SIDE, planRecording, type Format, type Plan } from "./capture/plan.ts";
export { createPlayhead } from "./editor/playhead.ts";
export { rendererName } from "./gl/capture-target.ts";
export { cameraProperties, flightOf, plannedReel } from "./reel/camera-tracks.ts";
export * as keyframes from "./reel/keyframes.ts";
export { startTake } from "./reel/take.ts";
export { hasCarriedState } from "./timestep/level-change.ts";
export { latestRun, playedSeconds } from "./timestep/runs.ts";

// Cameras and input
export { controlledCamera, poseProperties, resetView } from "./controls/controls.ts";
export { inputOf, isBound } from "./input/input.ts";
export { isGameKey } from "./input/keyboard.ts";
export { bindingFor, hasValue, settingsForKey } from "./level/keys.ts";
export { activeCameras } from "./scene/camera.ts";

// Levels and their properties
export { edit, editedSettings, resetEdits } from "./core/edits.ts";
export { keysByGroup } from "./core/field-groups.ts";
export { withinLimits, type FieldGroup } from "./core/fields.ts";
export { assignment, property, type Property } from "./core/property.ts";
export { checked, unknownName, ValidationError } from "./core/validation.ts";
export type { LevelHost } from "./editor/import/target-level.ts";
export { MAX_LEVEL_CHARACTERS, type Binding, type PanelItem, type Slot } from "./level/schema.ts";
export { parseJson } from "./level/text.ts";
export { animatedValue } from "./systems/animation.ts";
export { needsOverlay } from "./systems/request-overlay.ts";
export { labelPosition } from "./terrain/label-places.ts";
