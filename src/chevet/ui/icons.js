// Chevet's own drawings: strokes on a grid of 24. They are decoration, so always give a label beside.
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const EYE = `M2 12q10-13 20 0q-10 13-20 0${ring(12, 12, 2.5)}`;
const PATHS = {
  alert: "M12 3 22 20H2zM12 10v4M12 17v.1",
  back: "M15 5l-7 7 7 7",
  bandage: "M3 15 15 3l6 6L9 21zM8 10l6 6M10 8l6 6",
  bed: "M3 5v15M3 16h18v4M21 16v-3q0-3-3-3h-7v6M7 12.5v.1",
  book: "M12 6Q8 3 3 5v14q5-2 9 1q4-3 9-1V5q-5-2-9 1v14",
  bread: "M3 14q0-8 9-8t9 8v4H3zM9 10l-1 3M13 10l-1 3M17 10l-1 3",
  candle: "M9 11h6v9H9zM5 20h14M12 2.5q4 5.5 0 5.5t0-5.5",
  chart: "M4 4v16h16M7 15l4-5 3 3 5-7",
  check: "M4 13l5 5L20 6",
  clock: `${ring(12, 12, 9)}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6 6 18",
  coin: `${ring(12, 12, 9)}${ring(12, 12, 4.5)}`,
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  dice: "M6 4h12q2 0 2 2v12q0 2-2 2H6q-2 0-2-2V6q0-2 2-2M8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  disease: `${ring(12, 12, 5.5)}M12 2v4.5M12 17.5V22M2 12h4.5M17.5 12H22M5 5l3 3M16 16l3 3M19 5l-3 3M8 16l-3 3`,
  down: "M5 9l7 7 7-7",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  drop: "M12 3q7 8 7 12a7 6.5 0 0 1-14 0q0-4 7-12",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  eye: EYE,
  fall: "M3 5h6v15h12M13 5q4 1 4 10M14 12l3 3 3-3",
  fear: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1",
  flame: "M12 2q1 4 4.5 7.5a7 7 0 1 1-10.5 2q1.5 1.5 3 1q-1-6 3-10.5",
  flask: "M9 3h6M10 3v6L4.5 19q-.8 2 1.5 2h12q2.3 0 1.5-2L14 9V3M7 15h10",
  heart: "M12 20Q3 14 3 9a4.6 4.6 0 0 1 9-1.5A4.6 4.6 0 0 1 21 9q0 5-9 11",
  home: "M3 11l9-8 9 8M5.5 9v11h13V9M10 20v-6h4v6",
  hourglass: "M6 3h12M6 21h12M7 3q0 6 5 9q-5 3-5 9M17 3q0 6-5 9q5 3 5 9",
  keyboard: "M2 6h20v12H2zM6 10v.1M10 10v.1M14 10v.1M18 10v.1M7 14.5h10",
  layers: "M12 3l9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5",
  menu: "M4 6h16M4 12h16M4 18h16",
  minus: "M5 12h14",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5",
  more: `${ring(5, 12, 1)}${ring(12, 12, 1)}${ring(19, 12, 1)}`,
  mug: "M5 5h11v15H5zM16 8h4v8h-4M9 9v7M12 9v7",
  next: "M6 5l10 7-10 7zM19 5v14",
  people: `${ring(9, 8, 3.5)}M2 20q0-6 7-6t7 6M16 4.5q5 3.5 0 7M19 14.5q3 1.5 3 5.5`,
  phone: "M7 2h10v20H7zM11 18h2",
  plus: "M12 5v14M5 12h14",
  power: "M12 3v9M7 6.5a8 8 0 1 0 10 0",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  redo: "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  rows: "M4 5h16v5H4zM4 14h16v5H4z",
  scales: "M12 4v16M7 20h10M5 7h14M5 7l-3 7q3 3 6 0zM19 7l-3 7q3 3 6 0z",
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5 21 21`,
  secret: `${EYE}M4 21 20 3`,
  shield: "M12 3l8 3q0 11-8 15Q4 17 4 6z",
  skip: "M3 6l8 6-8 6zM13 6l8 6-8 6z",
  skull: "M8 21v-4a8 8 0 1 1 8 0v4zM9 10.5v1M15 10.5v1M12 18v3",
  snow: "M12 2v20M3.5 7l17 10M20.5 7l-17 10M9.5 3.5 12 6l2.5-2.5M9.5 20.5 12 18l2.5 2.5",
  spark: "M12 3q1 8 9 9q-8 1-9 9q-1-8-9-9q8-1 9-9",
  steps: "M4 20v-5h5v-5h5V5h6",
  sun: `${ring(12, 12, 4)}M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M19 5l-1.5 1.5M6.5 17.5 5 19`,
  sword: "M20 4v4l-9 9-4-4 9-9zM5 11l8 8M9 15l-5 5",
  tent: "M2 20h20M4 20 13 4M20 20 11 4M9 20l3-6 3 6",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
  tv: "M3 5h18v12H3zM8 21h8",
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  up: "M5 15l7-7 7 7",
  upload: "M12 16V4M7 9l5-5 5 5M4 20h16",
};

export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const drawing = document.createElementNS(namespace, "svg");
  drawing.setAttribute("class", "icon");
  drawing.setAttribute("viewBox", "0 0 24 24");
  drawing.setAttribute("aria-hidden", "true");
  drawing.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", PATHS[name] ?? PATHS.spark);
  return drawing;
}
