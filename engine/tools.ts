// What the player, the studio and the command need beyond the public API, as "ridgeline/tools". It is not published.

// Files
export { fileNameOf, type LoadOptions } from "./core/assets.ts";
export { isOtherJson } from "./editor/import/classify.ts";
export type { InputFile } from "./editor/import/companions.ts";
export { mainFile, reframe, restorePlannedFlight, routeFile } from "./editor/import/main-file.ts";
export { importFiles } from "./editor/import/open-files.ts";
export { fileHolders } from "./editor/import/retained-files.ts";
export { RouteOffTerrain } from "./editor/import/route-fit.ts";
export { correctionOf, correctionsBySlot } from "./editor/import/slots.ts";
export { upgradeLevel } from "./editor/import/upgrade.ts";
export { loadReport, slotReport } from "./editor/load-report.ts";
export { EXTENSIONS } from "./formats/downloads.ts";
export { hasEntities } from "./formats/level-json.ts";
export { checkLimit, grouped } from "./formats/limits.ts";
export { parseCorrection } from "./formats/parse-correction.ts";
export { readFile } from "./formats/read.ts";
export { inspectFile } from "./formats/inspect.ts";
export { findSidecars } from "./formats/sidecars.ts";
export type { Corrections } from "./formats/types.ts";
export { UNIT_NAMES } from "./formats/units.ts";
export { unitSuffix } from "./formats/unit-labels.ts";
export { formatPlace } from "./geo/place.ts";
export { fetchBytes, isLevelId, SHIPPED } from "./level/fetch.ts";

// Saving and sharing
export { labelAt, withLabel } from "./editor/labels.ts";
export { unpackLink } from "./editor/link.ts";
export { makeLink } from "./editor/make-link.ts";
export { createOfflineHost, levelInZip, readAllFiles } from "./editor/offline.ts";
export { pinAt } from "./editor/pin.ts";
export { savedFile } from "./editor/saved-file.ts";
export { loadSnapshot, snapshotOf, type Snapshot } from "./editor/snapshot.ts";
export { SubjectOffTerrain, subjectSettings, takesSubject } from "./editor/subject.ts";
export {
  downloadImagery,
  downloadTerrain,
  terrainTileCount,
  type Download,
  type DownloadOptions,
} from "./editor/tiles/download.ts";
export { hostOf, PUBLIC_TERRAIN, setAttribution, type Attribution } from "./editor/tiles/source.ts";
export { placedTerrain, surveyFiles } from "./editor/tiles/survey.ts";
export { checkedReel } from "./level/save.ts";

// Reels and recording
export { MIN_REEL_SECONDS, reelOf, showReelAt } from "./animation/film.ts";
export { playingReel, setReel, stopReel, storedReel, type Reel } from "./animation/reel.ts";
export { blobOutput } from "./capture/outputs.ts";
export { YUV_COLOR_SPACE } from "./capture/pixels.ts";
export { frameName, isVideo, MAX_SIDE, planRecording, type Format } from "./capture/plan.ts";
export { createPlayhead } from "./editor/playhead.ts";
export { createReelHistory, type ReelHistory } from "./editor/reel-history.ts";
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
export { editedSettings } from "./core/edits.ts";
export { keysByGroup } from "./editor/field-groups.ts";
export { withinLimits } from "./core/fields.ts";
export { assignment, property, type Property } from "./core/property.ts";
export { checked, unknownName } from "./core/validation.ts";
export type { LevelHost } from "./editor/import/target-level.ts";
export { MAX_LEVEL_CHARACTERS } from "./level/schema.ts";
export { parseJson } from "./level/text.ts";
export { animatedValue } from "./systems/animation.ts";
export { needsOverlay } from "./systems/request-overlay.ts";
export { labelPosition } from "./terrain/label-places.ts";
