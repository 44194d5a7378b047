// The names of the controls that a level's actions can be bound to. Keys go by `KeyboardEvent.code`.

const named = (prefix: string, names: string) => names.split(" ").map((name) => prefix + name);
const numbered = (prefix: string, from: number, count: number) =>
  Array.from({ length: count }, (_, i) => prefix + (from + i));

const DIRECTIONS = "Left Right Up Down";

/** In the order of the standard gamepad's buttons. The D-pad shares the left stick's names. */
export const PAD_BUTTONS = named("Pad", "A B X Y LB RB LT RT Back Start LS RS Up Down Left Right");
/** The negative and positive end of each axis in turn. */
export const PAD_AXES = [...named("Pad", DIRECTIONS), ...named("PadAim", DIRECTIONS)];
export const DRAGS = named("Drag", DIRECTIONS);
export const LOOKS = named("Look", DIRECTIONS);
/** In the order of the bits of `MouseEvent.buttons`. */
export const MOUSE_BUTTONS = named("Mouse", "Left Right Middle Back Forward");

/** A Look control is a speed, and has no full deflection. This bounds it all the same. */
export const MAX_LOOK = 100;

export const CONTROLS = [
  ...new Set([
    ...named("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
    ...numbered("Digit", 0, 10),
    ...numbered("F", 1, 24),
    ...numbered("Numpad", 0, 10),
    ...named("Numpad", "Add Subtract Multiply Divide Decimal Comma Equal Enter"),
    ...named("Arrow", DIRECTIONS),
    ...named("", "Shift Control Alt Meta Bracket").flatMap((pair) => named(pair, "Left Right")),
    ...named("", "Space Enter Tab Escape Backspace Insert Delete Home End PageUp PageDown ContextMenu"),
    ...named("", "Comma Period Slash Backslash Semicolon Quote Backquote Minus Equal IntlBackslash IntlRo IntlYen"),
    ...named("", "CapsLock NumLock ScrollLock Pause PrintScreen Convert NonConvert KanaMode Lang1 Lang2"),
    ...named("", "Pointer WheelUp WheelDown"),
    ...MOUSE_BUTTONS,
    ...LOOKS,
    ...DRAGS,
    ...PAD_BUTTONS,
    ...PAD_AXES,
  ]),
];

/** The control that an action's on-screen button holds down. */
export const buttonControl = (action: string): string => `Button:${action}`;
