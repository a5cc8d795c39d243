// One boot of a Pico: rp2040js's RP2040, with the flash chip, the reset logic and the USB host that it lacks.
import { Allocator } from './allocator.mjs';
import { FlashCache } from './flash_cache.mjs';
import { Event, ask, send } from './pipe.mjs';
import { fastRunner, plainRunner, shareMemory } from './runner.mjs';
import { UsbHost } from './usb_host.mjs';
import { skipBusyWaits } from './waits.mjs';

const FLASH_BYTES = 2048 * 1024;
const SECTOR_BYTES = 4096;
const FLASH_ADDRESS = 0x10000000;
const WATCHDOG = 0x40058;
const TIMER = 0x40054;
const TIMER_HIGH_WORDS = [0x08, 0x24];
// When `ticks_ms`, `ticks_us` and the timer's low word all wrap.
const WRAP_MS = 2 ** 30;
// An address where a real chip has nothing, through which a benchmark's harness talks to the host.
const PROBE = 0x30000;
const PROBE_ASIDE = 0xffc;

export class Chip {
  constructor(library, { rom, flash, plain, missCycles, timeUs, wrapAfterMs, previous }) {
    const mcu = (this.mcu = new library.RP2040());
    shareMemory(mcu);
    this.watchesCalls = false;
    this.clock = mcu.clock;
    this.clock.tick(Math.max(0, WRAP_MS - wrapAfterMs) * 1e6);
    this.offsetUs = timeUs - this.clock.nanos / 1000;
    this.limit = { nanos: 0.5, cycleNanos: 1e9 / mcu.clkSys };
    mcu.addClockListener((hz) => (this.limit.cycleNanos = 1e9 / hz));
    this.cache = new FlashCache(mcu, missCycles, (cycles) => this.clock.tick(cycles * this.limit.cycleNanos));
    this.makeRunner = plain ? plainRunner : fastRunner;
    this.execute = this.makeRunner(this, this.limit);
    if (!plain) skipBusyWaits(mcu, this.clock, this.limit, this.cache);
    this.resetReason = 0;
    this.faulted = false;

    // rp2040js reports an unaligned access as an error, and carries on where a real chip would fault.
    const ignore = () => {};
    mcu.logger = { debug: ignore, info: ignore, warn: ignore, error: (_, message) => this.fault(message) };
    mcu.onBreak = () => this.fault('a panic or an undefined instruction');
    mcu.loadBootrom(rom);
    mcu.flash.set(flash);
    mcu.core.PC = FLASH_ADDRESS;

    this.serveFlashCalls();
    this.serveWatchdog(previous?.mcu.peripherals[WATCHDOG]);
    this.usb = new UsbHost(library, mcu, (data) => send(Event.CONSOLE, this.timeUs, 0, data));
    this.serveProbe();
    this.serveTimerLead();
  }

  /** Made on first use, since it costs a little at every call. */
  get allocator() {
    this.watchesCalls = true;
    this.hookedAllocator ??= new Allocator(this.mcu, (bytes) => send(Event.REFUSAL, this.timeUs, bytes));
    if (!this.hookedAllocator.isFound) send(Event.NO_ALLOCATOR, this.timeUs);
    return this.hookedAllocator;
  }

  get timeUs() {
    return this.clock.nanos / 1000 + this.offsetUs;
  }

  get flash() {
    return this.mcu.flash.subarray(0, FLASH_BYTES);
  }

  /** Run until `timeUs`, a reset or a fault. */
  run(timeUs) {
    const { clock, limit } = this;
    limit.nanos = this.faulted ? 0 : Math.ceil((timeUs - this.offsetUs) * 1000);
    while (clock.nanos < limit.nanos) {
      if (this.mcu.core.waiting) {
        clock.tick(Math.min(limit.nanos - clock.nanos, clock.nextAlarm ? clock.nanosToNextAlarm : Infinity));
      } else {
        this.execute();
      }
    }
  }

  fault(cause) {
    const text = `${cause}, near address 0x${this.mcu.core.PC.toString(16)}`;
    if (!this.faulted) send(Event.FAULT, this.timeUs, 0, Buffer.from(text));
    this.faulted = true;
    this.limit.nanos = 0;
  }

  /** Stand in for the boot ROM's flash routines, which would drive a serial flash chip that rp2040js lacks. */
  serveFlashCalls() {
    const { mcu } = this;
    // The host keeps its own copy of the flash, and says how long the chip stays busy.
    const write = (kind, offset, data) => this.clock.tick(1000 * ask(kind, this.timeUs, offset, data).value);
    const routines = {
      IF: () => {},
      EX: () => {},
      RE: ([offset, count]) => {
        mcu.flash.fill(0xff, offset, offset + count);
        for (let done = 0; done < count; done += SECTOR_BYTES) write(Event.ERASE, offset + done);
      },
      RP: ([offset, source, count]) => {
        // Programming can only clear bits.
        for (let index = 0; index < count; index++) mcu.flash[offset + index] &= mcu.readUint8(source + index);
        write(Event.PROGRAM, offset, mcu.flash.subarray(offset, offset + count));
      },
    };
    const byAddress = new Map();
    for (let entry = mcu.readUint16(0x14); mcu.readUint16(entry); entry += 4) {
      const code = String.fromCharCode(mcu.readUint8(entry), mcu.readUint8(entry + 1));
      if (code in routines) byAddress.set(mcu.readUint16(entry + 2) & ~1, routines[code]);
    }
    mcu.core.blTaken = (core) => {
      const routine = core.registers[15] < FLASH_ADDRESS && byAddress.get(core.PC);
      if (routine) {
        routine(core.registers);
        core.PC = core.LR & ~1;
      }
    };
  }

  /** Time jumps by whole turns of the timer's low word, which is all that its alarms watch. */
  serveTimerLead() {
    const timer = this.mcu.peripherals[TIMER];
    const read = timer.readUint32.bind(timer);
    const [latched, raw] = TIMER_HIGH_WORDS;
    this.timerLeadTurns = 0;
    timer.readUint32 = (offset) => read(offset) + (offset === raw || offset === latched ? this.timerLeadTurns : 0);
  }

  serveWatchdog(previous) {
    const watchdog = this.mcu.peripherals[WATCHDOG];
    if (previous) Object.assign(watchdog, { reason: previous.reason, scratchData: previous.scratchData });
    watchdog.onWatchdogTrigger = () => {
      // Left enabled, the alarm would fire for ever at this instant.
      watchdog.alarm.enable = false;
      this.resetReason = watchdog.reason;
      this.limit.nanos = 0;
    };
  }

  /** A write to the probe reaches the host as a mark, with its time. See bench/on_board/harness.py. */
  serveProbe() {
    const aside = { nanos: 0, cycleNanos: 0 };
    let runAside;
    this.mcu.peripherals[PROBE] = {
      readUint32: () => (aside.nanos ? 1 : 0),
      writeUint32Atomic: (offset, value) => {
        if (offset !== PROBE_ASIDE) {
          send(Event.MARK, this.timeUs, offset >> 2, new Uint8Array(Int32Array.of(value).buffer));
        } else if (aside.nanos) {
          aside.nanos = 0;
        } else {
          // Run on with time stopped until the next such write, then put the processor and its memory back.
          const { core, sram } = this.mcu;
          const [memory, registers, { APSR, PM }] = [sram.slice(), core.registers.slice(), core];
          core.PM = this.cache.isPaused = true;
          aside.nanos = Infinity;
          this.usb.hide((runAside ??= this.makeRunner(this, aside)));
          this.cache.isPaused = false;
          sram.set(memory);
          core.registers.set(registers);
          Object.assign(core, { APSR, PM, interruptsUpdated: true });
        }
      },
    };
  }
}
