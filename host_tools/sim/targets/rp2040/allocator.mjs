// Makes MicroPython's allocator refuse requests, exactly as it does when it finds no room.
//
// An image has no symbols, so `gc_alloc` and `gc_realloc` are found as the callees of `m_malloc` and `m_realloc`,
// which are known by their instructions.

const FLASH_ADDRESS = 0x10000000;
const CODE_BYTES = 640 * 1024;
const M_MALLOC = Buffer.from('10b500210400', 'hex'); // push {r4, lr}; movs r1, #0; movs r4, r0
const M_REALLOC = Buffer.from('10b501220c00', 'hex'); // push {r4, lr}; movs r2, #1; movs r4, r1
// What follows the call in both: if the result is null and the size is not zero, raise.
const RAISE_IF_NULL = Buffer.from('002804d1002c02d0', 'hex');

/** Return where the one function that starts like this branches to, or 0 if there is not exactly one. */
function calleeOf(code, start) {
  const callees = [];
  for (let at = code.indexOf(start); at >= 0; at = code.indexOf(start, at + 2)) {
    const next = at + start.length + 4;
    if (code.subarray(next, next + RAISE_IF_NULL.length).equals(RAISE_IF_NULL)) {
      const offset = ((code.readUInt16LE(next - 4) << 21) >> 9) | ((code.readUInt16LE(next - 2) & 0x7ff) << 1);
      callees.push(FLASH_ADDRESS + next + offset);
    }
  }
  return callees.length === 1 ? callees[0] : 0;
}

export class Allocator {
  constructor(mcu, onRefusal) {
    const code = Buffer.from(mcu.flash.buffer, 0, CODE_BYTES);
    const [allocate, resize] = [calleeOf(code, M_MALLOC), calleeOf(code, M_REALLOC)];
    this.isFound = Boolean(allocate && resize);
    this.largestBytes = 0; // 0 for no limit
    this.untilFailure = 0; // 1 for the next allocation; 0 for none

    const onCall = mcu.core.blTaken;
    mcu.core.blTaken = (core) => {
      const { registers } = core;
      const callee = registers[15];
      if (callee !== allocate && callee !== resize) return onCall(core);
      const bytes = registers[callee === allocate ? 0 : 1];
      // Resizing in place needs no new block, and so is not counted.
      const isDue = callee === allocate && bytes && this.untilFailure && !--this.untilFailure;
      if (isDue || (this.largestBytes && bytes > this.largestBytes)) {
        onRefusal(bytes);
        registers[0] = 0;
        core.PC = core.LR & ~1;
      }
    };
  }
}
