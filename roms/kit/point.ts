/** A point on the screen: -511 to 511 each way, from the centre, with y upward. */
export interface Point {
  readonly x: number;
  readonly y: number;
}
