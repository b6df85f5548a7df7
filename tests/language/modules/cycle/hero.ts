import { Base } from "./base"
import { START } from "."
export class Hero extends Base { health() { return START.health } }
