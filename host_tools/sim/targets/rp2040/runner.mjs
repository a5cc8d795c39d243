// Runs rp2040js's processor. What an instruction does, and its cycles, are rp2040js's alone.
//
// rp2040js finds each instruction by trying some 80 `else if` tests in turn, which is most of its time. `fastRunner`
// takes that function's own text, works out once which test each opcode passes, and puts the same bodies under a
// `switch`. A test holds it to `plainRunner`, cycle for cycle.
//
// A runner executes until `limit.nanos`, which a handler may lower, or until the processor sleeps.

const RAM = 0x20000000;
const FLASH = 0x10000000;

export function plainRunner(mcu, clock, limit) {
  const { core } = mcu;
  return () => {
    while (clock.nanos < limit.nanos && !core.waiting) clock.tick(core.executeInstruction() * limit.cycleNanos);
  };
}

// What the bodies refer to from their own module, and memory access without the detour past every peripheral.
const PRELUDE = `
  const spRegister = 13, pcRegister = 15, LOG_NAME = 'CortexM0Core';
  const signExtend8 = (value) => (value << 24) >> 24, signExtend16 = (value) => (value << 16) >> 16;
  const core = mcu.core, bank = core.registers;
  const ram8 = mcu.sram, ram16 = new Uint16Array(ram8.buffer), ram32 = new Int32Array(ram8.buffer);
  const flash8 = mcu.flash, flash16 = mcu.flash16, flash32 = new Int32Array(flash8.buffer);
  const inRam = (address) => address >>> 18 === ${RAM >>> 18} || address >>> 13 === ${(RAM + 0x40000) >>> 13};
  const inFlash = (address) => address >>> 21 === ${FLASH >>> 21};
  const readUint8 = (address) => inRam(address) ? ram8[address & 0x7ffff]
    : inFlash(address) ? flash8[address & 0x1fffff] : mcu.readUint8(address);
  const readUint16 = (address) => address & 1 ? mcu.readUint16(address) : inRam(address) ? ram16[(address & 0x7ffff) >> 1]
    : inFlash(address) ? flash16[(address & 0x1fffff) >> 1] : mcu.readUint16(address);
  const readUint32 = (address) => address & 3 ? mcu.readUint32(address) | 0 : inRam(address) ? ram32[(address & 0x7ffff) >> 2]
    : inFlash(address) ? flash32[(address & 0x1fffff) >> 2] : mcu.readUint32(address) | 0;
  const writeUint32 = (address, value) => {
    if (inRam(address) && !(address & 3)) ram32[(address & 0x7ffff) >> 2] = value;
    else mcu.writeUint32(address, value);
  };
`;

function localise(code) {
  return code
    .replace(/this\.registers\b/g, 'bank')
    .replace(/this\.(readUint8|readUint16|readUint32|writeUint32)\b/g, '$1')
    .replace(/this\.PC\b/g, 'bank[15]')
    .replace(/this\.SP\b(?! [-+]?= )/g, 'bank[13]')
    .replace(/\bthis\b/g, 'core');
}

function branchesOf(core) {
  const pattern = /^ {8}(?:else )?if \((opcode.*)\) \{\n((?: {9,}.*\n)*) {8}\}$/gm;
  const branches = [...core.executeInstruction.toString().matchAll(pattern)];
  if (branches.length < 80) throw new Error('this is not the version of rp2040js that runner.mjs was written for');
  return branches.map(([, test, body]) => ({ test, body }));
}

let makeFastRunner;

export function fastRunner(mcu, clock, limit) {
  if (!makeFastRunner) {
    const branches = branchesOf(mcu.core);
    const firstPassed = new Function(
      'opcode', 'opcode2', `return ${branches.map(({ test }, index) => `${test} ? ${index} : `).join('')} 255`,
    );
    // Every 32-bit instruction but BL is rare, and is left to rp2040js's own function.
    const branchWithLink = firstPassed(0xf000, 0xf800);
    const table = Uint8Array.from({ length: 1 << 16 }, (_, opcode) => {
      if (opcode >> 11 === 0b11110) return branchWithLink;
      return opcode >> 11 >= 0b11101 ? 255 : firstPassed(opcode, 0);
    });
    const cases = branches.map(({ test, body }, index) => {
      if (index !== branchWithLink) return table.includes(index) ? `case ${index}: {\n${localise(body)} break; }` : '';
      return `case ${index}: { const opcode2 = readUint16(opcodePC + 2);
        if (${test}) {\n${localise(body)}} else { bank[15] = opcodePC; deltaCycles = core.executeInstruction(); }
        break; }`;
    });
    const make = new Function('table', 'mcu', 'clock', 'limit', `${PRELUDE}
      return function run() {
        while (clock.nanosCounter < limit.nanos && !core.waiting) {
          if (core.interruptsUpdated) core.checkForInterrupts();
          const opcodePC = bank[15] & ~1;
          const opcode = readUint16(opcodePC);
          bank[15] += 2;
          let deltaCycles = 1;
          switch (table[opcode]) {
            ${cases.join('\n')}
            default: bank[15] = opcodePC; deltaCycles = core.executeInstruction();
          }
          const nanos = clock.nanosCounter + deltaCycles * limit.cycleNanos;
          const alarm = clock.nextAlarm;
          if (alarm !== null && alarm.nanos <= nanos) clock.tick(deltaCycles * limit.cycleNanos);
          else clock.nanosCounter = nanos;
        }
      };`);
    makeFastRunner = make.bind(null, table);
  }
  return makeFastRunner(mcu, clock, limit);
}
