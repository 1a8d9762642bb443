/** @typedef {"Left" | "Right" | "Up" | "Down" | "Jump" | "Fire" | "Dash"} Button */
/** @typedef {typeof OUTCOMES[number]} Outcome */
/** @typedef {{x: number, y: number, w: number, h: number}} Rect */
/**
 * Something to draw.
 * @typedef {object} Piece
 * @property {typeof SORTS[number]} sort
 * @property {number} index Its place in its list in the level's JSON, where its `props` are. For a cell, its layer's.
 * @property {typeof PLATFORMS[number] | typeof ZONES[number] | null} kind
 * @property {typeof SLOPES[number]} slope
 * @property {Rect} rect In the level, with any parallax.
 * @property {string | null} sprite A platform, a zone or the goal is filled with it.
 * @property {number} frame
 * @property {boolean} flipDiagonal This comes before the other two.
 * @property {boolean} flipX
 * @property {boolean} flipY
 * @property {{x: number, y: number} | null} source The frame's corner in the sprite's sheet.
 */
/** @typedef {LoadedProject} Project */
/** @typedef {GameInPlay} Game */
/** @returns {Promise<Project>} */
export function load(): Promise<Project>;
export type Button = "Left" | "Right" | "Up" | "Down" | "Jump" | "Fire" | "Dash";
export type Outcome = (typeof OUTCOMES)[number];
export type Rect = {
    x: number;
    y: number;
    w: number;
    h: number;
};
/**
 * Something to draw.
 */
export type Piece = {
    sort: (typeof SORTS)[number];
    /**
     * Its place in its list in the level's JSON, where its `props` are. For a cell, its layer's.
     */
    index: number;
    kind: (typeof PLATFORMS)[number] | (typeof ZONES)[number] | null;
    slope: (typeof SLOPES)[number];
    /**
     * In the level, with any parallax.
     */
    rect: Rect;
    /**
     * A platform, a zone or the goal is filled with it.
     */
    sprite: string | null;
    frame: number;
    /**
     * This comes before the other two.
     */
    flipDiagonal: boolean;
    flipX: boolean;
    flipY: boolean;
    /**
     * The frame's corner in the sprite's sheet.
     */
    source: {
        x: number;
        y: number;
    } | null;
};
export type Project = LoadedProject;
export type Game = GameInPlay;
declare const OUTCOMES: readonly ["running", "won", "died", "fell", "crushed"];
declare const SORTS: readonly ["scenery", "zone", "platform", "goal", "pickup", "virus", "player", "cell", "shot"];
declare const PLATFORMS: readonly ["OneWay", "Solid"];
declare const ZONES: readonly ["Ladder", "Water", "Hazard", "Checkpoint", "Exit", "Custom"];
declare const SLOPES: readonly [null, "BottomRight", "BottomLeft", "TopRight", "TopLeft"];
declare class LoadedProject {
    /**
     * @param {WebAssembly.Instance} instance
     * @param {Uint8Array} pack
     */
    constructor(instance: WebAssembly.Instance, pack: Uint8Array);
    /**
     * In the order that they are played.
     * @type {readonly string[]}
     */
    levels: readonly string[];
    /** @type {readonly string[]} */
    sprites: readonly string[];
    /**
     * A game at the start of a level.
     * @param {string} level
     * @returns {Game}
     */
    game(level: string): Game;
    #private;
}
declare class GameInPlay {
    /**
     * @param {Project} project
     * @param {unknown} host
     * @param {number} handle
     */
    constructor(project: Project, host: unknown, handle: number);
    /**
     * Plays 1/60 s with these buttons held. After the end it does nothing.
     * @param {Iterable<Button>} buttons
     * @returns {Outcome}
     */
    tick(buttons?: Iterable<Button>): Outcome;
    /** Begins again at the last checkpoint, or else where this game came into its level. */
    restart(): void;
    /**
     * Once it has been won by an exit that leads on, a new game on the other side.
     * @returns {Game | null}
     */
    beyond(): Game | null;
    get level(): string;
    /** @returns {Outcome} */
    get outcome(): Outcome;
    get ticks(): number;
    /** The left edge of the player's frame. */
    get x(): number;
    /** The top edge of the player's frame, with y down. */
    get y(): number;
    /** The frame of its sheet that the player shows. */
    get frame(): number;
    get health(): number;
    get pickups(): number;
    get destroyed(): number;
    /**
     * The part of the level that its own camera shows.
     * @returns {Rect}
     */
    get view(): Rect;
    /**
     * All that may be seen in a part of the level, from the back.
     * @param {Rect} view
     * @returns {Piece[]}
     */
    pieces(view?: Rect): Piece[];
    #private;
}
export {};
