// What both pages build their content with. Text always goes in as text, never as markup.
/* exported data, byId, grouped, counted, html, svg, INK, MUTED, linearScale, logScale, newChart, drawAxes,
   addChart, addTable, describeOptions, COUNTS */
'use strict';

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);

const INK = '#1f2933';
const MUTED = '#52606d';
const COUNTS = {
  compare_steps: 'exchange stages',
  steps: 'communication steps',
  word_steps: 'the steps if a link carried one message at a time',
  comparators: 'comparators in all exchange stages',
  messages: 'keys or blocks that travel, summed over the stages',
  hops: 'links crossed by all messages',
  max_hops: 'hops on the longest route',
  max_link_load: 'messages on the busiest link, one way',
};

const grouped = (number) => number.toLocaleString('en-US', { maximumFractionDigits: 1 });
const counted = (number, thing) => `${grouped(number)} ${thing}${number === 1 ? '' : 's'}`;

function compact(number) {
  return number < 1e4 ? grouped(number) : number.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 4 });
}

function describeOptions(report) {
  return {
    placement: `${report.placement} placement`,
    schedule: report.schedule,
    ports: `${report.ports}-port`,
    combine: report.combine ? 'combining' : 'no combining',
  };
}

function fill(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const html = (tag, ...rest) => fill(document.createElement(tag), ...rest);
const svg = (tag, ...rest) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), ...rest);

/** A scale maps a value to 0..1 with `at`, and has `ticks` with their `label`. This one starts at 0. */
function linearScale(most, { endsOnTick = true } = {}) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, most / 6)));
  const step = magnitude * [1, 2, 5, 10].find((factor) => most / (factor * magnitude) <= 6);
  const end = Math.max(1, endsOnTick ? Math.ceil(most / step) * step : most);
  const ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => i * step);
  return { at: (value) => value / end, ticks, label: compact };
}

function logScale(least, most, base) {
  const log = (value) => Math.log2(value) / Math.log2(base);
  const low = Math.floor(log(least) + 1e-9);
  const high = Math.max(low + 1, Math.ceil(log(most) - 1e-9));
  const every = Math.ceil((high - low) / 8);
  const ticks = [];
  for (let power = low; power <= high; power += every) ticks.push(base ** power);
  return { at: (value) => (log(value) - low) / (high - low), ticks, label: base === 2 ? grouped : compact };
}

const CHART_WIDTH = 640;

function newChart(title, height) {
  const looks = { 'font-family': 'Helvetica, Arial, sans-serif', 'font-size': 14, fill: MUTED };
  return svg('svg', { viewBox: `0 0 ${CHART_WIDTH} ${height}`, role: 'img', 'aria-label': title, ...looks });
}

/** Returns the functions that give a value's place in the chart. */
function drawAxes(chart, { top, bottom }, xAxis, yAxis) {
  const [left, right] = [72, CHART_WIDTH - 30];
  const x = (value) => left + xAxis.scale.at(value) * (right - left);
  const y = (value) => bottom - yAxis.scale.at(value) * (bottom - top);
  for (const tick of yAxis.scale.ticks) {
    chart.append(svg('path', { d: `M${left} ${y(tick)}H${right}`, stroke: '#e4e7eb' }),
      svg('text', { x: left - 8, y: y(tick) + 5, 'text-anchor': 'end' }, yAxis.scale.label(tick)));
  }
  for (const tick of xAxis.scale.ticks) {
    chart.append(svg('path', { d: `M${x(tick)} ${bottom}v5`, stroke: MUTED }),
      svg('text', { x: x(tick), y: bottom + 20, 'text-anchor': 'middle' }, xAxis.scale.label(tick)));
  }
  const named = { 'text-anchor': 'middle', fill: INK };
  chart.append(svg('path', { d: `M${left} ${bottom}H${right}`, stroke: MUTED }),
    svg('text', { x: (left + right) / 2, y: bottom + 42, ...named }, xAxis.name),
    svg('text', { transform: `translate(14 ${(top + bottom) / 2}) rotate(-90)`, ...named }, yAxis.name));
  return { x, y };
}

function addCard(parent, title, note, content, ...tools) {
  parent.append(html('section', { class: 'card' }, html('div', { class: 'card-head' }, html('h2', {}, title), ...tools),
    html('p', { class: 'note' }, note), content));
}

function addChart(note, chart) {
  const title = chart.getAttribute('aria-label');
  const save = html('button', { type: 'button', 'aria-label': `Save as SVG: ${title}` }, 'Save as SVG');
  save.addEventListener('click', () => {
    const source = encodeURIComponent(new XMLSerializer().serializeToString(chart));
    const download = `${title.toLowerCase().replace(/\W+/g, '-')}.svg`;
    html('a', { href: `data:image/svg+xml,${source}`, download }).click();
  });
  addCard(byId('charts'), title, note, chart, save);
}

/** Each row is an object with the keys in `columns`. */
function addTable(title, note, columns, rows) {
  const looks = (column) => (typeof rows[0][column] === 'number' ? { class: 'number' } : {});
  const heading = (column) => html('th', { scope: 'col', ...looks(column) }, column.replace('_x_', ' × ').replace(/_/g, ' '));
  const cell = (value, column) => html('td', looks(column), typeof value === 'number' ? grouped(value) : value);
  const table = html('table', {}, html('thead', {}, html('tr', {}, ...columns.map(heading))),
    html('tbody', {}, ...rows.map((row) => html('tr', {}, ...columns.map((column) => cell(row[column], column))))));
  addCard(byId('tables'), title, note, html('div', { class: 'scrolls', tabindex: 0, role: 'group', 'aria-label': title }, table));
}
