// Makes each heading over house edges a button that sorts the rows: up, down, and as they were.
// The address keeps each table's order, as in ?sort0=2-descending, so that it outlasts a visit elsewhere.

const NEXT_ORDER = { none: "ascending", ascending: "descending", descending: "none" };

function sortRows(table, rows, column, order) {
  for (const heading of table.querySelectorAll("th.edge")) {
    heading.setAttribute("aria-sort", heading.cellIndex === column ? order : "none");
  }
  const sign = { none: 0, ascending: 1, descending: -1 }[order];
  const edgeOf = (row) => (sign === 0 ? 0 : parseFloat(row.cells[column].textContent));
  // A row with no edge goes last, either way.
  const isLast = (row) => Number.isNaN(edgeOf(row));
  const sorted = rows.filter((row) => !isLast(row)).sort((one, other) => sign * (edgeOf(one) - edgeOf(other)));
  table.tBodies[0].append(...sorted, ...rows.filter(isLast));
}

function makeSortable(table, key) {
  const rows = [...table.tBodies[0].rows];
  const headings = [...table.querySelectorAll("th.edge")];
  if (rows.length < 2 || headings.length === 0) return;

  function followAddress() {
    const [column, order] = (new URLSearchParams(location.search).get(key) ?? "").split("-");
    const isKnown = headings.some((it) => it.cellIndex === Number(column)) && Object.hasOwn(NEXT_ORDER, order);
    sortRows(table, rows, Number(column), isKnown ? order : "none");
  }

  for (const heading of headings) {
    // It lies over the words and does not hold them, since print repeats no button on later sheets.
    const button = Object.assign(document.createElement("button"), { title: "Sort by this column" });
    button.onclick = () => {
      const order = NEXT_ORDER[heading.getAttribute("aria-sort")];
      sortRows(table, rows, heading.cellIndex, order);
      const address = new URL(location);
      if (order === "none") address.searchParams.delete(key);
      else address.searchParams.set(key, `${heading.cellIndex}-${order}`);
      history.replaceState(null, "", address);
    };
    heading.append(button);
  }
  followAddress();
  addEventListener("popstate", followAddress);
}

document.querySelectorAll("table").forEach((table, at) => makeSortable(table, `sort${at}`));
