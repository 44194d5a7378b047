#!/usr/bin/env node
// The `ridgeline` command's arguments. Each command loads its own code, so the quick ones start quickly.

import { Command, Option } from "commander";
import { version } from "../../package.json";
import { labels, list, number, pairs, place, port, size } from "./option-parsers.ts";

const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ridgeline ${line}`).join("\n")}`;

const program = new Command("ridgeline")
  .description("Plays and records levels, and makes films of elevation files, GPS tracks and models.")
  .version(version)
  .addHelpText(
    "after",
    examples(
      "                                       the level select",
      "mountain.tif                           open a file and fly over it",
      "record mountain.tif -o flight.mp4      a film of it",
      "record mountain.tif walk.gpx -o a.mp4  a film that follows a GPS track",
      "record oregon -o frames                300 JPEGs of a level's reel",
      "shot reflection -o teapot.png          one picture",
      "create my-game                         start a game of your own",
      "help record                            a command's options",
    ),
  );

const assume = new Option("--assume <name=value>", "correct the load report, as in units=feet (repeatable)").argParser(
  pairs,
);
const allow = new Option(
  "--allow <folder>",
  "let a level or model read data files from here too (repeatable)",
).argParser(list);

const game = new Option("--game <module>", "run your own code: JavaScript or TypeScript that exports `game`");

function inputCommand(name: string, description: string, isDefault = false): Command {
  return program
    .command(name, { isDefault })
    .description(description)
    .argument("[input...]", "a level's id, a level file, or data files and folders of them")
    .optionsGroup("Input:")
    .option("--level <id>", "the level, or level file, to put the data files into")
    .option("--slot <name=file>", "put a file into one of the level's slots (repeatable)", pairs)
    .option("--keys <keys>", 'press these first, as in "4 + 9"', list)
    .option("--set <path=value>", "set a property, after the keys (repeatable)", pairs)
    .addOption(assume)
    .addOption(allow)
    .addOption(game)
    .option("--subject <lat,lon>", "the place to film, when there is no route", place)
    .optionsGroup("Text:")
    .option("--title <text>", 'over the opening (default: the route\'s name); "" for none')
    .option("--credit <text>", "small print in the corner")
    .option("--label <name@lat,lon>", "name a place (repeatable)", labels)
    .addOption(
      new Option("--units <system>", "of distance and climb (default: metric)").choices(["metric", "imperial"]),
    )
    .optionsGroup("Map tiles (the server learns the area):")
    .option("--download", "get the terrain around the route or --subject from s3.amazonaws.com")
    .option("--tiles <url>", "get it from these Terrarium tiles instead, as in https://host/{z}/{x}/{y}.png")
    .option("--imagery <url>", "drape these tiles over the terrain")
    .optionsGroup("Options:");
}

function captureCommand(name: string, description: string, output: string, sizes: string): Command {
  return inputCommand(name, description)
    .requiredOption("-o, --output <path>", output)
    .option("--overwrite", "replace the file, or the frames that Ridgeline wrote in the folder")
    .option("--size <WxH>", `up to 4096 a side (default: ${sizes})`, size)
    .option("--supersample <n>", "draw 2 or 4 times as large, and average", number)
    .option("--no-antialias", "turn multisampling off")
    .option("--no-overlay", "leave out all text, and the profile")
    .option("--quality <q>", "of JPEG and video, from 0 to 1", number)
    .option("--software", "draw without the GPU")
    .option("--no-sandbox", "run the browser without its sandbox, where that cannot start");
}

inputCommand("play", "serve the game on this machine and open it (the default)", true)
  // A misspelt or missing command arrives here, as an input.
  .configureOutput({
    outputError: (text, write) =>
      write(text.replace(/unknown option '(-o|--output)'/, "$1 needs `shot` or `record` first")),
  })
  .option("--port <n>", "the port to listen on", port)
  .option("--no-open", "print the address, and open no browser")
  .addHelpText("after", examples("oregon", "heights.png colours.jpg", "play my-level.json --port 8000 --no-open"))
  .action(async (inputs, flags) => (await import("./play.ts")).play(inputs, flags));

captureCommand("shot", "save one frame, with no interface in it", "a .png or .jpg", "1280x720")
  .option("--time <seconds>", "the scene's time (default: 0)", number)
  .option("--reel", "the frame that a recording has at that time")
  .addHelpText(
    "after",
    examples(
      "shot oregon -o oregon.png --time 5",
      'shot mine.jpg --level heightfield --keys "4 + 9" -o mine.png',
      "shot reflection --set object.Material.shading=phong -o phong.png",
    ),
  )
  .action(async (inputs, flags) => (await import("./capture.ts")).shot(inputs, flags));

captureCommand(
  "record",
  "record a film, or its frames",
  "a folder, or a .zip, .mp4 or .webm",
  "1280x720; video 1920x1080",
)
  .option("--fps <n>", "frames a second (default: 15; video 30)", number)
  .option("--frames <n>", "how many (default: the whole reel)", number)
  .option("--seconds <s>", "the length in seconds instead", number)
  .option("--no-sound", "leave the sounds and music out of a video")
  .option("--start <n>", "the first frame; ranges may share one folder", number)
  .addOption(new Option("--format <format>", "of frames in a folder or zip; JPEG by default").choices(["jpeg", "png"]))
  .addHelpText(
    "after",
    examples(
      "record mine.jpg --level heightfield -o frames.zip",
      "record mountain.tif -o flight.mp4",
      'record mountain.tif walk.gpx music.mp3 --title "Day one" -o walk.mp4',
      "record flyover -o tall.webm --size 1080x1920 --fps 60",
      "record oregon -o frames --start 150 --frames 150",
    ),
  )
  .action(async (inputs, flags) => (await import("./capture.ts")).record(inputs, flags));

program
  .command("inspect")
  .description("say what data files hold, and what was assumed")
  .argument("<file...>", "heights, pictures, meshes, routes or sounds, and folders of them")
  .option("--json", "one line of JSON for each file")
  .addOption(assume)
  .addOption(allow)
  .addHelpText("after", examples("inspect mountain.tif", "inspect --json *.png", "inspect land.raw --assume width=513"))
  .action(async (files, flags) => (await import("./inspect.ts")).inspect(files, flags));

program
  .command("check")
  .description("validate level files and the files that they name")
  .argument("<level...>", "level files or ids")
  .addOption(allow)
  .addOption(game)
  .addHelpText(
    "after",
    examples("check my-level.json", "check public/gems.json --game src/game.ts", "check levels/*.json --allow assets"),
  )
  .action(async (levels, flags) => (await import("./check.ts")).check(levels, flags));

program
  .command("create")
  .description("start a game: a small typed Vite project, with a test")
  .argument("<folder>", "where to write it; no file is overwritten")
  .addHelpText("after", examples("create my-game"))
  .action(async (folder) => (await import("./create.ts")).create(folder));

// A consumer such as `head` may close the pipe early.
process.stdout.on("error", () => {});

await program.parseAsync().catch(async ({ message }: Error) => {
  const hasGame = program.commands.some((command) => command.opts().game !== undefined);
  const levels = program.args.filter((word) => word.endsWith(".json"));
  console.error(hasGame ? message : (await import("./game-module.ts")).withGameAdvice(message, levels));
  process.exitCode = 1;
});
