// Reads what a command with --json wrote to standard error.

/** Other lines tell of progress. @param {string} text @returns {import("./types.js").Diagnostic[]} */
export const readDiagnostics = text => text.split("\n").filter(line => line.startsWith("{")).map(line => JSON.parse(line))
