// Says what each key and each of the page's buttons does on the present screen.

const ARROWS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// `keys` has [labels, words] for each line, and `buttons` the words for each button that works.
export function showLegend(keys, buttons) {
  const lines = keys.map(([labels, words]) => {
    const caps = labels.map((label) => ARROWS[label] ?? label);
    caps.sort((a, b) => a.length - b.length || a.localeCompare(b));
    return element("li", element("span", ...caps.map((cap) => element("kbd", cap))), words);
  });
  document.getElementById("keys").replaceChildren(...lines);
  for (const button of document.querySelectorAll("[data-button]")) {
    const caption = button.querySelector("small");
    if (caption) caption.textContent = buttons[button.dataset.button] ?? "";
  }
}
