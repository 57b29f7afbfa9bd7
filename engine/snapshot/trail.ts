export class Trail {}
