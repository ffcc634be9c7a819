import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { HANG_TIMEOUT_MS, Watchdog } from "../../src/client/watchdog";

const TICK_MS = 250;
const SHORT_TIMEOUT_MS = 1500;
const BOOT_TIMEOUT_MS = 60_000;
const HOUR_MS = 3_600_000;

const onPing = vi.fn();
const onHang = vi.fn();
let watchdog: Watchdog;

beforeEach(() => {
  vi.useFakeTimers();
  vi.clearAllMocks();
  watchdog = new Watchdog(onPing, onHang);
  watchdog.start();
});
afterEach(() => {
  watchdog.stop();
  vi.useRealTimers();
});

function finishBoot(): void {
  watchdog.handlePong();
  watchdog.handleReady();
}

function expectHangAfter(delayMs: number): void {
  vi.advanceTimersByTime(delayMs - 1);
  expect(onHang).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(onHang).toHaveBeenCalledOnce();
}

test("the first ping has no timeout, and is not repeated", () => {
  vi.advanceTimersByTime(HOUR_MS);
  expect(onPing).toHaveBeenCalledOnce();
  expect(onHang).not.toHaveBeenCalled();
});

test("a booting stage has the boot timeout after its first pong", () => {
  watchdog.handlePong();
  expectHangAfter(TICK_MS + BOOT_TIMEOUT_MS);
});

test("a ready stage has the hang timeout", () => {
  finishBoot();
  expectHangAfter(TICK_MS + HANG_TIMEOUT_MS);
});

test("each pong resets the timeout", () => {
  finishBoot();
  for (let pongCount = 0; pongCount < 3; pongCount++) {
    vi.advanceTimersByTime(HANG_TIMEOUT_MS);
    watchdog.handlePong();
  }
  expect(onPing).toHaveBeenCalledTimes(4);
  expectHangAfter(TICK_MS + HANG_TIMEOUT_MS);
});

test("repeating a ping with a short timeout does not extend it", () => {
  finishBoot();
  watchdog.pingWithShortTimeout();
  vi.advanceTimersByTime(1000);
  watchdog.pingWithShortTimeout();
  expectHangAfter(SHORT_TIMEOUT_MS - 1000);
});

test("the pong of an earlier ping does not cancel the short timeout", () => {
  finishBoot();
  vi.advanceTimersByTime(TICK_MS);
  watchdog.pingWithShortTimeout();
  expect(watchdog.handlePong()).toBe(false);
  expectHangAfter(SHORT_TIMEOUT_MS);
});

test("the last pending pong restores the hang timeout", () => {
  finishBoot();
  watchdog.pingWithShortTimeout();
  expect(watchdog.handlePong()).toBe(true);
  expectHangAfter(TICK_MS + HANG_TIMEOUT_MS);
});

test("time that passes while the computer is suspended does not count", () => {
  finishBoot();
  vi.advanceTimersByTime(TICK_MS);
  vi.setSystemTime(Date.now() + HOUR_MS);
  expectHangAfter(HANG_TIMEOUT_MS);
});

test("stop clears the timer, and start discards the previous iframe's timeout", () => {
  finishBoot();
  watchdog.pingWithShortTimeout();
  watchdog.stop();
  expect(vi.getTimerCount()).toBe(0);
  watchdog.start();
  vi.advanceTimersByTime(HOUR_MS);
  expect(onHang).not.toHaveBeenCalled();
  expect(watchdog.handlePong()).toBe(true);
});
