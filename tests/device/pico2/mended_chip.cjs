// rp2350js 2.0.1, with the faults mended that stop MicroPython from driving a panel and a UART.

const path = require("node:path");
const { RP2350 } = require("rp2350js");

const inside = (file) => require(path.join(path.dirname(require.resolve("rp2350js")), file));

// The GPIO coprocessor's banks, by CRm, as SIO registers. See the Pico SDK's gpio_coproc.h.
const SIO_BANKS = { 0: 0x10, 1: 0x14, 4: 0x30, 5: 0x34, 8: 0x04, 9: 0x08 };
const [PUT, XOR, SET, CLEAR] = [0x00, 0x18, 0x08, 0x10];
const OPERATIONS = [PUT, XOR, SET, CLEAR];
const UART_TX_INTERRUPT = 1 << 5;

/**
 * The emulator decodes these instructions wrongly, so every pin that MicroPython drives stays low.
 * @param {any} chip
 * @param {Uint32Array} registers
 * @param {number} first the instruction's first halfword
 * @param {number} second
 */
function gpioInstruction(chip, registers, first, second) {
  const isPair = (first & 0x0fe0) === 0x0c40;
  const opcode = isPair ? (second >> 4) & 15 : (first >> 5) & 7;
  const [one, two] = [second >> 12, first & 15];
  const bank = SIO_BANKS[second & 15];
  const write = (word, operation, bits) => chip.sio.writeUint32(bank + 4 * word + operation, bits >>> 0, 0);
  if (first & 0x10) {
    registers[one] = chip.sio.readUint32(bank, 0);
    if (isPair) registers[two] = chip.sio.readUint32(bank + 4, 0);
  } else if (opcode < 4) {
    write(0, OPERATIONS[opcode], registers[one]);
    if (isPair) write(1, OPERATIONS[opcode], registers[two]);
  } else if (opcode < 8) {
    const [pin, value] = [registers[one], !isPair || registers[two] & 1];
    if (opcode === 4) write(pin >> 5, value ? SET : CLEAR, 1 << pin);
    else if (value) write(pin >> 5, OPERATIONS[opcode - 4], 1 << pin);
  } else {
    write(registers[two], OPERATIONS[opcode - 8], registers[one]);
  }
}

/** The emulator never lets the transmit interrupt clear, so its handler runs for ever. */
function mendUart(chip, uart) {
  uart.checkInterrupts = () => chip.setInterrupt(uart.irq, Boolean(uart.interruptStatus & uart.interruptMask));
  uart.onByte = () => {
    uart.interruptStatus |= UART_TX_INTERRUPT;
    uart.checkInterrupts();
  };
}

/** @param {string} uf2 the path of the image to boot */
exports.mendedChip = (uf2) => {
  const chip = new RP2350({ coreArch: "arm" });
  const quiet = () => {};
  chip.logger = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  chip.loadFirmware(uf2);
  const coprocessor = inside("cortex-m33/coprocessor.js");
  const execute = coprocessor.coprocessorExecute;
  coprocessor.coprocessorExecute = (core, first, second) => {
    if ((second >> 8) & 15) return execute(core, first, second);
    gpioInstruction(chip, core.regs.r, first, second);
    return 1;
  };
  for (const uart of chip.uart) mendUart(chip, uart);
  return chip;
};
