// A file system in memory. Paths are relative to its root, and a folder is there if a file is in it.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files */

/** @param {string} path */
function normalized(path) {
    /** @type {string[]} */
    const names = []
    for (const name of path.split("/")) {
        if (name === "..") names.pop()
        else if (name && name !== ".") names.push(name)
    }
    return names.join("/")
}

/** @returns {never} */
function missing() {
    throw new Error("there is no such file")
}

/** @param {Files} files changed in place */
export function memoryHost(files) {
    const isFile = (/** @type {string} */ path) => files.has(normalized(path))
    const beneath = (/** @type {string} */ folder) => [...files.keys()].filter(path => `/${path}`.startsWith(`/${folder}/`.replace("//", "/")))
    const isFolder = (/** @type {string} */ path) => !normalized(path) || beneath(normalized(path)).length > 0
    return {
        isFile,
        isFolder,
        realPath: (/** @type {string} */ path) => (isFile(path) || isFolder(path) ? `/${normalized(path)}` : missing()),
        read: (/** @type {string} */ path) => files.get(normalized(path)) ?? missing(),
        /** @param {string} path @param {string} mode @param {Uint8Array} bytes */
        write(path, mode, bytes) {
            if (mode === "new" && isFile(path)) throw new Error("the file exists")
            files.set(normalized(path), new Uint8Array(bytes))
        },
        makeFolder() {},
        removeTree(/** @type {string} */ path) {
            for (const each of [normalized(path), ...beneath(normalized(path))]) files.delete(each)
        },
    }
}
