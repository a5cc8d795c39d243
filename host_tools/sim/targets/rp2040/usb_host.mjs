// The computer's side of the USB bus: a serial port, and the frames that rp2040js does not send.

const IN_BUFFER_CONTROLS = 0x80; // in the controller's memory
const [SOF_RD, INTE] = [0x48, 0x90];
const DEV_SOF = 1 << 17;
const FRAME_NANOS = 1e6;

export class UsbHost {
  /** `onOutput` takes what the board prints. */
  constructor(library, mcu, onOutput) {
    this.controller = mcu.usbCtrl;
    this.memory = mcu.usbDPRAM;
    this.serial = new library.USBCDC(this.controller);
    this.serial.onSerialData = onOutput;
    this.serveReads();
    this.serveWrites();
    this.serveFrames(mcu.clock);
  }

  type(data) {
    for (const byte of data) this.typed.push(byte);
    this.deliver();
  }

  /** A computer that does not read leaves the board's packet waiting, and the board's buffer fills behind it. */
  setUnread(unread) {
    const { held } = this;
    this.held = unread ? (held ?? new Map()) : null;
    if (!unread) held?.forEach((value, offset) => this.controller.DPRAMUpdated(offset, value));
  }

  /** Run code that the processor will forget. MicroPython may run its USB task there, and will again afterwards. */
  hide(run) {
    const { controller, memory } = this;
    const [{ DPRAMUpdated, writeUint32 }, before] = [controller, memory.slice()];
    controller.DPRAMUpdated = controller.writeUint32 = () => {};
    run();
    Object.assign(controller, { DPRAMUpdated, writeUint32 });
    memory.set(before);
  }

  /** rp2040js would answer each read at once with an empty packet, and the interrupts would triple every timing. */
  serveReads() {
    this.typed = [];
    this.wanted = 0;
    this.controller.onEndpointRead = (endpoint, size) => {
      if (endpoint === this.serial.outEndpoint) {
        this.wanted = size;
        this.deliver();
      }
    };
  }

  deliver() {
    if (this.wanted && this.typed.length) {
      this.controller.endpointReadDone(this.serial.outEndpoint, Uint8Array.from(this.typed.splice(0, this.wanted)));
      this.wanted = 0;
    }
  }

  serveWrites() {
    const offer = this.controller.DPRAMUpdated.bind(this.controller);
    this.held = null; // by the offset of a buffer's control register, while nothing is read
    this.controller.DPRAMUpdated = (offset, value) =>
      this.held && offset === IN_BUFFER_CONTROLS + 8 * this.serial.inEndpoint
        ? this.held.set(offset, value)
        : offer(offset, value);
  }

  /**
   * A frame starts every millisecond, and its interrupt stands until the frame's number is read. Because of erratum
   * RP2040-E15, the board holds back a packet that is ready late in a frame, and only that interrupt sends it.
   */
  serveFrames(clock) {
    const { controller } = this;
    const [read, write] = [controller.readUint32.bind(controller), controller.writeUint32.bind(controller)];
    const frame = () => Math.floor(clock.nanos / FRAME_NANOS);
    let lastRead = frame();
    const update = () => {
      controller.intRaw = (controller.intRaw & ~DEV_SOF) | (frame() === lastRead ? 0 : DEV_SOF);
      controller.checkInterrupts();
      // Frames that nobody awaits cost the emulator nothing.
      if (controller.intEnable & DEV_SOF) alarm.schedule((frame() + 1) * FRAME_NANOS - clock.nanos);
      else alarm.cancel();
    };
    const alarm = clock.createAlarm(update);
    controller.readUint32 = (offset) => {
      if (offset !== SOF_RD) return read(offset);
      lastRead = frame();
      update();
      return lastRead & 0x7ff;
    };
    controller.writeUint32 = (offset, value) => {
      write(offset, value);
      if (offset === INTE) update();
    };
  }
}
