// What the page's script and its Python say to each other. The other end is in worker/.

/** A tag, its attributes and its children. */
type Shown = [string, Record<string, string>, (Shown | string)[]];
type Command = [string, ...unknown[]];
type Point = [number, number];

interface Settings {
  scenarios: { title: string; sides: string[]; first: number; version: string; article: string }[];
  runtime: { from: [string, ...string[]]; offline: boolean; files: Record<string, [size: number, hash: string]> };
  mark: string;
  longest: number;
}

interface Opened {
  number: number;
  title: string;
  extent: [number, number, number, number];
  steps: Point;
  shift: number;
}

interface Frame {
  regions: Record<string, [number, Shown[]]>;
  pictures: Record<string, string>;
  serial: number;
  wait: number | null;
  refusal: string;
  inSight: Point[];
  canTakeBack: boolean;
  byKeys: boolean;
}

interface Kept {
  name: string;
  turn: string;
  line: string;
}

interface TextFile {
  name: string;
  text: string;
}

interface Reply {
  opened?: Opened;
  frame?: Frame;
  keep?: Kept;
  problem?: string;
  notice?: string;
  confirm?: { words: string; button: string };
  turn?: TextFile & { link: string; choices: Record<string, string>; chosen: string };
  file?: TextFile;
}

interface Start {
  files: Map<string, Uint8Array<ArrayBuffer> | string>;
  python: string;
  compiled: Uint8Array | undefined;
  versions: string[];
  scenarios: string[];
}
