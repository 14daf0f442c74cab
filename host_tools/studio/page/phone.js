/** The phone's page. All that it can do is send pictures. */

import { reason, sendPicture } from "./api.js";
import { element, html, onClick } from "./dom.js";
import { openEasel } from "./drawings/easel.js";

const name = element("name", HTMLInputElement);
let unsent = 0;

/** @param {File[]} files */
async function send(files) {
  const about = { name: name.value };
  name.value = "";
  unsent += files.length;
  const rows = files.map((file) => html("li", {}, `${about.name || file.name}: sending…`));
  element("sent", HTMLUListElement).prepend(...rows);
  for (const [number, file] of files.entries()) {
    const row = rows[number];
    try {
      await sendPicture(file, number < files.length - 1 ? { ...about, more: "" } : about);
      sent(row, about.name || file.name);
    } catch (error) {
      row.className = "bad";
      const again = () => {
        row.remove();
        name.value = about.name;
        send([file]);
      };
      row.replaceChildren(`${file.name}: ${reason(error)} `, html("button", { onclick: again }, "Try again"));
    }
    unsent -= 1;
  }
}

/**
 * @param {HTMLElement} row
 * @param {string} title
 */
function sent(row, title) {
  row.className = "good";
  row.replaceChildren("✓ ", html("bdi", {}, title), " has arrived");
}

for (const [button, id] of Object.entries({ take: "camera", choose: "files" })) {
  const input = element(id, HTMLInputElement);
  onClick(button, () => input.click());
  input.addEventListener("change", () => {
    send([...(input.files ?? [])]);
    input.value = "";
  });
}

onClick("draw", () =>
  openEasel((title) => {
    const row = html("li");
    sent(row, title);
    element("sent", HTMLUListElement).prepend(row);
  }),
);
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
