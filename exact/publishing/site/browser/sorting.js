// Makes each heading over house edges a button that sorts the rows: up, down, and as they were.

const NEXT_ORDER = { none: "ascending", ascending: "descending", descending: "none" };

function sortRows(heading, rows) {
  const order = NEXT_ORDER[heading.getAttribute("aria-sort")];
  for (const other of heading.parentNode.querySelectorAll(".edge")) other.setAttribute("aria-sort", "none");
  heading.setAttribute("aria-sort", order);
  const sign = { none: 0, ascending: 1, descending: -1 }[order];
  const edgeOf = (row) => parseFloat(row.cells[heading.cellIndex].textContent);
  // A row with no edge goes last, either way.
  const isLast = (row) => sign !== 0 && Number.isNaN(edgeOf(row));
  const sorted = rows.filter((row) => !isLast(row)).sort((one, other) => sign * (edgeOf(one) - edgeOf(other)));
  rows[0].parentNode.append(...sorted, ...rows.filter(isLast));
}

for (const heading of document.querySelectorAll("th.edge")) {
  const rows = [...heading.closest("table").tBodies[0].rows];
  if (rows.length < 2) continue;
  // It lies over the words and does not hold them, since print repeats no button on later sheets.
  const button = Object.assign(document.createElement("button"), { title: "Sort by this column" });
  button.onclick = () => sortRows(heading, rows);
  heading.append(button);
  heading.setAttribute("aria-sort", "none");
}
