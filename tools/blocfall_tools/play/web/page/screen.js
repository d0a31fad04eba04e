// Copies the firmware's canvas out of MicroPython's memory, and fits it to its room.

const LCD_INKS = Uint32Array.of(rgb(186, 204, 132), rgb(26, 42, 34));
const LCD_MARGIN = 2; // dots of bare screen on each side
const BEZEL = 4; // pixels, as in style.css
const COLOUR_DOTS = 160 * 120;
// For each quarter turn: the panel's dot at the top left, and the steps rightward and downward.
const LCD_TURNS = [[0, 1, 128], [8064, -128, 1], [8191, -1, -128], [127, 128, -1]];

function rgb(red, green, blue) {
  return (255 << 24) | (blue << 16) | (green << 8) | red;
}

// `byteAt` reads MicroPython's memory.
export function makeScreen(room, byteAt) {
  const panel = room.firstElementChild;
  const canvas = panel.firstElementChild;
  const context = canvas.getContext("2d");
  let image, dots;

  function fit() {
    if (!image) return;
    const margin = panel.className === "lcd" ? LCD_MARGIN : 0;
    const most = devicePixelRatio * Math.min(
      (room.clientWidth - 2 * BEZEL) / (image.width + 2 * margin),
      (room.clientHeight - 2 * BEZEL) / (image.height + 2 * margin),
    );
    // Even dots are worth a slightly smaller picture, unless they are too dense for it to show.
    // The LCD's gaps always need them.
    const whole = Math.max(1, Math.floor(most));
    const scale = margin || (devicePixelRatio < 2 && whole > 0.9 * most) ? whole : most;
    const dot = scale / devicePixelRatio;
    panel.style.setProperty("--dot", `${dot}px`);
    panel.style.setProperty("--gap", `${scale < 3 ? 0 : 1 / devicePixelRatio}px`);
    canvas.style.width = `${image.width * dot}px`;
    canvas.style.height = `${image.height * dot}px`;
  }

  function shape(face, width, height) {
    if (panel.className === face && image.width === width) return;
    panel.className = face;
    Object.assign(canvas, { width, height });
    image = new ImageData(width, height);
    dots = new Uint32Array(image.data.buffer);
    document.body.style.setProperty("--aspect", Math.max(width / height, 0.75));
    fit();
  }

  new ResizeObserver(fit).observe(room);

  return {
    // One bit a dot, along the rows of a panel that is held turned.
    showLcd(pixels, rotation) {
      const [width, height] = rotation % 180 ? [64, 128] : [128, 64];
      const [start, rightward, downward] = LCD_TURNS[rotation / 90];
      shape("lcd", width, height);
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          const at = start + x * rightward + y * downward;
          dots[y * width + x] = LCD_INKS[(byteAt(pixels + (at >> 3)) >> (7 - (at & 7))) & 1];
        }
      }
      context.putImageData(image, 0, 0);
    },

    // Four bits a dot, and a palette in RGB565.
    showColour(pixels, palette, width) {
      shape("colour", width, COLOUR_DOTS / width);
      const inks = new Uint32Array(16).map((_, ink) => {
        const code = (byteAt(palette + 2 * ink) << 8) | byteAt(palette + 2 * ink + 1);
        const part = (shift, most) => Math.round((((code >> shift) & most) * 255) / most);
        return rgb(part(11, 31), part(5, 63), part(0, 31));
      });
      for (let at = 0; at < COLOUR_DOTS; at += 2) {
        const pair = byteAt(pixels + (at >> 1));
        dots[at] = inks[pair >> 4];
        dots[at + 1] = inks[pair & 15];
      }
      context.putImageData(image, 0, 0);
    },
  };
}
