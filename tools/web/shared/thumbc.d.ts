// Emscripten writes thumbc.js, which starts thumbc.wasm. These are the parts of it that are used.
export default function start(settings: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object
    askHost(name: string, texts: string[], bytes: Uint8Array): Uint8Array
    quit(status: number, error: Error): never
    printErr(text: string): void
}): Promise<{ callMain(words: string[]): void }>
