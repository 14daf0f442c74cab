/** The pages are written in English. Each element with a `data-word` may be given in another language. */

import { download } from "./download.js";

/** @param {string[]} known */
export function bestLanguage(known) {
  const codes = navigator.languages.flatMap((tag) => [tag.toLowerCase(), tag.toLowerCase().split("-")[0]]);
  return codes.find((code) => known.includes(code)) ?? "en";
}

export async function translatePage() {
  const language = bestLanguage(document.documentElement.dataset.languages?.split(" ") ?? []);
  if (language === "en") return;
  /** @type {Record<string, string>} */
  const words = await (await download(`words/${language}.json`)).json();
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-word]")) {
    const text = words[element.getAttribute("data-word") ?? ""];
    if (element.hasAttribute("aria-label")) element.setAttribute("aria-label", text);
    else element.textContent = text;
  }
}
