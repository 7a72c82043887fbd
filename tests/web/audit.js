// Gives the faults of the page as it stands: what is cut off or spills, too small for a finger, or nameless.
() => {
  const [FINGER, NINE_ACROSS, SLACK, LEAST_EMS] = [44, 38, 2, 2];
  const faults = [];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const box = (each) => each.getBoundingClientRect();
  const called = (each) => `'${(each.ariaLabel || each.id || each.textContent).slice(0, 40)}'`;
  const within = (inner, outer, sides = ["left", "right", "top", "bottom"]) =>
    sides.every((side) => (inner[side] - outer[side]) * (side === "left" || side === "top" ? 1 : -1) >= -SLACK);
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  for (const pane of shown("#battle > *, #story, #detour, #log")) {
    if (!within(box(pane), screen)) faults.push(`${called(pane)} is off the screen`);
    if (pane.scrollWidth > pane.clientWidth + SLACK) faults.push(`${called(pane)} overflows sideways`);
  }
  for (const control of shown("button, input, textarea")) {
    const { offsetWidth: width, offsetHeight: height } = control;
    const least = control.matches(".hit") && control.closest(".handheld") ? NINE_ACROSS : FINGER;
    if (!control.ariaLabel?.trim()) faults.push(`${called(control)} has no name`);
    if (Math.min(width, height) < least) faults.push(`${called(control)} is ${width} by ${height}`);
    for (const other of control.closest(".row, .flow, .grid")?.querySelectorAll("button") ?? []) {
      const [one, two] = [box(control), box(other)];
      const across = Math.min(one.right, two.right) - Math.max(one.left, two.left);
      const down = Math.min(one.bottom, two.bottom) - Math.max(one.top, two.top);
      if (other !== control && Math.min(across, down) > SLACK) faults.push(`${called(control)} overlaps ${called(other)}`);
    }
  }
  for (const words of shown(".words, .tag")) {
    const cut = words.scrollWidth > words.clientWidth + 1 || words.scrollHeight > words.clientHeight + 4;
    const ems = words.clientWidth / parseFloat(getComputedStyle(words).fontSize);
    // An ellipsis may end a long name, but never the words on the top bar or on the thing to do next.
    const mayBeCut = words.matches(".line, .cut, .tag") && ems > LEAST_EMS && !words.matches("#header button .strong, .solid *");
    if (cut && !mayBeCut) faults.push(`${called(words)} is cut`);
    const holder = words.closest("button, .panel");
    if (holder && !words.closest(".badges") && !within(box(words), box(holder))) faults.push(`${called(words)} spills`);
    for (const { 0: word, index } of words.textContent.matchAll(/\p{L}{2,20}/gu)) {
      const range = new Range();
      range.setStart(words.firstChild, index);
      range.setEnd(words.firstChild, index + word.length);
      if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1) faults.push(`'${word}' is broken across lines`);
    }
  }
  return [...new Set(faults)];
}
