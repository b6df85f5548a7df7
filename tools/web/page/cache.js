// Keeps fetched packages in the browser between visits.

/** @typedef {import("./files.js").Files} Files */

const STORE = "files"

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = request =>
    new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }))

function openDatabase() {
    const request = indexedDB.open("thumbc", 1)
    request.onupgradeneeded = () => request.result.createObjectStore(STORE)
    return result(request)
}

/** @returns {Promise<Files>} */
export async function loadCache() {
    const store = (await openDatabase()).transaction(STORE).objectStore(STORE)
    const [paths, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())])
    return new Map(paths.map((path, index) => [String(path), contents[index]]))
}

/** It is one transaction, so a closed tab leaves no half of a package. @param {Files} files */
export async function addToCache(files) {
    const transaction = (await openDatabase()).transaction(STORE, "readwrite")
    for (const [path, bytes] of files) transaction.objectStore(STORE).put(bytes, path)
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }))
}
