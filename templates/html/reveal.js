// Shows the solution a piece at a time. All is visible until this runs, and in print.
function swapLabel(button) {
  [button.textContent, button.dataset.other] = [button.dataset.other, button.textContent];
}

(() => {
  const sections = [...document.querySelectorAll("section.step, section.part")];
  if (!sections.length) return;
  const controls = document.querySelector(".controls");
  const button = (action) => controls.querySelector(`[data-action="${action}"]`);

  // A piece is a line of working, a table, a figure or a paragraph, with what leads into it.
  const pieces = sections.flatMap((section) => {
    const found = [];
    let leads = [];
    for (const block of [...section.children].slice(1)) {
      for (const element of block.matches(".work") ? block.children : [block]) {
        if (element.matches(".note") && found.length && !leads.length) {
          found.at(-1).elements.push(element);
        } else if (element.matches(".lead") && element.nextElementSibling) {
          leads.push(element);
        } else {
          found.push({ section, elements: [...leads, element], shown: false });
          leads = [];
        }
      }
    }
    return found;
  });
  const within = (section) => pieces.filter((piece) => piece.section === section);
  const allShown = () => pieces.every((piece) => piece.shown);
  let offersRestart = false;
  let latest = -1;

  function show(some, shown, scroll = true) {
    for (const piece of some) piece.shown = shown;
    if (some.length) latest = shown ? pieces.indexOf(some.at(-1)) : pieces.indexOf(some[0]) - 1;
    for (const piece of pieces) {
      for (const element of piece.elements) element.classList.toggle("waiting", !piece.shown);
    }
    for (const work of document.querySelectorAll(".work")) {
      work.classList.toggle("waiting", !work.querySelector(".statement:not(.waiting)"));
    }
    for (const section of sections) {
      const open = within(section).some((piece) => piece.shown);
      section.classList.toggle("closed", !open);
      section.querySelector(".opener").setAttribute("aria-expanded", open);
    }
    const count = pieces.filter((piece) => piece.shown).length;
    controls.querySelector("progress").value = count / (pieces.length || 1);
    button("back").setAttribute("aria-disabled", count === 0);
    button("next").setAttribute("aria-disabled", allShown());
    if (offersRestart !== allShown()) swapLabel(button("all"));
    offersRestart = allShown();
    if (shown && scroll && some.length) {
      const last = some.at(-1).elements.at(-1);
      (last.querySelector(".right") ?? last).scrollIntoView({ block: "nearest" });
    }
  }

  const upcoming = () =>
    pieces.find((piece, index) => index > latest && !piece.shown) ??
    pieces.find((piece) => !piece.shown);
  const actions = {
    next: () => show([upcoming()].filter(Boolean), true),
    step: () => show(within(upcoming()?.section), true),
    back: () => {
      const shown = pieces.filter((piece) => piece.shown);
      show(pieces[latest]?.shown ? [pieces[latest]] : shown.slice(-1), false);
    },
    all: () => {
      if (allShown()) scrollTo(0, 0);
      show(pieces, !allShown(), false);
    },
  };

  for (const section of sections) {
    const words = section.querySelector(".words");
    const opener = Object.assign(document.createElement("button"), { className: "opener" });
    opener.append(...words.childNodes);
    words.append(opener);
    section.firstElementChild.addEventListener("click", () => {
      show(within(section), !within(section).every((piece) => piece.shown), false);
    });
  }
  for (const action of ["back", "next", "all"]) button(action).addEventListener("click", actions[action]);

  // A presenter's remote sends Page Down and Page Up.
  const keys = { ArrowRight: "next", PageDown: "next", " ": "next", Enter: "next",
                 ArrowLeft: "back", PageUp: "back", a: "all", A: "all" };
  document.addEventListener("keydown", (event) => {
    let action = keys[event.key];
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if ([" ", "Enter"].includes(event.key) && event.target.closest("button")) return;
    if (action === "next" && allShown()) return;
    if (action === "next" && event.shiftKey) action = "step";
    event.preventDefault();
    actions[action]();
  });

  controls.hidden = false;
  show(location.hash === "#all" ? pieces : within(sections[0]), true, false);
})();
