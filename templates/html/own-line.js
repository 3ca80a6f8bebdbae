// A line to drag, with its squared errors beside the least squares line's.
// Spots run from 0 to 1 across the plot, and a line is its heights at 0 and at 1.
for (const chart of document.querySelectorAll(".chart[data-line]")) {
  const { dots, best, x: [xLow, xSpan], y: [yLow, ySpan] } = JSON.parse(chart.dataset.line);
  const HANDLES = [0.12, 0.88];
  const plot = chart.querySelector(".plot");
  const panel = chart.querySelector(".own");
  const scores = panel.querySelector(".scores");

  const set = (element, attributes) => {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const add = (parent, tag, attributes) =>
    parent.appendChild(set(document.createElementNS(plot.namespaceURI, tag), attributes));
  const percent = (share) => `${100 * share}%`;
  const heightAt = ([left, right], x) => left + (right - left) * x;
  const squaredErrors = (line) => dots.reduce((sum, [x, y]) => sum + (y - heightAt(line, x)) ** 2, 0);
  const written = (value, digits) => {
    const text = String(Number(value.toPrecision(Math.min(digits, 15))))
      .replace(/e\+?(.*)/, (_, power) => ` × 10${[...power].map((each) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[each] ?? "⁻").join("")}`)
      .replace("-", "−");
    return chart.closest("[data-decimal-comma]") ? text.replace(".", ",") : text;
  };
  // Data far from 0 needs more digits for the equation to give the line that is drawn.
  const digits = 4 + Math.floor(Math.log10(Math.max(1, Math.abs(xLow / xSpan), Math.abs(yLow / ySpan))));

  const layer = add(plot, "g", { class: "own-line", hidden: "" });
  const squares = add(layer, "svg", { class: "squares" });
  const [ofBest, ofYours] = ["of-best", "of-yours"].map((name) =>
    dots.map(() => add(squares, "rect", { class: name })));
  const lines = [add(squares, "line", { class: "yours" }), add(layer, "line", { class: "grip" })];
  const handles = ["left", "right"].map((side) => add(layer, "circle", {
    class: "handle", r: 9, tabindex: 0, role: "slider", "aria-orientation": "vertical",
    "aria-label": panel.dataset[side], "aria-valuemin": yLow, "aria-valuemax": yLow + ySpan,
  }));
  const mean = dots.reduce((sum, [, y]) => sum + y, 0) / dots.length;
  let heights = [mean, mean];

  const draw = () => {
    const slope = (heights[1] - heights[0]) / (HANDLES[1] - HANDLES[0]);
    const line = [0, 1].map((x) => heights[0] + slope * (x - HANDLES[0]));
    const { width, height } = getComputedStyle(plot);
    const [across, up] = [width, height].map(parseFloat);
    if (!across) return;
    for (const [shown, boxes] of [[best, ofBest], [line, ofYours]]) {
      dots.forEach(([x, y], index) => {
        const side = Math.abs(y - heightAt(shown, x)) * up;
        const top = (1 - Math.max(y, heightAt(shown, x))) * up;
        set(boxes[index], { x: x * across - (x > 0.5 ? side : 0), y: top, width: side, height: side });
      });
    }
    for (const each of lines) set(each, { x2: "100%", y1: percent(1 - line[0]), y2: percent(1 - line[1]) });
    handles.forEach((handle, index) => {
      const value = yLow + ySpan * heights[index];
      set(handle, { cx: percent(HANDLES[index]), cy: percent(1 - heights[index]),
                    "aria-valuenow": value, "aria-valuetext": written(value, digits) });
    });

    const gradient = (slope * ySpan) / xSpan;
    const start = yLow + ySpan * line[0];
    const intercept = Math.abs(start - gradient * xLow) < 1e-12 * ySpan ? 0 : start - gradient * xLow;
    const term = Math.abs(slope) < 1e-12 ? "" : ` ${gradient < 0 ? "−" : "+"} ${written(Math.abs(gradient), digits)} · x`;
    scores.querySelector(".equation").textContent = `ŷ ≈ ${written(intercept, digits)}${term}`;
    // What is left of a perfect fit is the arithmetic's own rounding.
    const sums = [line, best].map(squaredErrors).map((sum) => (sum < 1e-24 ? 0 : sum));
    scores.querySelectorAll(".score").forEach((score, index) => {
      score.querySelector("output").textContent = `≈ ${written(sums[index] * ySpan ** 2, 6)}`;
      score.querySelector(".bar").style.width = percent(sums[index] / (Math.max(...sums) || 1));
    });
  };
  const move = (from, moved, by) => {
    heights = from.map((height, index) => (moved.includes(index) ? Math.min(1, Math.max(0, height + by)) : height));
    draw();
  };

  for (const [element, moved] of [[lines[1], [0, 1]], [handles[0], [0]], [handles[1], [1]]]) {
    element.addEventListener("pointerdown", (down) => {
      const from = heights;
      const up = parseFloat(getComputedStyle(plot).height);
      element.setPointerCapture(down.pointerId);
      chart.classList.add("dragging");
      element.onpointermove = (event) => move(from, moved, (down.clientY - event.clientY) / up);
    });
    element.addEventListener("lostpointercapture", () => {
      element.onpointermove = null;
      chart.classList.remove("dragging");
    });
    element.addEventListener("keydown", (event) => {
      const by = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, PageUp: 10, PageDown: -10 }[event.key];
      if (!by) return;
      event.preventDefault();
      move(heights, moved, by * (event.shiftKey ? 0.001 : 0.01));
    });
  }
  panel.querySelector('[data-action="try"]').addEventListener("click", ({ target }) => {
    const trying = chart.classList.toggle("trying");
    scores.hidden = !trying;
    layer.toggleAttribute("hidden", !trying);
    swapLabel(set(target, { "aria-expanded": trying }));
    draw();
    if (trying) handles[0].focus({ preventScroll: true });
  });
  panel.querySelector('[data-action="snap"]').addEventListener("click", () => {
    heights = HANDLES.map((x) => heightAt(best, x));
    draw();
  });
  new ResizeObserver(draw).observe(chart);
  panel.hidden = false;
}
