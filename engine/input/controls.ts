// The names of the controls that a level's actions can be bound to. Keys go by `KeyboardEvent.code`.

const named = (prefix: string, names: string) => names.split(" ").map((name) => prefix + name);

const DIRECTIONS = "Left Right Up Down";

/** In the order of the standard gamepad's buttons. The D-pad shares the left stick's names. */
export const PAD_BUTTONS = named("Pad", "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right");
/** The negative and positive end of each axis in turn. */
export const PAD_AXES = [...named("Pad", DIRECTIONS), ...named("PadAim", DIRECTIONS)];
export const DRAGS = named("Drag", DIRECTIONS);

export const CONTROLS = [
  ...new Set([
    ...named("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
    ...named("Digit", "0 1 2 3 4 5 6 7 8 9"),
    ...named("Arrow", DIRECTIONS),
    ...named("", "Space Enter Backspace ShiftLeft ShiftRight Comma Period Slash Pointer"),
    ...DRAGS,
    ...PAD_BUTTONS,
    ...PAD_AXES,
  ]),
];

/** The control that an action's on-screen button holds down. */
export const buttonControl = (action: string): string => `Button:${action}`;
