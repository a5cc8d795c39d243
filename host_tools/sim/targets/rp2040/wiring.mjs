// Carries the chip's pins and buses to the circuit on the other side of the pipe. Bytes take their time on the wire.
import { Event, ask, send } from './pipe.mjs';

const [LOW, HIGH, PULLED_UP] = [0, 1, 3]; // of rp2040js's GPIOPinState
const FUNCTION_PWM = 4;
const IO_BANK = 0x40014;
const PADS_BANK = 0x4001c;
const I2C_TX_EMPTY = 1 << 4;
const LED_ONE_NANOS = 500; // a WS2812B's 0 is high for 380 ns at most, and its 1 for 580 at least
const LED_LATCH_NANOS = 50_000;

export class Wiring {
  constructor(chip, pins) {
    this.chip = chip;
    this.mcu = chip.mcu;
    this.pins = pins;
    this.inputLevels = this.inputsDriven = 0;
    this.wireSpi(this.mcu.spi[pins.spi]);
    this.wireI2c(this.mcu.i2c[pins.i2c]);
    this.wireLeds(this.mcu.gpio[pins.leds]);
    this.wireTone(this.mcu.gpio[pins.piezo]);
    this.wireOutputs();
  }

  /** Set what the circuit drives. Any other pin reads as its own output or pull. */
  setInputs(levels, driven) {
    this.inputLevels = levels;
    this.inputsDriven = driven;
    for (const pin of this.mcu.gpio) this.settle(pin);
  }

  settle(pin) {
    const state = pin.value;
    const external = state > HIGH && (this.inputsDriven >> pin.index) & 1;
    const level = external ? !!((this.inputLevels >> pin.index) & 1) : state === HIGH || state === PULLED_UP;
    // rp2040js takes every call for an edge.
    if (level !== pin.rawInputValue) pin.setInputValue(level);
  }

  /** Call `listener` after each write to a peripheral. */
  afterWrites(peripheral, listener) {
    const write = peripheral.writeUint32.bind(peripheral);
    peripheral.writeUint32 = (offset, value) => {
      write(offset, value);
      listener();
    };
  }

  wireOutputs() {
    const { mcu, pins } = this;
    let [high, driven, sentHigh, sentDriven] = [0, 0, 0, 0];
    for (const pin of mcu.gpio) {
      if (pin.index === pins.piezo) continue;
      const bit = 1 << pin.index;
      pin.addListener((state, last) => {
        if (pin.index === pins.leds && state <= HIGH && last <= HIGH) return;
        high = state === HIGH ? high | bit : high & ~bit;
        driven = state === HIGH || state === LOW ? driven | bit : driven & ~bit;
        this.settle(pin);
      });
    }
    // One write that moves several pins is one event, as it is one instant.
    const report = () => {
      if (high === sentHigh && driven === sentDriven) return;
      this.endSpiFrame();
      const newlyDriven = driven === sentDriven ? undefined : new Uint8Array(Uint32Array.of(driven).buffer);
      send(Event.PINS, this.chip.timeUs, high, newlyDriven);
      sentHigh = high;
      sentDriven = driven;
    };
    for (const peripheral of [mcu.sio, mcu.peripherals[IO_BANK], mcu.peripherals[PADS_BANK]]) {
      this.afterWrites(peripheral, report);
    }
  }

  wireSpi(spi) {
    let [byte, started, reading, written, writtenUs, replies] = [0, false, false, [], 0, []];
    const format = () => 4 * Math.round(spi.clockFrequency) + ((spi.control0 >> 6) & 3); // then phase, then polarity
    const alarm = this.chip.clock.createAlarm(() => {
      // A reader's replies mean nothing in a frame that writes a register, so only a read waits for the circuit,
      // and then once for all the bytes that are queued.
      if (!started) [started, reading] = [true, !!(byte & 0x80)];
      if (!reading) {
        written.push(byte);
        writtenUs = this.chip.timeUs;
      } else if (!replies.length) {
        replies = [...ask(Event.SPI_READ, this.chip.timeUs, format(), [byte, ...spi.txFIFO.items]).data];
      }
      spi.completeTransmit(reading ? replies.shift() : 0);
    });
    spi.onTransmit = (value) => {
      byte = value;
      alarm.schedule((spi.dataBits * 1e9) / spi.clockFrequency);
    };
    this.endSpiFrame = () => {
      if (written.length) send(Event.SPI_WRITE, writtenUs, format(), written);
      started = false;
      written.length = 0;
    };
  }

  wireI2c(i2c) {
    let [address, written, next] = [0, [], null];
    const alarm = this.chip.clock.createAlarm(() => next());
    const afterBits = (count, action) => {
      next = action;
      alarm.schedule((count * (i2c.sclLowPeriod + i2c.sclHighPeriod) * 1e9) / this.mcu.clkSys);
    };
    i2c.onStart = () => afterBits(1, () => i2c.completeStart());
    i2c.onConnect = (target) => {
      address = target;
      afterBits(9, () => {
        const acknowledged = !!ask(Event.I2C_ADDRESS, this.chip.timeUs, address).value;
        i2c.completeConnect(acknowledged);
        // A real controller empties its queue when it gives up, and the SDK waits for that.
        if (!acknowledged) i2c.setInterrupts(I2C_TX_EMPTY);
      });
    };
    i2c.onWriteByte = (value) => {
      written.push(value);
      afterBits(9, () => i2c.completeWrite(true));
    };
    i2c.onStop = () =>
      afterBits(1, () => {
        if (written.length) send(Event.I2C_WRITE, this.chip.timeUs, address, written);
        written = [];
        i2c.completeStop();
      });
  }

  /** Decode the bit-banged wire by the width of its pulses, as the first LED does. */
  wireLeds(pin) {
    const { clock } = this.chip;
    let [startUs, roseNanos, bytes, bits] = [0, 0, [], 0];
    const latch = clock.createAlarm(() => {
      send(Event.LEDS, startUs, 0, bytes.slice(0, bits >> 3));
      [bytes, bits] = [[], 0];
    });
    pin.addListener((state, last) => {
      if (state === HIGH) {
        if (!bits) startUs = this.chip.timeUs;
        roseNanos = clock.nanos;
      } else if (last === HIGH) {
        const index = bits++ >> 3;
        bytes[index] = ((bytes[index] ?? 0) << 1) | (clock.nanos - roseNanos > LED_ONE_NANOS);
        latch.schedule(LED_LATCH_NANOS);
      }
    });
  }

  /** Report the PWM's frequency and duty once a call has finished setting its registers. */
  wireTone(pin) {
    const { mcu } = this;
    const slice = mcu.pwm.channels[(pin.index >> 1) & 7];
    let [lastHz, lastDuty] = [0, 0];
    const alarm = this.chip.clock.createAlarm(() => {
      const on = pin.functionSelect === FUNCTION_PWM && slice.csr & 1;
      const compare = pin.index & 1 ? slice.cc >>> 16 : slice.cc & 0xffff;
      const duty = on ? Math.min(0xffff, Math.round((0xffff * compare) / (slice.top + 1))) : 0;
      const hz = duty ? Math.round(mcu.clkSys / slice.timer.prescaler / (slice.top + 1)) : 0;
      if (hz !== lastHz || duty !== lastDuty) send(Event.TONE, this.chip.timeUs, hz, [duty & 0xff, duty >> 8]);
      [lastHz, lastDuty] = [hz, duty];
    });
    for (const peripheral of [mcu.pwm, mcu.peripherals[IO_BANK]]) this.afterWrites(peripheral, () => alarm.schedule(200_000));
  }
}
