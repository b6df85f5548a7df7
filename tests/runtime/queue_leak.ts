// options: --for 22000 --heap 4000
// A register of the sleeping top-level code must not keep the first item, and through it all the others.
class Item { next: Item = null }
let head: Item = null, tail: Item = null
function put() { const n = new Item(); if (tail) tail.next = n; else head = n; tail = n }
function take() { head = head.next }
let n = 0
forever(() => { put(); take(); if (++n == 1000) console.log("done") })  // never more than 2 items are queued
put()
while (true) pause(1000)
