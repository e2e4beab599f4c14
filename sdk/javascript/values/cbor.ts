/** The numbers of the wire format, which `wit/types.wit` describes. */

export const Major = { unsigned: 0, negative: 1, bytes: 2, text: 3, array: 4, map: 5, tag: 6, simple: 7 } as const;

export const Simple = { false: 20, true: 21, null: 22, half: 25, single: 26, double: 27 } as const;

export const Tag = {
  time: 0,
  bigUnsigned: 2,
  bigNegative: 3,
  date: 1004,
  undefined: 41001,
  failed: 41002,
  omit: 41003,
  lazy: 41004,
} as const;
