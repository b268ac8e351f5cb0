import { layout } from "bee:kernels";

const { STRIDE } = layout;

/**
 * Many things of one look, as `bee_web/render/records.py` describes them.
 * @typedef {object} Copies
 * @property {Float32Array} values
 * @property {number} model the index of the record that their rows follow
 * @property {number} count
 * @property {number} varying a bit for each field that a row has
 */

/** The fields of a row, in order. @param {number} varying */
export const fieldsOf = (varying) =>
  Array.from({ length: STRIDE }, (_, field) => field).filter((field) => (varying >> field) & 1);

let whole = new Float32Array();

/** The copies as whole records, which are good until the next call. @param {Copies} copies */
export function spellOut({ values, model, count, varying }) {
  const end = count * STRIDE;
  if (whole.length < end) whole = new Float32Array(Math.ceil(1.5 * count) * STRIDE);
  whole.set(values.subarray(model, model + STRIDE));
  for (let done = STRIDE; done < end; done *= 2) {
    whole.copyWithin(done, 0, Math.min(done, end - done));
  }
  const fields = fieldsOf(varying);
  for (let at = 0, from = model + STRIDE; at < end; at += STRIDE) {
    for (let index = 0; index < fields.length; index++) whole[at + fields[index]] = values[from++];
  }
  return whole;
}
