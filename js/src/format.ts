// `toLocaleString` would build a formatter at every call, which is most of the cost of a redraw.
const grouped = new Intl.NumberFormat("en");

export function count(value: number): string {
  return grouped.format(value);
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

export function signed(value: number): string {
  return `${value < 0 ? "−" : "+"}${count(Math.abs(value))}`;
}

export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return `${count(Math.round(share * 100))}%`;
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${rounded(seconds)} s`;
}

export function rounded(value: number): string {
  return value.toLocaleString(
    "en",
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

/** Keeps a right-to-left name from reordering the sentence around it. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

export function quoted(name: string): string {
  return `“${isolated(name)}”`;
}

/** A symbol stays on the line of its number. */
export function unbroken(text: string): string {
  return text.replace(/([μσ±→]) /g, "$1\u00a0");
}
