// A series is a name, the numbers of its `family` and its `variant`, and points with `nodes`, `value` and `tip`.
/* global svg, grouped, INK, linearScale, logScale, newChart, drawAxes */
/* exported lineChart, rankingChart */
'use strict';

// Okabe and Ito's colours, which colour-blind readers can tell apart. Markers repeat what the colours say.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
const CIRCLE = 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0';
const MARKERS = [CIRCLE, 'M-3.5-3.5h7v7h-7z', 'M0-5l4.5 8h-9z', 'M0-5l5 5-5 5-5-5z', 'M0 5l4.5-8h-9z'];
const DASHES = ['none', '7 4', '2 3', '9 3 2 3', '14 4', '5 3 1 3 1 3'];
const LETTER_WIDTH = 6.8;

const pick = (list, index) => list[index % list.length];

function line(series, d) {
  const stroke = pick(COLOURS, series.family);
  return svg('path', { d, fill: 'none', stroke, 'stroke-width': 2, 'stroke-dasharray': pick(DASHES, series.variant) });
}

function marker(series, x, y, tip) {
  const stroke = pick(COLOURS, series.family);
  const looks = { stroke, 'stroke-width': 1.5, fill: series.variant % 2 === 0 ? stroke : '#fff' };
  return svg('path', { d: pick(MARKERS, series.family), transform: `translate(${x} ${y})`, ...looks }, svg('title', {}, tip));
}

const nameWidth = (allSeries) => LETTER_WIDTH * Math.max(...allSeries.map(({ name }) => name.length));

function lineChart(title, yName, allSeries) {
  const legendTop = 372;
  const legendColumns = Math.max(1, Math.floor(590 / (nameWidth(allSeries) + 56)));
  const chart = newChart(title, legendTop + 20 * Math.ceil(allSeries.length / legendColumns));
  const points = allSeries.flatMap((series) => series.points);
  const range = (key) => [Math.min(...points.map((point) => point[key])), Math.max(...points.map((point) => point[key]))];
  const [least, most] = range('value');
  const isLog = least > 0 && most / least > 200;
  const { x, y } = drawAxes(chart, { top: 12, bottom: 304 },
    { name: 'nodes (log scale)', scale: logScale(...range('nodes'), 2) },
    isLog ? { name: `${yName} (log scale)`, scale: logScale(least, most, 10) } : { name: yName, scale: linearScale(most) });

  allSeries.forEach((series, i) => {
    chart.append(line(series, `M${series.points.map(({ nodes, value }) => `${x(nodes)} ${y(value)}`).join('L')}`),
      ...series.points.map(({ nodes, value, tip }) => marker(series, x(nodes), y(value), tip)));
    const left = 50 + (i % legendColumns) * 590 / legendColumns;
    const middle = legendTop + 20 * Math.floor(i / legendColumns);
    chart.append(line(series, `M${left} ${middle}h34`), marker(series, left + 17, middle, series.name),
      svg('text', { x: left + 41, y: middle + 4.5, fill: INK }, series.name));
  });
  return chart;
}

/** For rows that all have one size: a bar each, the lowest first. */
function rankingChart(title, allSeries) {
  const bars = allSeries.flatMap((series) => series.points.map(({ value }) => ({ series, value })));
  bars.sort((a, b) => a.value - b.value);
  const chart = newChart(title, 28 * bars.length + 6);
  const most = Math.max(1, bars[bars.length - 1].value);
  const left = Math.min(420, nameWidth(allSeries) + 14);
  const longest = 625 - left - 8 * grouped(most).length;
  bars.forEach(({ series, value }, i) => {
    const [top, width, colour] = [6 + 28 * i, longest * value / most, pick(COLOURS, series.family)];
    const looks = { fill: colour, stroke: colour, 'fill-opacity': series.variant % 2 === 0 ? 1 : 0.35 };
    chart.append(svg('text', { x: left - 8, y: top + 15, 'text-anchor': 'end', fill: INK }, series.name),
      svg('rect', { x: left, y: top, width, height: 20, ...looks }),
      svg('text', { x: left + width + 6, y: top + 15 }, grouped(value)));
  });
  return chart;
}
