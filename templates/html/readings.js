// Reads out a dot's x, y, ŷ and error, for a pointer, a finger or the keyboard.
for (const chart of document.querySelectorAll(".chart:has(.hint)")) {
  const REACH = 24;
  const plot = chart.querySelector(".plot");
  const across = (dot) => dot.cx.baseVal.valueInSpecifiedUnits;
  const dots = [...chart.querySelectorAll(".dots circle")].sort((a, b) => across(a) - across(b));
  const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
  tip.setAttribute("role", "tooltip");
  chart.append(tip);
  chart.querySelector(".hint").hidden = false;

  const centre = (dot) => {
    const box = dot.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const point = (dot) => {
    chart.querySelector(".pointed")?.classList.remove("pointed");
    tip.hidden = !dot;
    if (!dot) return;
    dot.classList.add("pointed");
    tip.textContent = dot.getAttribute("aria-label").replaceAll("; ", "\n");
    const [x, y] = centre(dot);
    const half = tip.offsetWidth / 2;
    tip.style.left = `${Math.min(Math.max(x, half), innerWidth - half)}px`;
    tip.style.top = `${y > tip.offsetHeight + 12 ? y : y + tip.offsetHeight + 24}px`;
  };
  let pointer = null;
  const pointNear = (event) => {
    pointer = event.pointerType === "touch" ? null : event;
    const distances = dots.map(centre).map(([x, y]) => Math.hypot(x - event.clientX, y - event.clientY));
    const least = Math.min(...distances);
    const isFree = !event.target.closest(".handle") && !chart.classList.contains("dragging");
    point(least < REACH && isFree ? dots[distances.indexOf(least)] : null);
  };

  dots.forEach((dot, index) => {
    // The title is the reading for a page with no script, and would now be a second tooltip.
    dot.setAttribute("aria-label", dot.textContent);
    dot.replaceChildren();
    dot.setAttribute("role", "img");
    dot.setAttribute("tabindex", index ? -1 : 0);
    dot.addEventListener("focus", () => point(dot));
    dot.addEventListener("blur", () => point(null));
    dot.addEventListener("keydown", (event) => {
      if (event.key === "Escape") point(null);
      const move = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!move) return;
      event.preventDefault();
      dots.at((index + move) % dots.length).focus();
    });
  });
  plot.addEventListener("pointermove", pointNear);
  plot.addEventListener("pointerdown", pointNear);
  plot.addEventListener("pointerleave", (event) => {
    pointer = null;
    if (event.pointerType !== "touch") point(null);
  });
  // Scrolling moves the dots under a pointer that stays still.
  addEventListener("scroll", () => {
    const focused = dots.find((dot) => dot === document.activeElement);
    if (pointer && !focused) pointNear(pointer);
    else point(focused);
  });
}
