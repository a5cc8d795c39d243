// The emulator's process: `node main.mjs PATH-TO-RP2040JS`. It does only what emulator.py tells it to.
import { pathToFileURL } from 'node:url';
import { Chip } from './chip.mjs';
import { Command, Event, flush, receive, send } from './pipe.mjs';
import { Wiring } from './wiring.mjs';

const library = await import(pathToFileURL(process.argv[2]));
// Standard output is the pipe, and Ctrl-C is the other process's to handle.
console.log = console.warn = () => {};
process.on('SIGINT', () => {});

let settings, rom, wrapAfterMs, chip, wiring;
let inputs = [0, 0];

function boot(options) {
  chip = new Chip(library, { rom, plain: settings.plain, missCycles: settings.missCycles, wrapAfterMs, ...options });
  wiring = new Wiring(chip, settings.pins);
  wiring.setInputs(...inputs);
}

function run(timeUs) {
  chip.run(timeUs);
  while (chip.resetReason) {
    send(Event.RESET, chip.timeUs, chip.resetReason);
    boot({ flash: chip.flash.slice(), timeUs: chip.timeUs, previous: chip });
    chip.run(timeUs);
  }
  send(Event.DONE, chip.timeUs);
  flush();
}

for (;;) {
  const { kind, timeUs, value, data } = receive();
  switch (kind) {
    case Command.SET_UP:
      settings = JSON.parse(data.toString());
      break;
    case Command.LOAD_ROM:
      rom = new Uint32Array(Uint8Array.from(data).buffer);
      break;
    case Command.POWER_ON:
      wrapAfterMs = value;
      boot({ flash: data, timeUs });
      break;
    case Command.RUN:
      run(timeUs);
      break;
    case Command.INPUTS:
      inputs = [value, data.readUInt32LE(0)];
      wiring?.setInputs(...inputs);
      break;
    case Command.CONSOLE:
      chip.usb.type(data);
      break;
    case Command.CONSOLE_UNREAD:
      chip?.usb.setUnread(Boolean(value));
      break;
    case Command.JUMP_CLOCK:
      chip.timerLeadTurns += value;
      break;
    case Command.LARGEST_BLOCK:
      chip.allocator.largestBytes = value;
      break;
    case Command.FAIL_ALLOCATION:
      chip.allocator.untilFailure = value;
      break;
  }
}
