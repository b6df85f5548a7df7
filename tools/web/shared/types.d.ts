/** An error, a warning or a note. Lines and columns count from 1, in characters, and the end is not included. */
export interface Diagnostic {
    severity: "error" | "warning" | "note"
    message: string
    /** The way out. */
    help?: string
    file?: string
    line?: number
    column?: number
    end_line?: number
    end_column?: number
}

export interface Board {
    /** What `compile` and `--board` take. */
    name: string
    title: string
    chip: string
    /** The MakeCode editors whose projects it runs: "microbit", "arcade". */
    targets: string[]
    /** The kind of file that its drive takes. */
    format: "hex" | "uf2"
    flash_bytes: number
    ram_bytes: number
}

export interface Sizes {
    /** The sum of the next three. */
    image_bytes: number
    code_bytes: number
    literal_bytes: number
    runtime_bytes: number
    heap_bytes: number
    /** The flash that MakeCode's own image takes, if the input is a file that holds one for this board. */
    saved_image_bytes?: number
}

export interface Surroundings {
    /** Where relative paths start. The default is the current folder. */
    folder?: string
    /** Files by path, which are read in place of any on the disk. */
    files?: Record<string, string | Uint8Array>
    /** The default is `process.env`. */
    environment?: Record<string, string | undefined>
}

export interface CompileOptions extends Surroundings {
    /** The default is "microbit-v2". */
    board?: string
    /** The default is "hex". "s" is assembly. */
    format?: "hex" | "uf2" | "elf" | "bin" | "s"
    /** The folder of the npm package pxt-microbit or pxt-arcade, in place of the one that would be found or fetched. */
    makecode?: string
    /** Never connect. */
    offline?: boolean
    /** More options of `thumbc build`, such as ["-O0"]. */
    flags?: string[]
}

/** There is an image, with its sizes, unless a diagnostic is an error. */
export interface Compilation {
    image?: Uint8Array
    sizes?: Sizes
    diagnostics: Diagnostic[]
}

/**
 * Compiles on another thread, and writes nothing but the cache of packages.
 * The input is .ts files in order, or one of: a folder with a pxt.json, a file that MakeCode saved, a share link,
 * or "github:owner/name#tag".
 */
export function compile(input: string | string[], options?: CompileOptions): Promise<Compilation>

export function boards(): Promise<Board[]>

/** Runs any command, as in `command(["size", "game", "--json"])`. A status other than 0 is no rejection. */
export function command(words: string[], surroundings?: Surroundings): Promise<{ status: number; stdout: string; stderr: string }>
