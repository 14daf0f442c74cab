// Boots a UF2 on an emulated RP2350, works its keys, and prints what its pins and its console did.
//
// The plan comes as JSON on standard input. Each line of output is a JSON array: a kind, the time in
// microseconds, and a value.

const { readFileSync } = require("node:fs");
const { GPIOPinState, USBCDC } = require("rp2350js");
const { mendedChip } = require("./mended_chip.cjs");

/**
 * @typedef {object} Plan
 * @property {string} uf2
 * @property {number} bus the panel's SPI
 * @property {number} dc
 * @property {number} reset
 * @property {number[]} keys their pins
 * @property {number} ms the most time to run for
 * @property {number} [probe] the pin that rises at each tick
 * @property {number} [ticks] stop as this tick begins
 * @property {[number, number, boolean][]} [presses] a tick, a pin, and whether it goes down
 */

/** @type {Plan} */
const plan = JSON.parse(readFileSync(0, "utf8"));
const chip = mendedChip(plan.uf2);
const lines = [];
const report = (kind, value) => lines.push(JSON.stringify([kind, chip.clock.nanos / 1000, value]));

let data = [];
function reportData() {
  if (data.length) report("data", Buffer.from(data).toString("hex"));
  data = [];
}

const spi = chip.spi[plan.bus];
spi.onTransmit = (byte) => {
  if (chip.gpio[plan.dc].value === GPIOPinState.High) {
    data.push(byte);
  } else {
    reportData();
    report("command", byte);
  }
  spi.completeTransmit(0);
};
chip.gpio[plan.reset].addListener((state) => report("reset", state === GPIOPinState.Low));
new USBCDC(chip.usbCtrl).onSerialData = (bytes) => report("console", Buffer.from(bytes).toString());
for (const pin of plan.keys) chip.gpio[pin].setInputValue(true);

let ticks = 0;
chip.gpio[plan.probe]?.addListener((state) => {
  if (state !== GPIOPinState.High) return;
  ticks += 1;
  for (const [tick, pin, down] of plan.presses) if (tick === ticks) chip.gpio[pin].setInputValue(!down);
});

// The second core and the PIOs have no work here, so the first core is stepped alone.
const core = chip.core[0];
while (chip.clock.nanos < plan.ms * 1e6 && ticks !== plan.ticks) {
  const cycles = core.executeInstruction();
  chip.clock.tick(core.waiting ? Math.min(chip.clock.nanosToNextAlarm || 1e3, 1e5) : cycles * 8);
}
reportData();
report("ticks", ticks);
report("spi_hz", spi.clockFrequency);
console.log(lines.join("\n"));
