/** Detects a hung stage by pinging it. Timeouts count ticks, which a suspended computer skips. */

const TICK_MS = 250;
/** One long call into C, such as a large numpy operation, must not count as a hang. */
export const HANG_TIMEOUT_MS = 15_000;
const HANG_TIMEOUT_TICKS = HANG_TIMEOUT_MS / TICK_MS;
/** Allows a slow computer to boot Python and install a lab's packages. */
const BOOT_TIMEOUT_TICKS = 60_000 / TICK_MS;
/** Applies after Stop or Run, when the student is waiting for a response. */
const SHORT_TIMEOUT_TICKS = 6;

export class Watchdog {
  private timer: ReturnType<typeof setInterval> | undefined;
  private pendingPingCount = 0;
  private timeoutTicks = BOOT_TIMEOUT_TICKS;
  private remainingTicks = Infinity;

  constructor(
    private readonly onPing: () => void,
    private readonly onHang: () => void,
  ) {}

  /** Monitors a new iframe. Its first pong waits for a download, so the first ping has no timeout. */
  start(): void {
    this.pendingPingCount = 0;
    this.timeoutTicks = BOOT_TIMEOUT_TICKS;
    this.remainingTicks = Infinity;
    this.sendPing();
    this.timer = setInterval(() => this.handleTick(), TICK_MS);
  }

  handleReady(): void {
    this.timeoutTicks = this.remainingTicks = HANG_TIMEOUT_TICKS;
  }

  stop(): void {
    clearInterval(this.timer);
  }

  pingWithShortTimeout(): void {
    this.remainingTicks = Math.min(this.remainingTicks, SHORT_TIMEOUT_TICKS);
    this.sendPing();
  }

  /** Returns whether every ping has now had its pong. */
  handlePong(): boolean {
    this.pendingPingCount = Math.max(this.pendingPingCount - 1, 0);
    if (!this.pendingPingCount) this.remainingTicks = this.timeoutTicks;
    return !this.pendingPingCount;
  }

  private sendPing(): void {
    this.pendingPingCount++;
    this.onPing();
  }

  private handleTick(): void {
    if (!this.pendingPingCount) this.sendPing();
    else if (--this.remainingTicks <= 0) this.onHang();
  }
}
