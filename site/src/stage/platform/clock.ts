/** Applies the program's clock to readers outside Python: the C library, `Date` and events. */
import { doubles } from "./memory";
import { now } from "./natives";

/** Indices in `Clock.state`, in py_src/framelab/stage/scheduling/clock.py. */
const [BASE, REAL_BASE, SPEED, HELD_READS] = [0, 1, 2, 3];
const WASI_CLOCK_REALTIME = 0;
/** The WebAssembly imports that `overrideClockImports` replaces. */
export const CLOCK_IMPORTS = ["clock_time_get", "emscripten_date_now"] as const;

const readRealEpochMs = Date.now;

/** `index` locates the state in `doubles`. It is read in place, as C may have released the GIL. */
let clock: { index: number; maxHeldReads: number; autoAdvanceMs: number } | undefined;
let timeOrigin = 0;

/** Returns the Unix time, in milliseconds, at which the program's clock reads 0. */
export function startClock(
  stateAddress: number,
  maxHeldReads: number,
  autoAdvanceMs: number,
): number {
  if (!clock) overrideTimeProperties();
  clock = { index: stateAddress >>> 3, maxHeldReads, autoAdvanceMs };
  timeOrigin = readRealEpochMs();
  return timeOrigin;
}

const getField = (field: number): number => (clock && doubles[clock.index + field]) ?? 0;

const toProgramMs = (realMs: number): number =>
  getField(BASE) + (realMs - getField(REAL_BASE)) * getField(SPEED);

/** The counterpart of Python's `Clock.read`. */
function readProgramMs(): number {
  if (clock && !getField(SPEED)) {
    doubles[clock.index + HELD_READS] = getField(HELD_READS) + 1;
    if (getField(HELD_READS) > clock.maxHeldReads) {
      doubles[clock.index + BASE] = getField(BASE) + clock.autoAdvanceMs;
    }
  }
  return toProgramMs(now());
}

export const readEpochMs = (): number => (clock ? timeOrigin + readProgramMs() : readRealEpochMs());

/** `datetime`, `time.localtime` and compiled packages all read the date through these imports. */
export function overrideClockImports(imports: WebAssembly.Imports): void {
  for (const members of new Set(Object.values(imports))) {
    const [readClock, readDate] = CLOCK_IMPORTS.map((name) => members[name]);
    if (typeof readClock !== "function" || typeof readDate !== "function") continue;
    const readProgramClock = (clockId: number, precision: bigint, address: number): number => {
      if (clockId !== WASI_CLOCK_REALTIME || !clock) return readClock(clockId, precision, address);
      const nanoseconds =
        BigInt(timeOrigin) * 1_000_000n + BigInt(Math.round(readProgramMs() * 1e6));
      new DataView(doubles.buffer).setBigInt64(address >>> 0, nanoseconds, true);
      return 0;
    };
    // Emscripten keeps each import's signature in a property, for dynamic linking.
    members.clock_time_get = Object.assign(readProgramClock, readClock);
    members.emscripten_date_now = Object.assign(() => readEpochMs(), readDate);
  }
}

function overrideTimeProperties(): void {
  const defineGetter = (owner: object, name: string, get: () => number) =>
    Object.defineProperty(owner, name, { get, configurable: true });
  const readRealTimestamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp")?.get;
  // The clock may be paused or advanced between two reads of one event.
  const timestamps = new WeakMap<Event, number>();
  defineGetter(Event.prototype, "timeStamp", function (this: Event) {
    const timestamp =
      timestamps.get(this) ?? Math.max(toProgramMs(readRealTimestamp?.call(this)), 0);
    timestamps.set(this, timestamp);
    return timestamp;
  });
  defineGetter(performance, "timeOrigin", () => timeOrigin);
  defineGetter(document.timeline, "currentTime", readProgramMs);
}

interface TemporalApi {
  Now: { timeZoneId(): string };
  Instant: {
    fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: unknown): ZonedDateTime };
  };
}
type ZonedDateTime = Record<"toPlainDateTime" | "toPlainDate" | "toPlainTime", () => object>;

const temporal: TemporalApi | undefined = Reflect.get(window, "Temporal");

function callTemporalNow(api: TemporalApi, name: string, zone: unknown): unknown {
  const instant = api.Instant.fromEpochMilliseconds(Math.floor(readEpochMs()));
  const zoned = instant.toZonedDateTimeISO(zone ?? api.Now.timeZoneId());
  if (name === "plainDateTimeISO") return zoned.toPlainDateTime();
  if (name === "plainDateISO") return zoned.toPlainDate();
  if (name === "plainTimeISO") return zoned.toPlainTime();
  return name === "instant" ? instant : zoned;
}

function addUserTimingDefaults(callee: unknown, args: unknown[]): void {
  const [, options, endMark] = args;
  const fields = typeof options === "string" ? { start: options } : { ...(options as object) };
  if (callee === performance.mark) args[1] = { startTime: readProgramMs(), ...fields };
  else if (callee === performance.measure && endMark === undefined && !("duration" in fields)) {
    args[1] = { end: readProgramMs(), ...fields };
  }
}

const { DateTimeFormat } = Intl;

/** `Reflect.apply`, with the program's time wherever the callee would take the real time. */
export function applyWithProgramClock(
  callee: CallableFunction,
  self: unknown,
  args: unknown[],
): unknown {
  if (callee === Date) return new Date(readEpochMs()).toString();
  if (self === performance) addUserTimingDefaults(callee, args);
  else if (self instanceof DateTimeFormat) args[0] ??= readEpochMs();
  else if (temporal && self === temporal.Now && callee !== temporal.Now.timeZoneId) {
    return callTemporalNow(temporal, callee.name, args[0]);
  }
  return Reflect.apply(callee, self, args);
}
