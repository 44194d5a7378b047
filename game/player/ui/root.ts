/** What holds the interface: the player's whole page, or one element of a game's own. */
export const uiRoot = document.querySelector(".ridgeline-tools") ?? document.body;
