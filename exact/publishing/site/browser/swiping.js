// A full swipe must not leave a column half under the pinned labels, where "Up to 30 to 1" would
// read "30 to 1". So each table that scrolls gets enough room after it to end on a whole column.

function endOnAWholeColumn(box) {
  const table = box.querySelector("table");
  table.style.borderRight = "";
  const cells = [...table.tBodies[0].rows[0]?.cells ?? []];
  const labels = cells.filter((cell) => cell.classList.contains("label"));
  const fullSwipe = box.scrollWidth - box.clientWidth;
  if (fullSwipe <= 0 || labels.length === 0) return;
  let hidden = 0;
  for (const cell of cells.slice(labels.length, -1)) {
    if (hidden < fullSwipe) hidden += cell.getBoundingClientRect().width;
  }
  table.style.borderRight = `${Math.max(hidden - fullSwipe, 0)}px solid transparent`;
}

{
  const whenResized = new ResizeObserver((boxes) => boxes.forEach((box) => endOnAWholeColumn(box.target)));
  for (const box of document.querySelectorAll(".scroll")) {
    whenResized.observe(box);
    // There nothing is cut, so nothing need fade.
    box.onscroll = () => box.classList.toggle("swiped", box.scrollLeft + box.clientWidth >= box.scrollWidth - 1);
  }
}
