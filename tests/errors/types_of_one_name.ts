namespace game { export class Scene { camera = 0 } export enum Mode { On } export type Size = { w: number } }
namespace film { export class Scene { actors = 0 } export enum Kind { On } export type Size = { h: number } }
const scene: game.Scene = new film.Scene()  // error: type 'film.Scene' is not assignable to type 'game.Scene'
const scenes: game.Scene[] = [] as film.Scene[]  // error: type 'film.Scene[]' is not assignable to type 'game.Scene[]'
const size: game.Size = {} as film.Size  // error: type 'film.Size' is not assignable to type 'game.Size'
const mode: game.Mode = film.Kind.On  // error: type 'Kind' is not assignable to type 'Mode'

class Point { x = 0 }
function inner(outer: Point) {
    class Point { y = 0 }
    const point: Point = outer  // error: types_of_one_name.ts:8)' is not assignable to type 'Point (
}
