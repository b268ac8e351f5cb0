import { list_neighbours } from "bee:kernels";
import { gameKernels } from "./swarms/calls.js";

/**
 * Runs the kernels that a game wrote.
 * @param {import("./context").BridgeContext} context
 */
export default function swarmsBridge({ heap, python }) {
  return gameKernels(heap, python, list_neighbours);
}
