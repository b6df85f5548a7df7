// This computer, as the compiler sees it.
import { diskHost } from "./disk.js"
import { networkHost } from "./network.js"
import { serialHost } from "./serial.js"
import { systemHost } from "./system.js"

/** @param {string} folder @param {Record<string, string | undefined>} environment */
export const nodeHost = (folder, environment) => ({ ...diskHost(folder), ...networkHost(environment), ...serialHost(), ...systemHost(environment) })
