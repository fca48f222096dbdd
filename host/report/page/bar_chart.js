/* global svg, linearScale, newChart, drawAxes */
/* exported barChart */
'use strict';

/** Each bar covers the `width` whole numbers from `first`. `legend` maps a name to a colour. */
function barChart({ title, xName, yName, bars, width, legend = {} }) {
  const chart = newChart(title, 300);
  const end = bars[bars.length - 1].first + width;
  const along = linearScale(end - 1, { endsOnTick: false });
  const xScale = { ...along, ticks: along.ticks.filter((tick) => tick < end), at: (value) => (value + 0.5) / end };
  const yScale = linearScale(Math.max(...bars.map((bar) => bar.value)));
  const { x, y } = drawAxes(chart, { top: 26, bottom: 250 }, { name: xName, scale: xScale }, { name: yName, scale: yScale });

  const pitch = x(width) - x(0);
  const thickness = pitch < 3 ? pitch : Math.min(48, 0.82 * pitch);
  for (const bar of bars.filter(({ value }) => value > 0)) {
    const height = Math.max(2, y(0) - y(bar.value));
    const place = { x: x(bar.first + (width - 1) / 2) - thickness / 2, y: y(0) - height, width: thickness, height };
    chart.append(svg('rect', { ...place, fill: bar.colour }, svg('title', {}, bar.tip)));
  }
  Object.entries(legend).forEach(([name, colour], i) => {
    const left = 72 + 110 * i;
    chart.append(svg('rect', { x: left, y: 3, width: 12, height: 12, fill: colour }), svg('text', { x: left + 18, y: 14 }, name));
  });
  return chart;
}
