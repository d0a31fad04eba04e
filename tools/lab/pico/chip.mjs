// An emulated RP2040 at 125 MHz, for board.py. Its arguments are rp2040js's entry point and a folder
// that holds rom.bin and flash.bin. Each line that it reads is an order, in JSON, and each line
// that it writes says what happened while it carried that out.
import fs from 'fs';
import readline from 'readline';
import { pathToFileURL } from 'url';

const [library, folder] = process.argv.slice(2);
const { Simulator, USBCDC, ConsoleLogger, LogLevel, GPIOPinState } = await import(pathToFileURL(library));

const CYCLE_NANOS = 8;
const GPIO_IN = 4;
const SPI_POLARITY = 0x40;
const SPI_PHASE = 0x80;
const FRAME_GAP_US = 2000; // A reading of the pins after so long with none begins a frame.
const WRITE_GAP_US = 20; // A byte after so long with none begins another write.
const ERASE_NANOS = 45e6;

const { rp2040: chip, clock } = new Simulator();
const { core } = chip;
console.warn = () => {}; // A soft reset reads the second core's registers, which are not modelled.
chip.logger = new ConsoleLogger(LogLevel.Error, false);
chip.loadBootrom(new Uint32Array(new Uint8Array(fs.readFileSync(`${folder}/rom.bin`)).buffer));
chip.flash.set(fs.readFileSync(`${folder}/flash.bin`));
core.PC = 0x10000000;

let events = [];
let write = null;
let hasBegunAFrame = false;
let asleepNanos = 0;

function log(kind, ...facts) {
  write = null;
  events.push([kind, clock.micros, ...facts]);
  return events.at(-1);
}

new USBCDC(chip.usbCtrl).onSerialData = (data) => log('serial', [...data]);

chip.gpio.forEach((pin, number) => pin.addListener((state) => {
  if (state === GPIOPinState.High || state === GPIOPinState.Low) {
    log('pin', number, +(state === GPIOPinState.High));
  }
}));

// A write is logged with the times at which its first and its last byte were complete.
for (const spi of chip.spi) {
  let byte = 0;
  let byteUs = 0;
  const sent = clock.createAlarm(() => {
    if (!write || clock.micros - write[2] > byteUs + WRITE_GAP_US) {
      const mode = (spi.control0 & SPI_POLARITY ? 2 : 0) | (spi.control0 & SPI_PHASE ? 1 : 0);
      write = log('spi', 0, [], spi.clockFrequency, mode);
    }
    write[2] = clock.micros;
    write[3].push(byte);
    spi.completeTransmit(0);
  });
  spi.onTransmit = (next) => {
    byte = next;
    // In modes 0 and 2 the chip idles for about two clocks between bytes.
    byteUs = (spi.control0 & SPI_PHASE ? 8e6 : 10e6) / spi.clockFrequency;
    sent.schedule(byteUs * 1000);
  };
}

let lastRead = -Infinity;
const readSio = chip.sio.readUint32.bind(chip.sio);
chip.sio.readUint32 = (offset) => {
  if (offset === GPIO_IN) {
    if (clock.micros - lastRead > FRAME_GAP_US) {
      log('frame');
      hasBegunAFrame = true;
    }
    lastRead = clock.micros;
  }
  return readSio(offset);
};

// The cable is looped back, and carries a byte in ten bit times.
for (const uart of chip.uart) {
  const inFlight = [];
  const carry = () => arrived.schedule(1e10 / uart.baudRate);
  const arrived = clock.createAlarm(() => {
    uart.feedByte(inFlight.shift());
    if (inFlight.length) carry();
  });
  uart.onByte = (byte) => inFlight.push(byte) === 1 && carry();
  // The emulator never lowers the transmit interrupt, which would hang MicroPython.
  uart.checkInterrupts = () => chip.setInterrupt(uart.irq, !!(uart.interruptStatus & uart.interruptMask));
}

// The emulator has no flash chip, so the boot ROM's calls to erase and to program are served here.
const flashCalls = {
  RE([at, count]) {
    chip.flash.fill(0xff, at, at + count);
    log('flash');
    clock.tick(ERASE_NANOS);
  },
  RP([at, from, count]) {
    for (let index = 0; index < count; index++) chip.flash[at + index] &= chip.readUint8(from + index);
    log('flash');
  },
};
const romCalls = new Map();
for (let entry = chip.readUint16(0x14); chip.readUint16(entry); entry += 4) {
  const call = flashCalls[String.fromCharCode(chip.readUint8(entry), chip.readUint8(entry + 1))];
  if (call) romCalls.set(chip.readUint16(entry + 2) & ~1, call);
}

// It runs for `us`; or only `until` a frame begins, or the processor sleeps.
function run({ us, until, switches, adc }) {
  const end = clock.nanos + us * 1000;
  const isDone = () => clock.nanos >= end || (until === 'frame' && hasBegunAFrame);
  hasBegunAFrame = false;
  Object.assign(chip.adc.channelValues, adc);
  while (!isDone()) {
    for (const [number, isClosed] of Object.entries(switches)) {
      const pin = chip.gpio[number];
      const level = pin.pullupEnabled && !isClosed;
      if (level !== pin.inputValue) pin.setInputValue(level);
    }
    for (let step = 0; step < 2000 && !core.waiting && !isDone(); step++) {
      if (core.PC < 0x4000 && romCalls.has(core.PC)) {
        romCalls.get(core.PC)(core.registers);
        core.PC = core.LR & ~1;
      }
      clock.tick(core.executeInstruction() * CYCLE_NANOS);
    }
    if (core.waiting) {
      if (until === 'sleep') return;
      const nap = Math.min(clock.nanosToNextAlarm || 1e4, 1e5);
      asleepNanos += nap;
      clock.tick(nap);
    }
  }
}

for await (const line of readline.createInterface({ input: process.stdin })) {
  run(JSON.parse(line));
  process.stdout.write(`${JSON.stringify({ now: clock.micros, asleep: asleepNanos / 1000, events })}\n`);
  [events, write] = [[], null];
}
fs.writeFileSync(`${folder}/flash.bin`, chip.flash);
